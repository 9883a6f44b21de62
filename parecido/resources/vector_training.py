"""Word vectors learnt from text or from the knowledge base's graph."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LsiModel, TfidfModel, Word2Vec
from scipy import sparse

from parecido.resources.knowledge import Triple
from parecido.resources.vectors import WordVectors, unit


def _word2vec(sentences: Sequence[list[str]], by_lemma: bool = False, **settings: Any) -> WordVectors:
    # With more than one worker the result would depend on thread timing.
    trained = Word2Vec(sentences, workers=1, **settings).wv
    return WordVectors.of(trained.index_to_key, trained.vectors - trained.vectors.mean(axis=0), by_lemma=by_lemma)


def train_cbow(sentences: Sequence[list[str]], size: int, epochs: int, seed: int) -> WordVectors:
    return _word2vec(sentences, vector_size=size, epochs=epochs, min_count=2, seed=seed)


def train_lsa(sentences: Sequence[list[str]], size: int, seed: int) -> WordVectors:
    dictionary = Dictionary(sentences)
    weighted = TfidfModel(dictionary=dictionary)[[dictionary.doc2bow(sentence) for sentence in sentences]]
    space = LsiModel(weighted, size, dictionary, chunksize=len(sentences), random_seed=seed).projection
    return WordVectors.of([dictionary[row] for row in range(len(dictionary))], unit(space.u[:, :size] * space.s[:size]))


def _graph(triples: Sequence[Triple]) -> tuple[list[str], Any]:
    lemmas, ends = np.unique([(triple.first, triple.second) for triple in triples], return_inverse=True)
    edges = sparse.coo_array((np.ones(len(triples)), tuple(ends.reshape(-1, 2).T)), shape=(len(lemmas),) * 2)
    return lemmas.tolist(), (edges + edges.T).tocsr().sign()


def train_node2vec(triples: Sequence[Triple], size: int, walks: int, length: int, seed: int) -> WordVectors:
    """Skip-gram on unbiased random walks, which is node2vec with p = q = 1."""
    lemmas, graph = _graph(triples)
    random, degrees = np.random.default_rng(seed), np.diff(graph.indptr)
    steps = [random.permutation(np.tile(np.arange(len(lemmas)), walks))]
    while len(steps) < length:
        steps.append(graph.indices[graph.indptr[steps[-1]] + random.integers(degrees[steps[-1]])])
    paths = np.array(lemmas, dtype=object)[np.stack(steps, axis=1)].tolist()
    return _word2vec(
        paths, by_lemma=True, vector_size=size, sg=1, window=4, epochs=1, min_count=1, alpha=0.05, seed=seed
    )


def retrofit(vectors: WordVectors, triples: Sequence[Triple], rounds: int) -> WordVectors:
    """Pull each lemma towards its neighbours. As in Numberbatch, lemmas with no vector get theirs that way."""
    lemmas, graph = _graph([triple for triple in triples if triple.kind != "antonym"])
    original = current = unit(vectors.lookup(lemmas))
    for _ in range(rounds):
        current = unit(original + unit(graph @ current))
    rows = [*range(len(lemmas)), *(vectors.rows + len(lemmas)).tolist()]
    matrix = np.vstack([current, unit(vectors.matrix.astype(np.float32))])
    return WordVectors.of([*lemmas, *vectors.words], matrix, rows, by_lemma=True)
