"""Simple systems to measure the models against."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from parecido.corpora.pairs import ENTAILING
from pipeline.dataset import Dataset, load_dataset
from pipeline.results import result
from pipeline.stage import RESULTS, params, run, write_parquet

_COSINES = {"encoder_cosine": "encoder-cosine", "large_encoder_cosine": "large-encoder-cosine"}
_OVERLAP = ["token_1gram_contained_first", "token_1gram_contained_second"]


def _on_the_scale(data: Dataset, known: np.ndarray, unknown: np.ndarray, name: str, training: str) -> pd.DataFrame:
    """A cosine, taken to the 1 to 5 scale by a line fitted on the training pairs."""
    predicted = np.polyval(np.polyfit(known.astype(float), data.scores, 1), unknown)
    return result(data.tests, predicted, experiment=f"baseline-{name}-{training}", training=training, features=1)


def encoder_baselines(data: Dataset, training: str) -> Iterator[pd.DataFrame]:
    for column, name in _COSINES.items():
        if column in data.test_features.names:
            known, unknown = (part.take([column])[:, 0] for part in (data.training_features, data.test_features))
            yield _on_the_scale(data, known, unknown, name, training)


def character_baseline(data: Dataset, training: str) -> pd.DataFrame:
    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True)
    vectoriser.fit(sorted({*data.training["first"], *data.training["second"]}))
    known, unknown = (
        vectoriser.transform(part["first"]).multiply(vectoriser.transform(part["second"])).sum(axis=1).A1
        for part in (data.training, data.tests)
    )
    return _on_the_scale(data, known, unknown, "character-tfidf", training)


def entailment_baselines(data: Dataset, training: str) -> Iterator[pd.DataFrame]:
    """The task's two baselines, each fitted on the test corpus's own training pairs."""
    for corpus, own in data.training[data.training["entailment"] != ""].groupby("corpus"):
        tests = data.tests[data.tests["corpus"] == corpus]
        if tests.empty or own["entailment"].nunique() < 2:
            continue
        majority, rate = own["entailment"].mode()[0], own["entailment"].isin(ENTAILING).mean()
        yield result(
            tests, np.nan, majority, rate, experiment=f"baseline-majority-{training}", training=training, features=0
        )
        known, unknown = (
            data.training_features.take(_OVERLAP)[own.index],
            data.test_features.take(_OVERLAP)[tests.index],
        )
        overlap = LogisticRegression(class_weight="balanced").fit(known.astype(float), own["entailment"])
        name = f"baseline-word-overlap-{training}"
        yield result(tests, entailment=overlap.predict(unknown), experiment=name, training=training, features=2)


def main() -> None:
    results = []
    for training in params()["baselines"]["training"]:
        data = load_dataset(training, ["containment", *(["contextual"] if params()["encoders"] else [])])
        results += [character_baseline(data, training), *encoder_baselines(data, training)]
        results += entailment_baselines(data, training)
    write_parquet(pd.concat(results), RESULTS / "baselines.parquet")


if __name__ == "__main__":
    run(main)
