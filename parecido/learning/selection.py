"""Ranking features, and choosing how many to keep."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.feature_selection import RFE, f_regression
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from parecido.learning.folds import Fold

_SHARES_TRIED = (0.1, 0.17, 0.25, 0.4, 0.55, 0.7, 1.0)


def _forest(rows: int, trees: int, seed: int) -> Any:
    sample = min(rows, 1500)
    return RandomForestRegressor(trees, max_features=0.25, min_samples_leaf=3, max_samples=sample, random_state=seed)


def _unranked(values: np.ndarray, target: np.ndarray, seed: int) -> Any:
    return np.zeros(values.shape[1])


def _univariate(values: np.ndarray, target: np.ndarray, seed: int) -> Any:
    return f_regression(values.astype(np.float64), target)[0]


def _model_based(values: np.ndarray, target: np.ndarray, seed: int) -> Any:
    return _forest(len(values), 100, seed).fit(values, target).feature_importances_


def _iterative(values: np.ndarray, target: np.ndarray, seed: int) -> Any:
    """One elimination ranks the features for every size."""
    step = max(1, values.shape[1] // 24)
    return -RFE(_forest(len(values), 24, seed), n_features_to_select=1, step=step).fit(values, target).ranking_


# Each method scores the columns, higher for better.
METHODS: dict[str, Callable[[np.ndarray, np.ndarray, int], Any]] = {
    "none": _unranked,
    "univariate": _univariate,
    "model_based": _model_based,
    "iterative": _iterative,
}


@dataclass
class Selection:
    ranking: list[str]
    size: int
    # What each fold keeps, having ranked on its own training pairs.
    by_fold: list[list[str]]
    error_by_size: dict[int, float] = field(default_factory=dict)

    @property
    def kept(self) -> list[str]:
        return self.ranking[: self.size]


def select(
    names: Sequence[str],
    values: np.ndarray,
    target: np.ndarray,
    folds: Sequence[Fold],
    settings: Mapping[str, Any],
    seed: int,
) -> Selection:
    """`settings["keep"]` is "auto", a count, a share, or a list of names."""
    method, keep = settings["method"], settings.get("keep", "auto")
    if isinstance(keep, list) or method == "none":
        fixed = keep if isinstance(keep, list) else list(names)
        return Selection(fixed, len(fixed), [fixed] * len(folds))

    def ranked(rows: np.ndarray | slice) -> np.ndarray:
        return np.argsort(-METHODS[method](values[rows], target[rows], seed), kind="stable")

    orders = [ranked(fold.training) for fold in folds]
    errors = {}
    if keep == "auto":
        for size in sorted({max(1, round(share * len(names))) for share in _SHARES_TRIED}):
            trials = zip(orders, folds, strict=True)
            errors[size] = round(float(np.mean([_error(values[:, o[:size]], target, f, seed) for o, f in trials])), 5)
        keep = min(errors, key=errors.__getitem__)
    size = min(len(names), keep if isinstance(keep, int) else max(1, round(keep * len(names))))
    by_fold = [[names[column] for column in order[:size]] for order in orders]
    return Selection([names[column] for column in ranked(slice(None))], size, by_fold, errors)


def _error(values: np.ndarray, target: np.ndarray, fold: Fold, seed: int) -> float:
    """Held-out squared error of a quick stand-in for a kernel SVR."""
    kernel = Nystroem(gamma=0.3 / values.shape[1], n_components=min(250, len(fold.training)), random_state=seed)
    learner = make_pipeline(StandardScaler(), kernel, Ridge(0.3))
    learner.fit(values[fold.training].astype(np.float64), target[fold.training])
    return float(np.mean((learner.predict(values[fold.held_out]) - target[fold.held_out]) ** 2))
