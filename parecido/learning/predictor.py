"""From features to similarity, an entailment label and its probability."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from parecido.learning.columns import Features
from parecido.learning.head import Head

ASSIN_SCALE = (1.0, 5.0)
# After "does the first text entail the second?", a further head may split the yeses or the noes.
HEADS = ("similarity", "entails", "paraphrase", "contradiction")


class Predictions(NamedTuple):
    similarity: np.ndarray
    entailment: np.ndarray
    probability: np.ndarray


def rescaled(scores: np.ndarray, source: tuple[float, float], target: tuple[float, float]) -> np.ndarray:
    """Scores on another scale, and kept within it."""
    return np.interp(scores, source, target)


def decide(outputs: dict[str, np.ndarray], scale: tuple[float, float]) -> Predictions:
    """Combine the heads' outputs. With no `entails` head, labels are empty and probabilities NaN."""
    similarity = rescaled(outputs["similarity"], ASSIN_SCALE, scale).round(4)
    labels = np.full(len(similarity), "", object)
    if "entails" not in outputs:
        return Predictions(similarity, labels, np.full(len(similarity), np.nan))
    entails = outputs["entails"] >= 0
    labels[:] = "neutral" if "contradiction" in outputs else "none"
    labels[entails] = "entailment"
    for name, among in (("paraphrase", entails), ("contradiction", ~entails)):
        if name in outputs:
            labels[among & (outputs[name] >= 0)] = name
    return Predictions(similarity, labels, ((1 + np.tanh(outputs["entails"] / 2)) / 2).round(4))


@dataclass
class Predictor:
    heads: dict[str, Head]
    scale: tuple[float, float]

    def predict(self, features: Features, similarity_only: bool = False) -> Predictions:
        wanted = ["similarity"] if similarity_only else self.heads
        return decide({name: self.heads[name].predict(features) for name in wanted}, self.scale)

    def save(self, folder: Path) -> None:
        for name, head in self.heads.items():
            head.save(folder / name)

    @classmethod
    def load(cls, folder: Path, scale: tuple[float, float]) -> Self:
        return cls({name: Head.load(folder / name) for name in HEADS if (folder / name).is_dir()}, scale)
