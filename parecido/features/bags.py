"""Sentences as sparse bags of terms, compared row against row."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from parecido.features.batch import Batch, ratio
from parecido.text import character_ngrams


class Overlap(NamedTuple):
    """Per pair, the number of distinct terms in both sentences, in the first and in the second."""

    shared: np.ndarray
    first: np.ndarray
    second: np.ndarray

    def jaccard(self) -> np.ndarray:
        return ratio(self.shared, self.first + self.second - self.shared)

    def cosine(self) -> np.ndarray:
        return ratio(self.shared, np.sqrt(self.first * self.second))

    def contained(self) -> list[np.ndarray]:
        return [ratio(self.shared, self.first), ratio(self.shared, self.second)]


def bag(sentences: Iterable[Iterable[Hashable]]) -> tuple[Any, list[Any]]:
    """Counts with a row per sentence, and the term of each column."""
    terms: dict[Hashable, int] = {}
    columns: list[int] = []
    ends = [0]
    for sentence in sentences:
        columns += [terms.setdefault(term, len(terms)) for term in sentence]
        ends.append(len(columns))
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(ends) - 1, len(terms)))
    counts.sum_duplicates()
    return counts, list(terms)


def token_ngram_bag(sentences: Sequence[list[str]], size: int) -> Any:
    return bag(zip(*(tokens[offset:] for offset in range(size)), strict=False) for tokens in sentences)[0]


def character_ngram_bag(counts: Any, terms: Sequence[str], size: int) -> Any:
    """N-grams stay inside a word, so each distinct word is cut only once."""
    return counts @ bag(character_ngrams(term, size) for term in terms)[0]


def products(rows: Any, batch: Batch) -> Overlap:
    """Dot products of each pair's rows: with each other, and each with itself."""
    own = np.asarray((rows * rows).sum(axis=1))
    return Overlap(
        np.asarray((rows[batch.first] * rows[batch.second]).sum(axis=1)), own[batch.first], own[batch.second]
    )


def overlap(counts: Any, batch: Batch) -> Overlap:
    return products(counts.sign(), batch)


def idf_weighted(counts: Any, terms: Sequence[str], batch: Batch) -> Any:
    return (counts * np.array([batch.resources.idf[term] for term in terms], np.float32)).tocsr()
