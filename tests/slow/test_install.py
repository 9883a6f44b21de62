import json

from helpers import ROOT, SAMPLE, shell


def test_the_base_install_is_small_and_scores_and_trains(folder, tmp_path):
    shell(f"python -m venv env && env/bin/pip install --quiet {ROOT}", tmp_path)
    installed = {
        entry["name"].lower() for entry in json.loads(shell("env/bin/pip list --format json", tmp_path).stdout)
    }
    assert not installed & {"torch", "spacy", "gensim", "dvc"}
    assert int(shell("du -sm env", tmp_path).stdout.split()[0]) <= 750
    assert list(tmp_path.glob("env/lib/*/site-packages/parecido/py.typed"))

    built = [path for name in ("fast", "balanced") if (path := ROOT / "models" / name).exists()]
    for number, model in enumerate([folder, *built]):
        shell(f"env/bin/parecido train {SAMPLE} --from {model} -o own{number}", tmp_path)
        for each in (model, f"own{number}"):
            assert len(shell(f"env/bin/parecido score {SAMPLE} --model {each}", tmp_path).stdout.splitlines()) == 301
    refused = shell("env/bin/parecido compare a b --model 'repository#fast@v1.0.0'", tmp_path, check=False)
    assert "'share' extra" in refused.stderr
