"""Compute one family's features for every pair in a language that it supports."""

import pandas as pd

from parecido.features import compute, family
from parecido.features.batch import Batch
from parecido.resources import Resources
from pipeline.stage import KEY, PAIRS, RESOURCES, feature_table, read_parquet, run, write_parquet


def main(name: str) -> None:
    tables = []
    for language, pairs in read_parquet(PAIRS).groupby("language"):
        if language in family(name).languages:
            batch = Batch(zip(pairs["first"], pairs["second"], strict=True), Resources(RESOURCES, str(language)))
            columns, values = compute([name], batch)
            tables.append(pairs[KEY].join(pd.DataFrame(values, index=pairs.index, columns=columns)))
    write_parquet(pd.concat(tables).sort_index(), feature_table(name))


if __name__ == "__main__":
    run(main)
