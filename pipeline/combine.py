"""Join the corpora into one table of pairs, and add the pairs derived from training text."""

from collections import defaultdict

import pandas as pd

from parecido.corpora.derived import derive_pairs
from parecido.learning.folds import DERIVED
from parecido.resources.knowledge import read_triples
from pipeline.stage import CORPORA, PAIRS, TRIPLES, in_training, params, read_parquet, run, write_parquet

# Antonyms with fewer sources are often wrong.
_ANTONYM_SOURCES = 3


def main() -> None:
    pairs = pd.concat([read_parquet(CORPORA / f"{name}.parquet") for name in params()["corpora"]], ignore_index=True)
    antonyms = defaultdict(list)
    for first, kind, second, _ in read_triples(TRIPLES, _ANTONYM_SOURCES):
        if kind == "antonym" and first.isalpha() and second.isalpha():
            antonyms[first].append(second)
            antonyms[second].append(first)
    settings = params()["derive"]
    derived = derive_pairs(
        pairs[in_training(pairs, settings["training"])], antonyms, settings["rules"], settings["seed"]
    )
    pairs = pd.concat([pairs, derived.assign(corpus=DERIVED, split="train", language="pt")], ignore_index=True)
    write_parquet(pairs.fillna({"source_first": "", "source_second": ""}), PAIRS)


if __name__ == "__main__":
    run(main)
