"""Tag a model or a corpus as `name@v1.0.0`, if others will be able to fetch exactly what is here."""

import json
import re

from parecido.errors import ParecidoError
from pipeline.stage import params, run, with_opt_in
from pipeline.tools import call


def main(name: str = "", version: str = "") -> None:
    names = [*with_opt_in("models"), *params()["corpora"]]
    if name not in names or not re.fullmatch(r"v?\d+\.\d+\.\d+", version):
        raise ParecidoError(f"Run `make release NAME=fast VERSION=1.0.0`, with NAME among: {', '.join(names)}.")
    tag = f"{name}@v{version.removeprefix('v')}"
    if stale := json.loads(call("dvc", "status", "--json", capture=True)):
        raise ParecidoError(f"The pipeline is stale ({', '.join(list(stale)[:5])}). Run `dvc repro`, and commit.")
    if changed := call("git", "status", "--porcelain", capture=True):
        raise ParecidoError(f"There are uncommitted changes. Commit them first.\n{changed.rstrip()}")
    if not call("dvc", "remote", "list", capture=True).strip():
        raise ParecidoError("There is no DVC remote. Add one with `dvc remote add -d`, then run `dvc push`.")
    path = f"data/corpora/{name}.parquet" if name in params()["corpora"] else f"models/{name}"
    if json.loads(call("dvc", "status", "--cloud", "--json", path, capture=True)):
        raise ParecidoError(f"{path} is not pushed. Run `dvc push {path}`.")
    call("git", "tag", "--annotate", tag, "--message", f"Release {tag}", capture=True)
    print(f"Tagged {tag}. Publish it with: git push origin HEAD {tag}")


if __name__ == "__main__":
    run(main)
