"""Writing a fitted recipe as a model folder, and training one on a user's own pairs."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parecido.card import model_card
from parecido.errors import ParecidoError
from parecido.features import family
from parecido.files import write_text, written_whole
from parecido.folder import CARD, write_manifest
from parecido.learning.columns import Features, order_free
from parecido.learning.fitting import Fit, Recipe, fit_recipe
from parecido.learning.folds import DERIVED
from parecido.learning.metrics import entailment_metrics, similarity_metrics
from parecido.model import Model
from parecido.resources import Resources

MIN_PAIRS = 20
_BACKGROUND_PAIRS = 32
# Few pairs can't support a large learner, so cross-validation also tries these.
_RIDGE, _LOGISTIC = {"learner": "ridge", "alpha": 100.0}, {"learner": "logistic", "C": 0.05}


def save_model(
    folder: Path,
    recipe: Recipe,
    fit: Fit,
    pairs: pd.DataFrame,
    features: Features,
    by_family: Mapping[str, list[str]],
    resources: Resources,
    description: Mapping[str, Any],
) -> None:
    """Fill `folder` with the heads, and the resources of only those families that they use."""
    used = set(order_free([column for head in fit.predictor.heads.values() for column in head.columns]))
    families = [name for name in recipe.all_families if not used.isdisjoint(order_free(by_family[name]))]
    stored = Resources(folder / "resources", resources.language)
    for need in dict.fromkeys(need for name in families for need in family(name).needs):
        shutil.copytree(resources.path(need), stored.path(need), copy_function=shutil.copyfile)
    fit.predictor.save(folder / "heads")

    # Explanations compare a pair with these, taken evenly from the lowest to the highest training score.
    real = np.flatnonzero(pairs["corpus"] != DERIVED)
    ordered = real[np.argsort(pairs["similarity"].to_numpy()[real], kind="stable")]
    typical = ordered[((np.arange(_BACKGROUND_PAIRS) + 0.5) * len(real) / _BACKGROUND_PAIRS).astype(int)]
    np.save(folder / "background.npy", features.rows(typical).take(fit.predictor.heads["similarity"].columns))
    manifest = {
        **description,
        "language": resources.language,
        "scale": list(fit.predictor.scale),
        "families": {name: by_family[name] for name in families},
        "recipe": asdict(recipe),
    }
    write_manifest(folder, manifest)


def write_card(folder: Path, metrics: Sequence[Mapping[str, Any]]) -> None:
    write_text(folder / CARD, model_card(Model(folder).manifest, metrics))


def train(
    base: Model,
    pairs: pd.DataFrame,
    scale: tuple[float, float],
    folder: Path,
    sources: Sequence[Mapping[str, Any]] = (),
) -> dict[str, Any]:
    """Train `base`'s recipe on labelled pairs into a new folder, and return its cross-validated figures.

    `pairs` has `first`, `second`, `similarity`, and optionally `entailment`.
    """
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ParecidoError(f"{folder} already exists. Give a new folder for the model, or remove that one.")
    if len(pairs) < MIN_PAIRS or pairs["similarity"].nunique() < 2:
        raise ParecidoError(
            f"Training needs at least {MIN_PAIRS} pairs and two different scores, and got {len(pairs)} pairs "
            f"with {pairs['similarity'].nunique()}. Label more pairs."
        )
    pairs = pairs.assign(corpus=pairs.get("corpus", "own"), entailment=pairs.get("entailment", ""))
    by_family = base.manifest["families"]
    recipe = Recipe(**{**base.manifest["recipe"], "derived_weight": 0.0, "balance": 0.0})
    recipe.families = [name for name in recipe.families if name in by_family]
    recipe.classifier_families = [name for name in recipe.classifier_families if name in by_family]
    features = base.features(list(zip(pairs["first"], pairs["second"], strict=True)))
    gold, labelled = pairs["similarity"].to_numpy(float), (pairs["entailment"] != "").to_numpy()

    recipes = [recipe, replace(recipe, regressor=_RIDGE, classifier=_LOGISTIC)]
    fits = [(each, fit_recipe(each, pairs, features, by_family, scale)) for each in recipes]
    recipe, fit = min(fits, key=lambda trial: np.mean((trial[1].out_of_fold.similarity - gold) ** 2))
    figures: dict[str, Any] = {"pairs": len(pairs), **similarity_metrics(gold, fit.out_of_fold.similarity)}
    if "entails" in fit.predictor.heads:
        figures |= entailment_metrics(pairs["entailment"][labelled], fit.out_of_fold.entailment[labelled])
    figures["base_pearson"] = similarity_metrics(gold, base.predictor.predict(features, True).similarity)["pearson"]
    description = {"name": folder.name, "training": list(sources), "credits": base.manifest["credits"]}
    with written_whole(folder) as partial:
        save_model(partial, recipe, fit, pairs, features, by_family, base.resources, description)
        write_card(partial, [{"test": "cross-validation", **figures}])
    return figures
