"""The regressors and classifiers that a recipe can name, and fitting them."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.svm import SVC, SVR
from sklearn.utils.extmath import randomized_svd

from parecido.features.batch import LATENT
from parecido.learning.head import Head, Member, Scaling, StoredMember, log_odds

REGRESSORS = {
    "svr": SVR,
    "gbr": ensemble.GradientBoostingRegressor,
    "rfr": ensemble.RandomForestRegressor,
    "ridge": Ridge,
    "boosting": ensemble.HistGradientBoostingRegressor,
    "mlp": MLPRegressor,
    # The expected value over the score bins 1 to 5.
    "logistic": LogisticRegression,
}
CLASSIFIERS = {
    "svc": SVC,
    "logistic": LogisticRegression,
    "boosting": ensemble.HistGradientBoostingClassifier,
    "mlp": MLPClassifier,
}
# Settings of the head as a whole. All others go to scikit-learn.
HEAD_SETTINGS = {"standardise": True, "latent_components": 32, "latent_scale": 1.0}


@dataclass
class FittedMember:
    estimator: Any
    classifies: bool

    def _readout(self) -> list[float]:
        if isinstance(self.estimator, SVC):
            return [1.0, 0.0]
        return [float(level) for level in getattr(self.estimator, "classes_", [1])]

    def _is_probability(self) -> bool:
        return self.classifies and not isinstance(self.estimator, SVC)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        if isinstance(self.estimator, SVC):
            return np.asarray(self.estimator.decision_function(inputs))
        if not hasattr(self.estimator, "classes_"):
            return np.asarray(self.estimator.predict(inputs))
        value = self.estimator.predict_proba(inputs) @ self._readout()
        return log_odds(value) if self._is_probability() else np.asarray(value)

    def stored(self) -> StoredMember:
        from skl2onnx import to_onnx

        example = np.zeros((1, self.estimator.n_features_in_), np.float32)
        options = {"zipmap": False} if hasattr(self.estimator, "classes_") else None
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            graph = to_onnx(
                self.estimator, example, name="head", options=options, target_opset={"": 17, "ai.onnx.ml": 3}
            )
        # The converter lists operator sets in an order that changes between runs.
        graph.opset_import.sort(key=lambda entry: entry.domain)
        return StoredMember(graph.SerializeToString(), self._readout(), self._is_probability())


def make_estimators(settings: Mapping[str, Any], classifies: bool, seed: int) -> list[tuple[Any, float]]:
    """Unfitted estimators and their shares. A blend's `members` may each have a `share` and seeded `copies`."""
    own = {key: value for key, value in settings.items() if key not in HEAD_SETTINGS}
    learner = own.pop("learner")
    members = own["members"] if learner == "blend" else {learner: own}
    estimators = []
    for name, options in members.items():
        options = dict(options)
        share, copies = options.pop("share", 1), options.pop("copies", 1)
        for copy in range(copies):
            estimator = (CLASSIFIERS if classifies else REGRESSORS)[name](**options)
            if "random_state" in estimator.get_params():
                estimator.set_params(random_state=seed + copy)
            estimators.append((estimator, share / copies))
    total = sum(share for _, share in estimators)
    return [(estimator, share / total) for estimator, share in estimators]


def fit_head(
    columns: Sequence[str],
    values: np.ndarray,
    target: np.ndarray,
    weights: np.ndarray | None,
    settings: Mapping[str, Any],
    seed: int,
) -> Head:
    """A boolean target is classified, and the head then gives uncalibrated log-odds."""
    classifies = target.dtype == bool
    scaling = _fit_scaling(columns, values, seed, **{key: settings.get(key, x) for key, x in HEAD_SETTINGS.items()})
    inputs = scaling.apply(values)
    weights = np.ones(len(target)) if weights is None else weights
    estimators = make_estimators(settings, classifies, seed)
    members: list[Member] = []
    for estimator, _ in estimators:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            warnings.filterwarnings("ignore", "Got `batch_size`")
            if isinstance(estimator, LogisticRegression) and not classifies:
                _fit_score_bins(estimator, inputs, target, weights)
            else:
                labels = target.astype(int if classifies else np.float32)
                uniform = bool((weights == 1).all())
                estimator.fit(inputs, labels, sample_weight=None if uniform else weights.astype(np.float32))
        members.append(FittedMember(estimator, classifies))
    return Head(list(columns), scaling, members, [share for _, share in estimators])


def _fit_score_bins(estimator: Any, inputs: np.ndarray, target: np.ndarray, weights: np.ndarray) -> None:
    """A score of 3.25 counts three quarters in bin 3 and one quarter in bin 4."""
    target = np.minimum(target, 5)
    lower = np.minimum(target, 4).astype(int)
    shares = np.concatenate([weights * (lower + 1 - target), weights * (target - lower)])
    estimator.fit(np.vstack([inputs, inputs]), np.concatenate([lower, lower + 1]), sample_weight=shares)


def _fit_scaling(
    columns: Sequence[str], values: np.ndarray, seed: int, standardise: Any, latent_components: Any, latent_scale: Any
) -> Scaling:
    mean, spread = values.mean(axis=0, dtype=np.float64), values.std(axis=0, dtype=np.float64)
    spread[spread < 1e-6] = 1
    if not standardise:
        mean[:], spread[:] = 0, 1
    latent = np.array([LATENT in column for column in columns])
    bounds = values.min(axis=0), values.max(axis=0)
    scaling = Scaling(*bounds, mean.astype(np.float32), spread.astype(np.float32), latent, np.empty(0))
    if latent.any():
        states = scaling.apply(values).compress(latent, 1)
        _, strengths, directions = randomized_svd(states, latent_components, n_iter=2, random_state=seed)
        deviations = strengths / np.sqrt(len(values))
        # Halfway to whitening, with the average component's variance set by `latent_scale`.
        scaling.projection = (latent_scale * directions.T / np.sqrt(deviations * deviations.mean())).astype(np.float32)
    return scaling
