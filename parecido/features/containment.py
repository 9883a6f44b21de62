"""How much of each sentence is in the other. The paper's features can't tell the two apart; these can."""

import numpy as np

from parecido.features.batch import Batch, Columns, Family, both_sides
from parecido.features.lexical import ngram_overlaps
from parecido.languages import LANGUAGES
from parecido.text import unaccented


def compute(batch: Batch) -> Columns:
    columns: Columns = {}
    overlaps = ngram_overlaps(batch)
    for unit, by_size in overlaps.items():
        for size, sets in by_size.items():
            columns |= both_sides(f"{unit}_{size}gram_contained", sets.contained())
    words = overlaps["token"][1]
    columns |= both_sides("tokens_left_over", np.log1p([words.first - words.shared, words.second - words.shared]))
    negations = LANGUAGES[batch.resources.language].negations
    negated = np.array([not negations.isdisjoint(map(unaccented, tokens)) for tokens in batch.tokens])[batch.ends]
    return columns | both_sides("negated_alone", negated & ~negated[::-1])


FAMILY = Family(
    compute,
    {
        r"(token|character)_(\d)gram_contained": r"\1 sequences of length \2 found in the other text",
        "tokens_left_over": "tokens missing from the other text",
        "negated_alone": "a negation that the other text lacks",
    },
)
