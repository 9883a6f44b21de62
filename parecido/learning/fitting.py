"""Fitting a recipe's heads, with out-of-fold predictions for choosing and calibrating."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from parecido.corpora.pairs import ENTAILING
from parecido.learning.columns import Features, order_free
from parecido.learning.folds import DERIVED, Fold, make_folds
from parecido.learning.head import Head
from parecido.learning.jobs import run_jobs
from parecido.learning.learners import fit_head
from parecido.learning.metrics import pearson
from parecido.learning.predictor import ASSIN_SCALE, HEADS, Predictions, Predictor, decide
from parecido.learning.selection import Selection, select


@dataclass
class Recipe:
    """How to learn, as data. `classifier_families` are for entailment only, on top of `families`."""

    families: list[str]
    selection: dict[str, Any]
    regressor: dict[str, Any]
    classifier: dict[str, Any]
    classifier_selection: dict[str, Any]
    classifier_families: list[str] = field(default_factory=list)
    # 0 weighs all pairs alike, and 1 weighs all corpora alike.
    balance: float = 0.0
    derived_weight: float = 0.0
    folds: int = 3
    seed: int = 0

    @property
    def all_families(self) -> list[str]:
        return list(dict.fromkeys([*self.families, *self.classifier_families]))


class Task(NamedTuple):
    """One head to learn, from the pairs that `usable` marks."""

    columns: list[str]
    target: np.ndarray
    usable: np.ndarray
    selection: dict[str, Any]
    learner: dict[str, Any]


class FittedHead(NamedTuple):
    head: Head
    # Rows of derived pairs, which are never held out, mean nothing here.
    out_of_fold: np.ndarray
    selection: Selection


@dataclass
class Fit:
    heads: dict[str, FittedHead]
    scale: tuple[float, float] = ASSIN_SCALE

    @property
    def predictor(self) -> Predictor:
        return Predictor({name: fitted.head for name, fitted in self.heads.items()}, self.scale)

    @property
    def out_of_fold(self) -> Predictions:
        return decide({name: fitted.out_of_fold for name, fitted in self.heads.items()}, self.scale)


def fit_and_predict(
    features: Features,
    columns: list[str],
    target: np.ndarray,
    weights: np.ndarray | None,
    fold: Fold,
    learner: Mapping[str, Any],
    seed: int,
    keep_head: bool = False,
) -> np.ndarray | Head:
    """Predictions for the fold's held-out rows, or with `keep_head` the head itself."""
    rows = fold.training
    values = features.rows(rows).take(columns)
    head = fit_head(columns, values, target[rows], None if weights is None else weights[rows], learner, seed)
    return head if keep_head else head.predict(features.rows(fold.held_out))


def gathered(folds: Sequence[Fold], predictions: Iterable[np.ndarray], size: int) -> np.ndarray:
    out_of_fold = np.zeros(size)
    for fold, predicted in zip(folds, predictions, strict=False):
        out_of_fold[fold.held_out] = predicted
    return out_of_fold


def cv_pearson(pairs: pd.DataFrame, out_of_fold: np.ndarray) -> float:
    """The mean over corpora, since pooling would reward telling the corpora apart."""
    corpora, gold = pairs["corpus"].to_numpy(), pairs["similarity"].to_numpy()
    return float(
        np.mean([pearson(gold[corpora == c], out_of_fold[corpora == c]) for c in sorted({*corpora} - {DERIVED})])
    )


def pair_weights(pairs: pd.DataFrame, recipe: Recipe) -> np.ndarray:
    real = (pairs["corpus"] != DERIVED).to_numpy()
    weights = pairs.groupby("corpus")["corpus"].transform("size").to_numpy(float) ** -recipe.balance
    return np.where(real, weights / weights[real].mean(), recipe.derived_weight)


