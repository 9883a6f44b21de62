"""The official ASSIN scorer's measures, and their uncertainty."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import rankdata

from parecido.corpora.pairs import ENTAILING

RESAMPLES = 2000
INTERVAL = (2.5, 97.5)


def pearson(gold: np.ndarray, predicted: np.ndarray) -> float:
    """NaN if either side is constant."""
    return float(np.corrcoef(gold, predicted)[0, 1]) if np.ptp(gold) and np.ptp(predicted) else float("nan")


def similarity_metrics(gold: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    return {
        "pearson": pearson(gold, predicted),
        "spearman": pearson(rankdata(gold), rankdata(predicted)),
        "mse": float(np.mean((gold - predicted) ** 2)),
    }


def entailment_metrics(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, float]:
    """Macro-F1 is over the labels that the gold file has."""
    totals = _label_terms(np.asarray(gold), np.asarray(predicted)).sum(axis=0, keepdims=True)
    return {name: float(values[0]) for name, values in _label_measures(totals).items()}


def brier(gold: Sequence[str], probability: np.ndarray) -> float:
    return float(np.mean((np.isin(gold, ENTAILING) - probability) ** 2))


def in_labels_of(gold: Sequence[str], predicted: Sequence[str]) -> list[str]:
    """Where a corpus marks no paraphrases they count as entailment, and contradictions likewise as none."""
    known = set(gold)
    rest = "neutral" if "neutral" in known else "none"
    return [label if label in known else "entailment" if label in ENTAILING else rest for label in predicted]


def best_threshold(gold: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """For yes-or-no gold labels: the lowest score to call yes, for the best F1."""
    from sklearn.metrics import precision_recall_curve

    precision, recall, thresholds = precision_recall_curve(gold, predicted)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    best = int(f1[:-1].argmax())
    found = {"threshold": thresholds, "threshold_precision": precision, "threshold_recall": recall, "threshold_f1": f1}
    return {name: float(values[best]) for name, values in found.items()}


class Bootstrap:
    """Resamples whole groups of pairs. Systems measured through one instance are paired."""

    def __init__(self, groups: np.ndarray, seed: int) -> None:
        distinct, self._groups = np.unique(groups, return_inverse=True)
        chances = np.full(len(distinct), 1 / len(distinct))
        self._draws = np.random.default_rng(seed).multinomial(len(distinct), chances, RESAMPLES).astype(float)

    def _totals(self, terms: np.ndarray) -> np.ndarray:
        by_group = np.stack([np.bincount(self._groups, column) for column in terms.T], axis=1)
        totals: np.ndarray = self._draws @ by_group
        return totals

    def similarity(self, gold: np.ndarray, predicted: np.ndarray) -> dict[str, np.ndarray]:
        terms = np.stack([np.ones(len(gold)), gold, predicted, gold**2, predicted**2, gold * predicted], axis=1)
        totals = self._totals(terms)
        x, y, xx, yy, xy = totals[:, 1:].T / totals[:, 0]
        spread = np.sqrt(np.maximum((xx - x * x) * (yy - y * y), 1e-18))
        return {"pearson": (xy - x * y) / spread, "mse": xx - 2 * xy + yy}

    def entailment(self, gold: Sequence[str], predicted: Sequence[str]) -> dict[str, np.ndarray]:
        return _label_measures(self._totals(_label_terms(np.asarray(gold), np.asarray(predicted))))


def _label_terms(gold: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    labels = np.unique(gold)
    is_gold, is_predicted = gold[:, None] == labels, predicted[:, None] == labels
    return np.hstack([is_gold & is_predicted, is_gold, is_predicted]).astype(float)


def _label_measures(totals: np.ndarray) -> dict[str, np.ndarray]:
    right, gold, predicted = np.split(totals, 3, axis=1)
    f1 = 2 * right / np.maximum(gold + predicted, 1)
    return {"accuracy": right.sum(axis=1) / gold.sum(axis=1), "macro_f1": f1.sum(axis=1) / (gold > 0).sum(axis=1)}
