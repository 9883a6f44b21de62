"""Run the pipeline on the sample corpus, in a temporary copy that leaves the real results alone."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from pipeline.stage import mirror, read_yaml, run
from pipeline.tools import call

DEMO = Path("demo")
_COPIED = ["parecido", "pipeline", "data/sample", "published.yaml", "benchmarks/results", "data/vectors/.gitignore"]
_COPIED += [".dvc/config", ".dvc/.gitignore", ".dvcignore", ".gitignore", ".gitattributes", "Makefile"]
# What needs more than the package indexes, or is of no use without it.
_LEFT_OUT = re.compile(r"harem|entities|knowledge/|^knowledge|encoder|semantic|contextual|compositional|best\.csv")


def _without_extras(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _without_extras(value) for key, value in node.items() if not _LEFT_OUT.search(key)}
    if isinstance(node, list):
        return [_without_extras(item) for item in node if not (isinstance(item, str) and _LEFT_OUT.search(item))]
    return node


def prepare(folder: Path) -> None:
    """Make `folder` a Git repository whose pipeline runs on the sample."""
    for path in map(Path, _COPIED):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, folder / path, dirs_exist_ok=True)
        else:
            shutil.copyfile(path, folder / path)
    sources = read_yaml("sources.yaml")
    pipeline = _without_extras(read_yaml("dvc.yaml"))
    pipeline["artifacts"] = {"fast": pipeline["artifacts"]["fast"], "sample": {"path": "data/corpora/sample.parquet"}}
    del pipeline["metrics"], pipeline["plots"]
    files = {
        "params.yaml": read_yaml("params.yaml") | read_yaml("data/sample/params.yaml"),
        "sources.yaml": sources | {"sources": {name: sources["sources"][name] for name in ("ptlkb", "spacy-pt")}},
        "dvc.yaml": pipeline,
    }
    for name, content in files.items():
        YAML().dump(content, folder / name)
    call("git", "init", "--quiet", "--initial-branch=main", cwd=folder)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        prepare(Path(scratch))
        call("dvc", "repro", cwd=Path(scratch), environment={"PARECIDO_MIRROR": str(mirror().resolve())})
        for name in ("reports", "models"):
            shutil.rmtree(DEMO / name, ignore_errors=True)
            shutil.copytree(Path(scratch, name), DEMO / name)
        call("dvc", "metrics", "show", cwd=Path(scratch))
    print("These figures come from 300 model-labelled pairs, and are not benchmark results.")
    print(f"The report is {DEMO}/reports/report.html, and the model is in {DEMO}/models/fast.")


if __name__ == "__main__":
    run(main)
