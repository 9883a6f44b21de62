import dvc.api
import pytest
from helpers import PAIRS, shell

import parecido


@pytest.mark.parametrize("storage", ["folder", "s3"])
def test_after_a_pull_no_stage_runs(checkout, tmp_path, storage, request):
    if storage == "folder":
        shell(f"dvc remote add -d storage {tmp_path}/storage", checkout)
    else:
        shell("dvc remote add -d storage s3://bucket/parecido", checkout)
        shell(f"dvc remote modify storage endpointurl {request.getfixturevalue('s3')}", checkout)
        shell("dvc remote modify --local storage access_key_id test-key", checkout)
        shell("dvc remote modify --local storage secret_access_key test-secret", checkout)
    shell("git add -A && git commit -m 'Add a remote' && dvc push && git clone . ../clone", checkout)
    assert shell("git grep test-secret", checkout, check=False).stdout == ""
    assert "Running stage" not in shell("dvc pull && dvc repro", tmp_path / "clone").stdout
    assert parecido.load(tmp_path / "clone/models/fast").similarity(*PAIRS[0]) > 3


def test_a_release_is_refused_until_it_can_be_fetched_and_is_then_fetched_alone(checkout, model, tmp_path, monkeypatch):
    def refusal():
        return shell("python -m pipeline.release fast 1.0.0", checkout, check=False).stderr

    assert "no DVC remote" in refusal()
    shell(f"dvc remote add -d storage {tmp_path}/storage", checkout)
    assert "uncommitted" in refusal()
    shell("git commit -am 'Add a remote'", checkout)
    assert "not pushed" in refusal()
    shell("echo >> pipeline/train.py", checkout)
    assert "stale (train@fast" in refusal()
    shell("git checkout . && dvc push models/fast data/corpora/sample.parquet", checkout)
    assert refusal() == ""
    shell("python -m pipeline.release sample 1.0.0", checkout)

    elsewhere, url = tmp_path / "elsewhere", checkout.as_uri()
    elsewhere.mkdir()
    shell(f"dvc get {url} models/fast --rev fast@v1.0.0 -o got", elsewhere)
    shell(f"dvc artifacts get {url} fast --rev v1.0.0 -o artifact", elsewhere)
    shell(f"git init && dvc init && dvc import {url} models/fast --rev fast@v1.0.0 -o imported", elsewhere)
    assert {parecido.load(elsewhere / name).fingerprint for name in ("got", "artifact", "imported")} == {
        model.fingerprint
    }
    assert dvc.api.read("data/corpora/sample.parquet", repo=url, rev="sample@v1.0.0", mode="rb").startswith(b"PAR1")

    monkeypatch.setenv("PARECIDO_CACHE", str(tmp_path / "cache"))
    with pytest.raises(parecido.ParecidoError, match=r"fast@v2\.0\.0"):
        parecido.load(f"{url}#fast@v2.0.0")
    assert parecido.load(f"{url}#fast@v1.0.0").fingerprint == model.fingerprint
    shell("rm -rf checkout storage", tmp_path)
    assert "predicted_similarity" in shell(f"parecido compare um dois --model '{url}#fast@v1.0.0'", elsewhere).stdout
