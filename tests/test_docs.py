import re
import shutil

import pytest
from helpers import ROOT, SAMPLE, shell

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


@pytest.fixture
def workplace(folder, tmp_path):
    """What the examples assume: two models and the sample corpus."""
    for name in ("fast", "balanced"):
        shutil.copytree(folder, tmp_path / "models" / name)
    shutil.copytree(SAMPLE.parent, tmp_path / "data/sample")
    return tmp_path


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples_run(page, workplace):
    assert shell("python -", workplace, input="\n".join(blocks(page, "python"))).stdout


def test_the_command_examples_run(workplace):
    assert shell("bash -e", workplace, input="\n".join(blocks("docs/commands.md", "sh"))).stdout


def test_the_readme_table_is_the_pipelines():
    table = (ROOT / "README.md").read_text().split("\n\n|  | ASSIN 2")[1].split("\n\n")[0]
    assert set(table.splitlines()[1:]) <= set((ROOT / "reports/results.md").read_text().splitlines())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
