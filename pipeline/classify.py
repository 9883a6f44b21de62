"""Fit one model's entailment heads. A stage of its own, so that trying a regressor doesn't refit them."""

from dataclasses import asdict

import numpy as np

from parecido.files import read_json, write_json, written_whole
from parecido.learning.fitting import FittedHead, fit_recipe
from parecido.learning.head import Head
from parecido.learning.predictor import HEADS as HEAD_NAMES
from parecido.learning.selection import Selection
from pipeline.dataset import model_dataset
from pipeline.stage import HEADS, run


def read_classifiers(model: str) -> dict[str, FittedHead]:
    folders = {name: HEADS / model / name for name in read_json(HEADS / model / "heads.json")}
    return {
        name: FittedHead(Head.load(at), np.load(at / "out_of_fold.npy"), Selection(**read_json(at / "selection.json")))
        for name, at in folders.items()
    }


def main(model: str) -> None:
    recipe, data = model_dataset(model)
    fit = fit_recipe(recipe, data.training, data.training_features, data.by_family, heads=HEAD_NAMES[1:])
    with written_whole(HEADS / model) as folder:
        write_json(folder / "heads.json", list(fit.heads))
        for name, fitted in fit.heads.items():
            fitted.head.save(folder / name)
            np.save(folder / name / "out_of_fold.npy", fitted.out_of_fold)
            write_json(folder / name / "selection.json", asdict(fitted.selection))


if __name__ == "__main__":
    run(main)
