"""How well `rank` and `duplicates` do, on tasks derived from the corpora.

`python -m benchmarks.matching tune` instead tries weights for the order of `rank`, on training pairs.
"""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

import parecido
from benchmarks.record import record
from parecido.duplicates import DEFAULT_MINIMUM
from parecido.embedding import embed
from parecido.model import Model
from parecido.ranking import ENCODER_SHORTLIST
from pipeline.dataset import all_pairs
from pipeline.stage import MODELS, run

CORPORA = ["assin1-ptbr", "assin1-ptpt", "assin2", "everyday"]
_QUERIES = 500


class Retrieval:
    """Find, among all of a split's second sentences, one that people scored 4 or more against the query."""

    def __init__(self, pairs: pd.DataFrame) -> None:
        answers = pairs[pairs["similarity"] >= 4].groupby("first")["second"].agg(set)
        self.answers = answers.sample(min(_QUERIES, len(answers)), random_state=0)
        self.queries = list(self.answers.index)
        self.candidates = sorted(set(pairs["second"]) - set(self.queries))
        self.answers = self.answers[[not found.isdisjoint(self.candidates) for found in self.answers]]
        self.queries = list(self.answers.index)

    def right(self, firsts: Any) -> float:
        return round(
            float(np.mean([self.candidates[at] in found for at, found in zip(firsts, self.answers, strict=True)])), 3
        )

    def by_weights(self, model: Model, trials: list[tuple[float, ...]]) -> list[float]:
        lists = model.index(self.candidates).shortlists(self.queries, ENCODER_SHORTLIST)
        return [self.right(each.candidates[(np.array(w) @ each.signals).argmax()] for each in lists) for w in trials]

    def by_mix(self, encoder: Model) -> float:
        """Encoder cosine plus character TF-IDF fitted on the candidates."""
        tfidf = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True).fit(self.candidates)
        spelling = (tfidf.transform(self.queries) @ tfidf.transform(self.candidates).T).toarray()
        queries, candidates = (embed(encoder, texts).astype(float) for texts in (self.queries, self.candidates))
        return self.right((queries @ candidates.T + spelling).argmax(axis=1))


def duplicates_row(model: Model, pairs: pd.DataFrame) -> dict[str, float]:
    """Among all of a split's sentences, judged on the pairs that have a gold score."""
    texts = sorted({*pairs["first"], *pairs["second"]})
    group = dict(zip(texts, model.duplicates(texts)["group"], strict=True))
    found, gold = pairs["first"].map(group) == pairs["second"].map(group), pairs["similarity"] >= DEFAULT_MINIMUM
    return {
        "grouped": int(found.sum()),
        "precision": round(gold[found].mean(), 3),
        "recall": round(found[gold].mean(), 3),
    }


def main(mode: str = "report") -> None:
    models = {name: parecido.load(MODELS / name) for name in ("fast", "balanced")}
    pairs = all_pairs()
    splits = dict(list(pairs[pairs["split"] == ("train" if mode == "tune" else "test")].groupby("corpus")))
    tasks = {corpus: Retrieval(splits[corpus]) for corpus in CORPORA if corpus in splits}
    if mode == "tune":
        trials: list[tuple[float, ...]] = [(1.0, *rest) for rest in product((0, 0.25, 0.5, 1), (0, 0.25, 0.5, 1, 2))]
        found = {(n, c): task.by_weights(model, trials) for n, model in models.items() for c, task in tasks.items()}
        print(pd.DataFrame(found, trials).to_string())
        print("the mix:", {corpus: task.by_mix(models["balanced"]) for corpus, task in tasks.items()})
        return
    ranked = [
        {
            "corpus": corpus,
            "queries": len(task.queries),
            "candidates": len(task.candidates),
            "encoder_cosine_plus_tfidf": task.by_mix(models["balanced"]),
            **{n: task.right(m.rank(task.queries, task.candidates, 1)["candidate_row"]) for n, m in models.items()},
        }
        for corpus, task in tasks.items()
    ]
    grouped = [{"corpus": c, "model": n, **duplicates_row(m, splits[c])} for c in tasks for n, m in models.items()]
    record("matching", {"right_candidate_first": ranked, "duplicates": grouped})


if __name__ == "__main__":
    run(main)
