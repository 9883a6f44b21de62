"""Experiments' predictions in one shape, and the leaderboard rows that they give."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from parecido.learning.folds import sentence_groups, shares_a_sentence
from parecido.learning.metrics import INTERVAL, Bootstrap, brier, entailment_metrics, in_labels_of, similarity_metrics
from parecido.learning.predictor import ASSIN_SCALE
from pipeline.dataset import all_pairs
from pipeline.stage import KEY, in_training, params

DESCRIPTION = [
    "experiment",
    "regressor",
    "classifier",
    "selection",
    "training",
    "features",
    "cv_pearson",
    "cv_macro_f1",
]
MEASURES = ["pearson", "spearman", "mse", "accuracy", "macro_f1", "brier"]
COLUMNS = [
    *("experiment", "regressor", "selection", "training", "test", "pairs", "features", "cv_pearson"),
    *MEASURES,
    *("classifier", "cv_macro_f1"),
    *(f"{measure}_{end}" for measure in ("pearson", "mse", "accuracy", "macro_f1") for end in ("low", "high")),
]


def result(
    pairs: pd.DataFrame, similarity: Any = np.nan, entailment: Any = "", probability: Any = np.nan, **description: Any
) -> pd.DataFrame:
    """One experiment's predictions for `pairs`, with the keys of DESCRIPTION on every row."""
    return pairs[KEY].assign(
        predicted=np.clip(similarity, *ASSIN_SCALE).round(4),
        predicted_label=entailment,
        probability=probability,
        **{"regressor": "", "classifier": "", "selection": "", "cv_pearson": np.nan, "cv_macro_f1": np.nan}
        | description,
    )


@cache
def _test_views(corpus: str, training: str) -> list[tuple[str, pd.DataFrame, Bootstrap]]:
    pairs = all_pairs()
    gold = pairs[(pairs["corpus"] == corpus) & (pairs["split"] == "test")].set_index("id")
    views = {corpus: gold}
    if params()["corpora"][corpus].get("report_unseen"):
        views[f"{corpus}-unseen"] = gold[~shares_a_sentence(gold, pairs[in_training(pairs, training)])]
    return [(name, view, Bootstrap(sentence_groups(view), params()["seed"])) for name, view in views.items()]


def _rows(results: pd.DataFrame, with_unseen: bool) -> Iterator[dict[str, Any]]:
    for (_, corpus), part in results.groupby(["experiment", "corpus"], sort=False):
        description = part.iloc[0][DESCRIPTION].to_dict()
        for name, gold, bootstrap in _test_views(str(corpus), description["training"])[: None if with_unseen else 1]:
            found = part.set_index("id").loc[gold.index]
            row: dict[Any, Any] = {**description, "test": name, "pairs": len(gold)}
            resampled: dict[str, np.ndarray] = {}
            if found["predicted"].notna().all():
                scores = gold["similarity"].to_numpy(), found["predicted"].to_numpy()
                row |= similarity_metrics(*scores)
                resampled |= bootstrap.similarity(*scores)
            if (found["predicted_label"] != "").all() and (gold["entailment"] != "").all():
                truth = gold["entailment"].tolist()
                labels = in_labels_of(truth, found["predicted_label"].tolist())
                row |= entailment_metrics(truth, labels) | {"brier": brier(truth, found["probability"].to_numpy())}
                resampled |= bootstrap.entailment(truth, labels)
            for measure, values in resampled.items():
                row[f"{measure}_low"], row[f"{measure}_high"] = np.percentile(values, INTERVAL)
            yield row


def leaderboard_rows(results: pd.DataFrame, with_unseen: bool = True) -> pd.DataFrame:
    return pd.DataFrame(list(_rows(results, with_unseen)), columns=COLUMNS)
