import json
import os
import re
import resource
import signal
import subprocess

import pandas as pd
import pytest
from helpers import ROOT, SAMPLE, shell
from ruamel.yaml import YAML

SHOW = "dvc exp show --drop '.*' --keep 'Experiment|(.*fast.json:)?(cv_pearson|pearson|mse)$|regressors.ridge.alpha'"


def stages_run(finished):
    return re.findall(r"Running stage '(.+)'", finished.stdout)


def metrics(checkout):
    return json.loads((checkout / "reports/metrics/fast.json").read_text())


def test_a_regressor_setting_redoes_only_that_regressors_work(checkout):
    before = metrics(checkout)
    done = shell("dvc exp run evaluate@fast -n stiff -S regressors.ridge.alpha=3000", checkout)
    assert stages_run(done) == ["check", "train@fast", "evaluate@fast"]
    assert metrics(checkout)["mse"] > before["mse"]
    for command, expected in (("dvc metrics diff", "mse"), ("dvc params diff", "3000"), (SHOW, "stiff")):
        shown = shell(command, checkout).stdout
        assert expected in shown and max(map(len, shown.splitlines())) <= 120
    shell("dvc plots diff", checkout)
    assert "predicted similarity" in (checkout / "dvc_plots/index.html").read_text()
    compared = shell("python -m pipeline.compare fast@HEAD fast@stiff", checkout).stdout
    assert re.search(r"mse .*real\n", compared) and "differ most" in compared
    same = shell("python -m pipeline.compare fast reports/predictions/fast/sample.xml", checkout).stdout
    assert "real" not in same


def test_temporary_and_queued_experiments_analyse_nothing_again(checkout):
    done = shell("dvc exp run evaluate@fast --temp -S regressors.ridge.alpha=1", checkout)
    assert stages_run(done) == ["check", "train@fast", "evaluate@fast"]
    shell("dvc exp run evaluate@fast --queue -S regressors.ridge.alpha=300,3000 && dvc exp run --run-all", checkout)
    table = pd.read_csv(subprocess.Popen(f"{SHOW} --csv", shell=True, cwd=checkout, stdout=subprocess.PIPE).stdout)
    errors = table.filter(regex="mse$").iloc[:, 0].groupby(table["regressors.ridge.alpha"]).first()
    assert errors.index.tolist() == [1, 10, 300, 3000] and errors.nunique() == 4
    assert shell("git status --porcelain", checkout).stdout == ""


def test_a_mistake_stops_the_run_at_the_first_stage(checkout):
    done = shell("dvc exp run -S models.fast.regressor=svm", checkout, check=False)
    assert done.returncode and stages_run(done) == ["check"]
    assert "models.fast.regressor: 'svm'" in done.stderr


def test_your_own_corpus_trains_tests_and_is_guarded(checkout):
    own = pd.read_csv(ROOT / "data/everyday/pairs.tsv", sep="\t")
    own = own.assign(nota=(own["similarity"] - 1) * 2.5).rename(columns={"first": "x", "second": "y"})
    own[["x", "y", "nota"]].to_csv(checkout / "own.csv", sep=";", decimal=",", index=False, encoding="cp1252")
    (checkout / "copy").mkdir()
    pd.read_csv(SAMPLE, sep="\t").to_csv(checkout / "copy/test.csv", index=False)
    yaml = YAML()
    params = yaml.load(checkout / "params.yaml")
    columns = {"first": "x", "second": "y", "similarity": "nota"}
    params["corpora"]["own"] = {
        "language": "pt",
        "path": "own.csv",
        "columns": columns,
        "scale": [0, 10],
        "test_share": 0.2,
    }
    params["corpora"]["copy"] = {"language": "pt", "path": "copy", "files": {"test": "test.csv"}}
    params["training"]["sample"]["own"] = ["train"]
    yaml.dump(params, checkout / "params.yaml")
    shell("dvc repro", checkout)
    board = pd.read_csv(checkout / "reports/leaderboard.csv").query("experiment == 'fast'").set_index("test")
    assert board["pairs"].to_dict() == {"own": 40, "sample": 72} and board["pearson"].notna().all()
    own[["x", "y", "nota"]][1:].to_csv(checkout / "own.csv", index=False)
    assert list(json.loads(shell("dvc status --json", checkout).stdout)) == ["parse@own"]


def kill_midway(checkout):
    command = ["dvc", "repro", "--force", "--single-item", "train@fast"]
    running = subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE, start_new_session=True)
    next(line for line in running.stdout if b"pipeline.train" in line)
    with pytest.raises(subprocess.TimeoutExpired):
        running.wait(0.7)
    os.killpg(running.pid, signal.SIGKILL)
    running.wait()


def run_out_of_space(checkout):
    # With no cache every stage runs again, so this also shows that two runs give the same bytes.
    shell("rm -rf models .dvc/cache", checkout)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    assert "File too large" in shell("python -m pipeline.train fast", checkout, check=False, preexec_fn=limit).stderr


@pytest.mark.parametrize("accident", [kill_midway, run_out_of_space])
def test_an_accident_leaves_no_model_and_the_next_run_matches(checkout, accident):
    accident(checkout)
    assert not (checkout / "models/fast").exists()
    shell("dvc repro", checkout)
    assert shell("git status --porcelain", checkout).stdout == ""


def test_a_corrupt_cache_entry_is_refused_and_made_again(checkout):
    checksum = YAML().load(checkout / "dvc.lock")["stages"]["features@alignment"]["outs"][0]["md5"]
    entry = checkout / ".dvc/cache/files/md5" / checksum[:2] / checksum[2:]
    content = bytearray(entry.read_bytes())
    content[len(content) // 2] ^= 0xFF
    entry.chmod(0o644)
    entry.write_bytes(content)
    entry.chmod(0o444)
    shell("rm data/features/alignment.parquet && dvc checkout", checkout)
    assert "make run" in shell("python -m pipeline.train fast", checkout, check=False).stderr
    shell("python -m pipeline.repair && dvc repro", checkout)
    assert shell("git status --porcelain", checkout).stdout == ""
