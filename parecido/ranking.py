"""The best candidates for each query: shortlisted by an index, then scored as pairs."""

import json
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from scipy import sparse

from parecido.cores import thread_map
from parecido.embedding import embed
from parecido.errors import ParecidoError
from parecido.features.bags import bag
from parecido.files import written_whole
from parecido.model import Model
from parecido.text import character_ngrams, tidy, tokens, unaccented

INDEX_FORMAT = 1
_BUCKETS = 1 << 20
_QUERIES_AT_ONCE = 64
# Scoring a pair costs far more with an encoder, whose shortlist is also surer.
SHORTLIST, ENCODER_SHORTLIST = 60, 20
# How the order weighs similarity (from 0 to 1), closeness of the vectors, and the spelling that tells
# candidates apart. `python -m benchmarks.matching tune` tries others on training pairs.
WEIGHTS = (1.0, 0.25, 0.5)


class Shortlist(NamedTuple):
    candidates: np.ndarray
    similarity: np.ndarray
    # A row per term of WEIGHTS.
    signals: np.ndarray


def _ngram_counts(texts: Sequence[str]) -> Any:
    counts, words = bag(tokens(unaccented(tidy(text))) for text in texts)
    grams, terms = bag([g for size in (3, 4, 5) for g in character_ngrams(f" {word} ", size)] for word in words)
    buckets = np.array([crc32(term.encode()) % _BUCKETS for term in terms], np.int32)
    found = (
        counts @ sparse.csr_array((grams.data, buckets[grams.indices], grams.indptr), (len(words), _BUCKETS))
    ).tocsr()
    found.data = 1 + np.log(found.data)
    return found


def _tfidf(counts: Any, idf: np.ndarray) -> Any:
    counts.data *= idf[counts.indices]
    lengths = np.sqrt(np.asarray(counts.power(2).sum(axis=1)))
    counts.data /= np.repeat(lengths, np.diff(counts.indptr))
    return counts


def _idf(holders: np.ndarray, texts: int) -> np.ndarray:
    return np.asarray(np.log((1 + texts) / (1 + holders)) + 1, np.float32)


@dataclass
class Index:
    """Candidates with their vectors, and their character n-grams weighted by rarity among these candidates."""

    model: Model
    texts: list[str]
    vectors: np.ndarray
    # A row per n-gram bucket and a column per distinct text.
    postings: Any

    @classmethod
    def build(cls, model: Model, texts: list[str]) -> Self:
        distinct = list(dict.fromkeys(text for text in texts if text.strip()))
        if not distinct:
            raise ParecidoError("There are no candidates. Give at least one text to rank.")
        counts = _ngram_counts(distinct)
        idf = _idf(np.bincount(counts.indices, minlength=_BUCKETS), len(distinct))
        return cls(model, texts, embed(model, distinct).astype(np.float32), _tfidf(counts, idf).T.tocsr())

    def save(self, path: str | Path) -> None:
        about = {"format": INDEX_FORMAT, "model": self.model.fingerprint, "texts": self.texts}
        arrays = {name: getattr(self.postings, name) for name in ("data", "indices", "indptr")}
        with written_whole(Path(path)) as partial, partial.open("wb") as file:
            encoded = np.frombuffer(json.dumps(about).encode(), np.uint8)
            np.savez(file, about=encoded, vectors=self.vectors.astype(np.float16), **arrays)

    @classmethod
    def load(cls, model: Model, path: Path) -> Self:
        try:
            with np.load(path) as stored:
                about, vectors = json.loads(stored["about"].tobytes()), stored["vectors"].astype(np.float32)
                postings = sparse.csr_array(
                    (stored["data"], stored["indices"], stored["indptr"]), (_BUCKETS, len(vectors))
                )
        except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
            raise ParecidoError(f"{path} is missing or is not a whole Parecido index. Give another path.") from None
        if (about["format"], about["model"]) != (INDEX_FORMAT, model.fingerprint):
            raise ParecidoError(f"{path} was built with another model or release. Remove it and build it again.")
        return cls(model, about["texts"], vectors, postings)

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, text in enumerate(self.texts):
            if text.strip():
                positions.setdefault(text, []).append(position)
        return positions

    @cached_property
    def distinct(self) -> list[str]:
        return list(self._positions)

    @cached_property
    def _bucket_idf(self) -> np.ndarray:
        return _idf(np.diff(self.postings.indptr), len(self.vectors))

    def shortlists(self, queries: Sequence[str], size: int) -> list[Shortlist]:
        """For each query, the `size` nearest of the distinct candidates, scored as pairs."""
        size = min(size, len(self.vectors))
        vectors, spelling = embed(self.model, queries), _tfidf(_ngram_counts(queries), self._bucket_idf)

        def nearest(start: int) -> list[np.ndarray]:
            rows = slice(start, start + _QUERIES_AT_ONCE)
            closeness = vectors[rows].astype(np.float32) @ self.vectors.T, (spelling[rows] @ self.postings).toarray()
            chosen = np.sort(np.argpartition(-closeness[0] - 0.5 * closeness[1], size - 1, axis=1)[:, :size], axis=1)
            return [chosen, *(np.take_along_axis(values, chosen, axis=1) for values in closeness)]

        parts = thread_map(nearest, range(0, len(queries), _QUERIES_AT_ONCE))
        chosen, meaning, spelt = map(np.concatenate, zip(*parts, strict=True))
        pairs = [(query, self.distinct[at]) for query, row in zip(queries, chosen.tolist(), strict=True) for at in row]
        similarity = self.model.predict(pairs, similarity_only=True).similarity.reshape(chosen.shape)
        signals = np.stack([np.interp(similarity, self.model.scale, (0, 1)), meaning, spelt], axis=1)
        return list(map(Shortlist, chosen, similarity, signals))

    def search(self, queries: Sequence[str], top: int, minimum: float | None) -> Iterator[list[tuple[int, float]]]:
        """For each query, its best candidates' positions and similarities."""
        if top < 1:
            raise ParecidoError(f"Can't list the top {top} candidates. Ask for 1 or more.")
        floor = self.model.threshold(minimum, default=1)
        size = max(2 * top, ENCODER_SHORTLIST if self.model.has_encoder else SHORTLIST)
        for start in range(0, len(queries), 1024):
            part = queries[start : start + 1024]
            asked = list(dict.fromkeys(query for query in part if query.strip()))
            answers = {}
            for query, found in zip(asked, self.shortlists(asked, size) if asked else [], strict=True):
                order = np.argsort(-(np.array(WEIGHTS) @ found.signals), kind="stable")
                answers[query] = [
                    (position, float(found.similarity[place]))
                    for place in order[found.similarity[order] >= floor][:top]
                    for position in self._positions[self.distinct[found.candidates[place]]][:top]
                ][:top]
            yield from (answers.get(query, []) for query in part)
