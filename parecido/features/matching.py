"""Every word of a sentence against every word of its partner, for many pairs at a time.

Arrays over words have the shape (side, pair, word); grids have (..., pair, first's word, second's word).
"""

from collections.abc import Callable

import numpy as np

from parecido.cores import thread_map
from parecido.features.batch import Batch, Columns, ratio
from parecido.resources.lexicon import FUNCTION

_CELLS_PER_BLOCK = 60_000
_WORDS_PER_BLOCK = 3_000


class Block:
    """Pairs of about the same length, padded to the longest sentence."""

    def __init__(self, batch: Batch, pairs: np.ndarray) -> None:
        self.sentences = words = batch.sentences
        self.ends = batch.ends[:, pairs]
        self.lengths = words.lengths[self.ends]
        self.places = np.arange(self.lengths.max())
        self.present = self.places < self.lengths[..., None]
        # Padding repeats the last word, so it never changes a best match.
        self.positions = words.starts[self.ends][..., None] + np.minimum(self.places, self.lengths[..., None] - 1)
        self.ids = words.ids[self.positions]
        self.kinds = words.kinds[self.ids]
        self.content = self.present & (self.kinds != FUNCTION)
        # A text of function words alone has nothing else to be judged by.
        self.content |= self.present & ~self.content.any(axis=-1, keepdims=True)
        self.idf = words.idf[self.ids] * self.present
        self.rarity = words.rarity[self.ids] * self.content
        self.keys = words.keys[self.ids]

    def same(self, key: int) -> np.ndarray:
        return self.keys[0, :, :, None, key] == self.keys[1, :, None, :, key]


def best_matches(grids: np.ndarray) -> np.ndarray:
    """Each word's highest value, with the side as the first axis."""
    # NumPy reduces an outer axis far faster than a short innermost one.
    return np.stack([np.moveaxis(grids, axis, 0).copy().max(axis=0) for axis in (-1, -2)])


def weighted_mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Of (side, kind of match, pair, word) values, over the words."""
    return ratio(np.einsum("skpw,spw->skp", values, weights), weights.sum(axis=-1)[:, None])


def pooled_cosines(weights: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """Cosines (weighting, space, pair) between the two sides' weighted sums of (side, pair, word, space, width)."""
    sums = (weights @ vectors.reshape(*vectors.shape[:3], -1)).reshape(*weights.shape[:3], *vectors.shape[3:])
    lengths = np.sqrt(np.einsum("spkvd,spkvd->skvp", sums, sums))
    return ratio(np.einsum("pkvd,pkvd->kvp", sums[0], sums[1]), lengths[0] * lengths[1])


def cosine_grids(vectors: np.ndarray) -> np.ndarray:
    """A grid per space, from unit vectors of shape (side, pair, word, space, width)."""
    return vectors[0].transpose(2, 0, 1, 3) @ vectors[1].transpose(2, 0, 3, 1)


def over_blocks(batch: Batch, summarise: Callable[[Block], Columns], words: int = _WORDS_PER_BLOCK) -> Columns:
    """A block holds about `words` words on each side."""
    longest = batch.sentences.lengths[batch.ends].max(axis=0)
    order = np.argsort(-longest, kind="stable")
    blocks, start = [], 0
    while start < len(order):
        length = int(longest[order[start]])
        size = max(1, min(_CELLS_PER_BLOCK // length**2, words // length))
        blocks.append(order[start : start + size])
        start += size

    def summarised(pairs: np.ndarray) -> tuple[list[str], np.ndarray]:
        columns = summarise(Block(batch, pairs))
        return list(columns), np.array(list(columns.values()), np.float32)

    results = thread_map(summarised, blocks)
    values = np.concatenate([values for _, values in results], axis=1)
    return dict(zip(results[0][0], values[:, np.argsort(order)], strict=True))
