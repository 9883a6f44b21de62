"""Overlap between the sentences' sets of token and character n-grams."""

import numpy as np

from parecido.features.bags import Overlap, bag, character_ngram_bag, overlap, token_ngram_bag
from parecido.features.batch import Batch, Columns, Family, ratio


def ngram_overlaps(batch: Batch) -> dict[str, dict[int, Overlap]]:
    counts, terms = bag(batch.tokens)
    return {
        "token": {size: overlap(token_ngram_bag(batch.tokens, size), batch) for size in (1, 2, 3)},
        "character": {size: overlap(character_ngram_bag(counts, terms, size), batch) for size in (2, 3, 4)},
    }


def compute(batch: Batch) -> Columns:
    columns = {}
    for unit, by_size in ngram_overlaps(batch).items():
        for size, sets in by_size.items():
            columns[f"{unit}_{size}gram_jaccard"] = sets.jaccard()
            columns[f"{unit}_{size}gram_dice"] = ratio(2 * sets.shared, sets.first + sets.second)
            columns[f"{unit}_{size}gram_overlap"] = ratio(sets.shared, np.minimum(sets.first, sets.second))
        columns[f"{unit}_ngram_cosine"] = Overlap(*np.sum(list(by_size.values()), axis=0)).cosine()
    return columns


FAMILY = Family(
    compute,
    {
        r"(token|character)_(\d)gram_(jaccard|dice|overlap)": r"shared \1 sequences of length \2 (\3)",
        r"(token|character)_ngram_cosine": r"shared \1 sequences of all lengths",
    },
)
