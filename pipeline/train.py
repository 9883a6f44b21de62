"""Train one named model into its folder, and keep its out-of-fold and test predictions."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from parecido.features import family
from parecido.files import sha256, write_json, written_whole
from parecido.learning.fitting import Fit, Recipe, cv_pearson, fit_recipe
from parecido.learning.folds import DERIVED
from parecido.learning.metrics import entailment_metrics, in_labels_of
from parecido.model import Model
from parecido.resources import Resources
from parecido.training import save_model, write_card
from pipeline.dataset import load_dataset, recipe_of
from pipeline.parse import corpus_files, terms
from pipeline.results import leaderboard_rows, result
from pipeline.stage import MODELS, REPORTS, RESOURCES, RESULTS, params, read_yaml, run, with_opt_in, write_parquet


def training_sources(pairs: pd.DataFrame) -> list[dict[str, Any]]:
    sources = []
    for (corpus, split), count in pairs.groupby(["corpus", "split"], sort=False).size().items():  # type: ignore[misc]
        if corpus == DERIVED:
            source = {"sha256": "", "credit": "made by rule from the pairs above", "licence": "as above"}
        else:
            files = corpus_files(corpus)
            source = {"sha256": sha256(files.get(split, files.get("train", RESOURCES))), **terms(corpus)}
        sources.append({"name": f"{corpus} {split}", "pairs": int(count), **source})
    return sources


def credits(recipe: Recipe, language: str) -> list[list[str]]:
    """Everything that the model's resources are made from."""
    needs = {need for name in recipe.all_families for need in family(name).needs}
    names = [f"spacy-{language}", *(["ptlkb"] if language == "pt" else [])]
    names += ["harem"] if language == "pt" and params()["text"]["harem"] else []
    sources = read_yaml("sources.yaml")["sources"]
    found = [[name, sources[name]["credit"], sources[name]["licence"]] for name in names] if needs else []
    teacher = params()["lexicon"][language]["teacher"] if "lexicon" in needs else None
    for name, encoder in with_opt_in("encoders").items():
        if f"encoders/{name}" in needs or name == teacher:
            found.append([f"{name} encoder", f"{encoder['model']} at {encoder['revision']}", encoder["licence"]])
    return found


def cv_macro_f1(pairs: pd.DataFrame, fit: Fit) -> float:
    labelled = pairs.assign(predicted=fit.out_of_fold.entailment).query("corpus != @DERIVED and entailment != ''")
    scores = [
        entailment_metrics(gold := part["entailment"].tolist(), in_labels_of(gold, part["predicted"].tolist()))[
            "macro_f1"
        ]
        for _, part in labelled.groupby("corpus")
    ]
    return float(np.mean(scores)) if scores else np.nan


def main(name: str) -> None:
    entry, recipe = with_opt_in("models")[name], recipe_of(name)
    data = load_dataset(entry["training"], recipe.all_families, with_derived=recipe.derived_weight > 0)
    fit = fit_recipe(recipe, data.training, data.training_features, data.by_family)
    description = {
        "experiment": name,
        **{key: entry[key] for key in ("regressor", "classifier", "selection", "training")},
        "features": fit.selections["similarity"].size,
        "cv_pearson": cv_pearson(data.training, fit.out_of_fold.similarity),
        "cv_macro_f1": cv_macro_f1(data.training, fit),
    }
    about = {"name": name, "training": training_sources(data.training), "credits": credits(recipe, entry["language"])}
    resources = Resources(RESOURCES, entry["language"])
    with written_whole(MODELS / name) as folder:
        save_model(folder, recipe, fit, data.training, data.training_features, data.by_family, resources, about)
        # Through the stored model, so that the figures are those of what users load.
        tested = result(data.tests, *Model(folder).predictor.predict(data.test_features), **description)
        write_card(folder, leaderboard_rows(tested).to_dict("records"))  # type: ignore[arg-type]
    write_parquet(tested, RESULTS / f"model-{name}.parquet")
    out_of_fold = result(data.training, *fit.out_of_fold, **description)
    write_parquet(out_of_fold[out_of_fold["corpus"] != DERIVED], RESULTS / f"out-of-fold-{name}.parquet")
    rankings = {
        head: asdict(chosen)
        for head, chosen in fit.selections.items()
        if chosen.size < len(chosen.ranking) or chosen.error_by_size
    }
    write_json(REPORTS / "selection" / f"model-{name}.json", rankings)


if __name__ == "__main__":
    run(main)