def _tasks(
    recipe: Recipe,
    pairs: pd.DataFrame,
    by_family: Mapping[str, list[str]],
    scale: tuple[float, float],
    folds: list[Fold],
) -> dict[str, Task]:
    scores = ASSIN_SCALE[0] + (pairs["similarity"].to_numpy(float) - scale[0]) * np.ptp(ASSIN_SCALE) / np.ptp(scale)
    symmetric = order_free([name for family in recipe.families for name in by_family[family]])
    tasks = {"similarity": Task(symmetric, scores, np.ones(len(pairs), bool), recipe.selection, recipe.regressor)}
    labels, corpora = pairs["entailment"], pairs["corpus"]
    entails, labelled = labels.isin(ENTAILING), labels != ""
    questions = {"entails": (entails, labelled)}
    for label, among in (("paraphrase", entails), ("contradiction", labelled & ~entails)):
        # A corpus that never uses a label is no evidence against it.
        questions[label] = (labels == label, among & corpora.isin(corpora[labels == label]))
    directed = [name for family in recipe.all_families for name in by_family[family]]
    for name, question in questions.items():
        target, usable = (part.to_numpy(bool) for part in question)
        if "entails" in (name, *tasks) and all(len({*target[f.training[usable[f.training]]]}) == 2 for f in folds):
            tasks[name] = Task(directed, target, usable, recipe.classifier_selection, recipe.classifier)
    return tasks


def _selection(features: Features, task: Task, folds: list[Fold], seed: int) -> Selection:
    place = np.cumsum(task.usable) - 1
    own = [Fold(*(place[rows[task.usable[rows]]] for rows in fold)) for fold in folds]
    values = features.rows(task.usable).take(task.columns)
    return select(task.columns, values, task.target[task.usable].astype(float), own, task.selection, seed)


def _calibrated(fitted: FittedHead, target: np.ndarray, rows: np.ndarray) -> FittedHead:
    """Platt scaling on the out-of-fold outputs, after which the head gives calibrated log-odds."""
    platt = LogisticRegression().fit(fitted.out_of_fold[rows, None], target[rows])
    slope, offset = round(float(platt.coef_[0, 0]), 6), round(float(platt.intercept_[0]), 6)
    head = replace(fitted.head, weights=[slope * weight for weight in fitted.head.weights], offset=offset)
    return FittedHead(head, slope * fitted.out_of_fold + offset, fitted.selection)


def fit_recipe(
    recipe: Recipe,
    pairs: pd.DataFrame,
    features: Features,
    by_family: Mapping[str, list[str]],
    scale: tuple[float, float] = ASSIN_SCALE,
    heads: Sequence[str] = HEADS,
) -> Fit:
    """Fit those of `heads` that the labels allow.

    `pairs` has `corpus`, `first`, `second`, `similarity` and `entailment`, row for row with `features`.
    """
    folds, weights = make_folds(pairs, recipe.folds, recipe.seed), pair_weights(pairs, recipe)
    tasks = {name: task for name, task in _tasks(recipe, pairs, by_family, scale, folds).items() if name in heads}
    selections = run_jobs(_selection, [(features, task, folds, recipe.seed) for task in tasks.values()], len(pairs))
    jobs, whole = [], Fold(np.arange(len(pairs)), np.array([], int))
    for task, chosen in zip(tasks.values(), selections, strict=True):
        for fold, columns in zip([whole, *folds], [chosen.kept, *chosen.by_fold], strict=True):
            own = Fold(fold.training[task.usable[fold.training]], fold.held_out)
            jobs.append((features, columns, task.target, weights, own, task.learner, recipe.seed, fold is whole))
    results = iter(run_jobs(fit_and_predict, jobs, len(pairs)))

    fitted = {}
    for (name, task), chosen in zip(tasks.items(), selections, strict=True):
        fitted[name] = FittedHead(next(results), gathered(folds, results, len(pairs)), chosen)
        rows = task.usable & (pairs["corpus"] != DERIVED).to_numpy()
        if task.target.dtype == bool and len({*task.target[rows]}) == 2:
            fitted[name] = _calibrated(fitted[name], task.target, rows)
    return Fit(fitted, scale)
