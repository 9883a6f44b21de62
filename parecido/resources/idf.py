"""Inverse document frequency of tokens, fitted once per language."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from parecido.files import read_json, write_json
from parecido.text import tokens


@dataclass
class Idf:
    sentences: int
    counts: dict[str, int]

    @classmethod
    def fit(cls, sentences: Sequence[str]) -> Self:
        counts = Counter(token for sentence in sentences for token in set(tokens(sentence)))
        return cls(len(sentences), dict(sorted(counts.items())))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**read_json(folder / "idf.json"))

    def save(self, folder: Path) -> None:
        write_json(folder / "idf.json", vars(self))

    def __getitem__(self, token: str) -> float:
        return math.log((1 + self.sentences) / (1 + self.counts.get(token, 0))) + 1
