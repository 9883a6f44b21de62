"""Cosines of TF-IDF vectors and of averaged word vectors."""

from parecido.features.bags import bag, idf_weighted, products
from parecido.features.batch import Batch, Columns, Family


def compute(batch: Batch) -> Columns:
    tokens = bag(batch.tokens)
    columns = {"tfidf_cosine": products(idf_weighted(*tokens, batch), batch).cosine()}
    for name, vectors in batch.resources.vectors.items():
        counts, terms = bag(batch.lemmas) if vectors.by_lemma else tokens
        table = vectors.lookup(terms)
        columns[f"{name}_mean_cosine"] = products(counts @ table, batch).cosine()
        columns[f"{name}_weighted_cosine"] = products(idf_weighted(counts, terms, batch) @ table, batch).cosine()
    return columns


FAMILY = Family(
    compute,
    {
        "tfidf_cosine": "shared words, weighted by rarity",
        r"(\w+)_mean_cosine": r"closeness of the average word vectors (\1)",
        r"(\w+)_weighted_cosine": r"closeness of the word vectors, weighted by rarity (\1)",
    },
    needs=("spacy", "idf", "vectors"),
    languages=("pt",),
)
