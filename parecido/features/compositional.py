"""BUAP's three representations of a word, composed per sentence and compared per pair."""

import numpy as np

from parecido.features.bags import bag, character_ngram_bag, idf_weighted, overlap, products
from parecido.features.batch import Batch, Columns, Family, both_sides, ratio
from parecido.languages import LANGUAGES
from parecido.resources.parsing import Parse
from parecido.resources.vectors import unit
from parecido.text import unaccented

# Dependency labels of the Portuguese and the English parser. A passive's subject is its verb's object.
_ROLES = {
    "subject": {"nsubj", "csubj", "obl:agent"},
    "object": {"obj", "iobj", "obl", "dobj", "dative", "pobj", "attr", "nsubj:pass", "nsubjpass"},
    "property": {"amod", "advmod", "nmod", "nummod", "acomp", "compound", "poss", "acl", "appos"},
}


def _ties(parse: Parse, labels: set[str]) -> list[tuple[str, str]]:
    """Each word in the role, with the word that it is tied to."""
    return [
        (lemma, parse.lemmas[head])
        for lemma, head, label in zip(parse.lemmas, parse.heads, parse.relations, strict=True)
        if label in labels
    ]


def compute(batch: Batch) -> Columns:
    vectors = next(iter(batch.resources.vectors.values()))
    columns = {}
    for role, labels in _ROLES.items():
        ties = [_ties(parse, labels) for parse in batch.parses]
        counts, terms = bag([term for term, _ in sentence] for sentence in ties)
        columns[f"{role}_ties_jaccard"] = overlap(bag(ties)[0], batch).jaccard()
        columns[f"{role}_terms_cosine"] = products(counts @ vectors.lookup(terms), batch).cosine()
        columns |= both_sides(f"{role}_terms_contained", overlap(counts, batch).contained())

    counts, terms = bag(batch.lemmas)
    weighted = idf_weighted(counts, terms, batch)
    for size in (2, 3, 4, 5):
        grams = character_ngram_bag(weighted, terms, size)
        columns[f"composed_{size}gram_cosine"] = products(grams, batch).cosine()
        columns |= both_sides(f"composed_{size}gram_contained", overlap(grams, batch).contained())

    table = unit(vectors.lookup(terms))
    columns["context_sum_cosine"] = products(counts @ table, batch).cosine()
    columns["context_idf_cosine"] = products(weighted @ table, batch).cosine()
    # What each sentence adds to the other, composed the same way.
    rows = [weighted[ends] for ends in batch.ends]
    extra = [own - own * other.sign() for own, other in zip(rows, rows[::-1], strict=True)]
    masses = [side.sum(axis=1) for side in extra]
    composed = [unit(side @ table) for side in extra]
    columns["context_remainder_cosine"] = np.sum(composed[0] * composed[1], axis=1)
    columns |= both_sides("remainder_weight", np.log1p(masses))
    columns |= both_sides("remainder_share", map(ratio, masses, [side.sum(axis=1) for side in rows]))
    nearness = [np.sum(own * unit(other @ table), axis=1) for own, other in zip(composed, rows[::-1], strict=True)]
    columns |= both_sides("remainder_nearness", nearness)

    negations = LANGUAGES[batch.resources.language].negations
    negated = np.array([not negations.isdisjoint(map(unaccented, lemmas)) for lemmas in batch.lemmas])[batch.ends]
    return columns | {"negative_property_mismatch": negated[0] != negated[1]}


FAMILY = Family(
    compute,
    {
        r"(\w+)_ties_jaccard": r"the same \1 tied to the same word",
        r"(\w+)_terms_cosine": r"closeness of the words that act as \1",
        r"(\w+)_terms_contained": r"words that act as \1 in the other text too",
        r"composed_(\d)gram_cosine": r"shared runs of \1 letters, weighted by rarity",
        r"composed_(\d)gram_contained": r"runs of \1 letters found in the other text",
        "context_sum_cosine": "closeness of the summed context vectors",
        "context_idf_cosine": "closeness of the context vectors, weighted by rarity",
        "context_remainder_cosine": "closeness of the words that the texts don't share",
        "remainder_weight": "weight of the words that the other text lacks",
        "remainder_share": "share of the words that the other text lacks",
        "remainder_nearness": "closeness of the unshared words to the other text",
        "negative_property_mismatch": "only one text is negated",
    },
    needs=("spacy", "idf", "vectors"),
)
