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
from pipeline.classify import read_classifiers
from pipeline.dataset import model_dataset
from pipeline.parse import corpus_files, terms
from pipeline.results import leaderboard_rows, result
from pipeline.stage import MODELS, REPORTS, RESOURCES, model_results, params, read_yaml, run, with_opt_in, write_parquet


def training_sources(pairs: pd.DataFrame) -> list[dict[str, Any]]:
    sources = []
    for (corpus, split), count in pairs.groupby(["corpus", "split"], sort=False).size().items():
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
    entry, (recipe, data) = with_opt_in("models")[name], model_dataset(name)
    fit = fit_recipe(recipe, data.training, data.training_features, data.by_family, heads=["similarity"])
    fit.heads |= read_classifiers(name)
    description = {
        "experiment": name,
        **{key: entry[key] for key in ("regressor", "classifier", "selection", "training")},
        "features": fit.heads["similarity"].selection.size,
        "cv_pearson": cv_pearson(data.training, fit.out_of_fold.similarity),
        "cv_macro_f1": cv_macro_f1(data.training, fit),
    }
    about = {"name": name, "training": training_sources(data.training), "credits": credits(recipe, entry["language"])}
    resources = Resources(RESOURCES, entry["language"])
    with written_whole(MODELS / name) as folder:
        save_model(folder, recipe, fit, data.training, data.training_features, data.by_family, resources, about)
        # Through the stored model, so that the figures are those of what users load.
        tested = result(data.tests, *Model(folder).predictor.predict(data.test_features), **description)
        write_card(folder, leaderboard_rows(tested).to_dict("records"))
    write_parquet(tested, model_results(name))
    out_of_fold = result(data.training, *fit.out_of_fold, **description)
    write_parquet(out_of_fold[out_of_fold["corpus"] != DERIVED], model_results(name, "out-of-fold"))
    methods = {head: recipe.selection if head == "similarity" else recipe.classifier_selection for head in fit.heads}
    ranked = {head: asdict(fit.heads[head].selection) for head in methods if methods[head]["method"] != "none"}
    write_json(REPORTS / "selection" / f"model-{name}.json", ranked)


if __name__ == "__main__":
    run(main)
