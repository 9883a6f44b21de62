"""Build one named model, and only what it needs."""

import shutil
import sys
from pathlib import Path

from parecido.errors import ParecidoError
from pipeline.dataset import recipe_of
from pipeline.stage import MODELS, params, run, with_opt_in
from pipeline.tools import call

OPT_IN_PIPELINE = Path("opt_in/dvc.yaml")


def main(name: str = "") -> None:
    call("dvc", "repro", "check")
    if name not in with_opt_in("models"):
        raise ParecidoError(f"There is no model {name!r}. Choose NAME among: {', '.join(with_opt_in('models'))}.")
    if name in params()["models"]:
        call("dvc", "repro", *(f"features@{family}" for family in recipe_of(name).all_families))
        # In dvc.yaml these stages wait for every family's table, since DVC can't read a list of them from a recipe.
        for stage in ("classify", "train", "evaluate"):
            call(sys.executable, "-m", f"pipeline.{stage}", name)
    else:
        OPT_IN_PIPELINE.parent.mkdir(exist_ok=True)
        shutil.copyfile(Path(__file__).with_name("opt_in.yaml"), OPT_IN_PIPELINE)
        call("dvc", "repro", f"{OPT_IN_PIPELINE}:model@{name}")
        print(f"DVC now tracks {name} through {OPT_IN_PIPELINE.parent}/. Commit that folder to share it, or remove it.")
    print(f"The model is in {MODELS / name}.")


if __name__ == "__main__":
    run(main)
