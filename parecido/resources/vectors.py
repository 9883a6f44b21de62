"""A set of word vectors, stored as arrays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from parecido.files import read_json, read_words, write_json, write_words


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors along the last axis at length 1. Zero vectors stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-9)[..., None]


@dataclass
class WordVectors:
    """`rows[i]` is the matrix row of `words[i]`; several words may share one."""

    words: list[str]
    rows: np.ndarray
    matrix: np.ndarray
    by_lemma: bool = False
    zero_digits: bool = False

    @classmethod
    def of(cls, words: Sequence[str], matrix: np.ndarray, rows: Sequence[int] | None = None, **options: bool) -> Self:
        """Lower-case the words. Where that makes two alike, the earlier and more frequent one stays."""
        kept: dict[str, int] = {}
        for word, row in zip(words, range(len(words)) if rows is None else rows, strict=True):
            if word.split() == [word]:
                kept.setdefault(word.lower(), row)
        return cls(list(kept), np.array(list(kept.values()), np.int32), np.asarray(matrix, np.float16), **options)

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = (np.load(folder / f"{name}.npy", mmap_mode="r") for name in ("rows", "matrix"))
        return cls(read_words(folder / "words.txt"), *arrays, **read_json(folder / "options.json"))

    def save(self, folder: Path) -> None:
        write_words(folder / "words.txt", self.words)
        write_json(folder / "options.json", {"by_lemma": self.by_lemma, "zero_digits": self.zero_digits})
        np.save(folder / "rows.npy", self.rows)
        np.save(folder / "matrix.npy", self.matrix)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return dict(zip(self.words, self.rows.tolist(), strict=True))

    def lookup(self, words: Sequence[str]) -> np.ndarray:
        """One vector per word, zero for unknown words."""
        keys = [re.sub(r"\d", "0", word) for word in words] if self.zero_digits else words
        rows = np.array([self._row_of.get(key, -1) for key in keys], dtype=np.intp)
        return np.asarray(self.matrix[rows], np.float32) * (rows >= 0)[:, None]
