"""Pairs with their features, and the settings that parameters name."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from parecido.learning.columns import Features
from parecido.learning.fitting import Recipe
from parecido.learning.folds import MAX_LEAK, derived_from, seen_in_training
from pipeline.stage import KEY, PAIRS, feature_table, in_training, params, read_parquet, with_opt_in


@dataclass
class Dataset:
    """A training combination, and the test splits that it may be reported on."""

    training: pd.DataFrame
    training_features: Features
    tests: pd.DataFrame
    test_features: Features
    by_family: dict[str, list[str]]

    @property
    def scores(self) -> np.ndarray:
        return self.training["similarity"].to_numpy()

    def stacked(self) -> tuple[Features, np.ndarray, np.ndarray]:
        """Training then test features in one table, and the rows of each."""
        values = np.vstack([self.training_features.values, self.test_features.values])
        rows = np.arange(len(values))
        return Features(self.test_features.names, values), rows[: len(self.training)], rows[len(self.training) :]


@cache
def all_pairs() -> pd.DataFrame:
    return read_parquet(PAIRS)


def reportable_tests(training: pd.DataFrame) -> pd.DataFrame:
    """The language's test splits, less any that the training pairs overlap too much."""
    pairs = all_pairs()
    tests = pairs[(pairs["split"] == "test") & pairs["language"].isin(training["language"].unique())]
    leaked = pd.Series(seen_in_training(tests, training), tests.index).groupby(tests["corpus"]).transform("mean")
    return tests[leaked < MAX_LEAK]


def load_dataset(training: str, families: Sequence[str], with_derived: bool = False) -> Dataset:
    pairs = all_pairs()
    chosen = pairs[in_training(pairs, training)]
    if with_derived:
        chosen = pd.concat([chosen, pairs.iloc[derived_from(pairs, chosen)]])
    parts = [chosen.reset_index(drop=True), reportable_tests(chosen).reset_index(drop=True)]
    tables = {name: read_parquet(feature_table(name)).set_index(KEY) for name in families}
    by_family = {name: list(table.columns) for name, table in tables.items()}

    def features_of(part: pd.DataFrame) -> Features:
        keys = pd.MultiIndex.from_frame(part[KEY])
        values = [table.loc[keys].to_numpy(np.float32) for table in tables.values()]
        names = [column for columns in by_family.values() for column in columns]
        return Features(names, np.ascontiguousarray(np.hstack([np.empty((len(part), 0), np.float32), *values])))

    return Dataset(parts[0], features_of(parts[0]), parts[1], features_of(parts[1]), by_family)


def learner(section: str, name: str) -> dict[str, Any]:
    return {"learner": name, **params()[section][name]}


def recipe_of(model: str) -> Recipe:
    entry = with_opt_in("models")[model]
    return Recipe(
        families=entry["families"],
        selection=params()["selection"][entry["selection"]],
        regressor=learner("regressors", entry["regressor"]),
        classifier=learner("classifiers", entry["classifier"]),
        classifier_selection=params()["selection"][entry["classifier_selection"]],
        classifier_families=entry.get("classifier_families", []),
        balance=entry.get("balance", 0.0),
        derived_weight=entry.get("derived_weight", 0.0),
        folds=params()["folds"],
        seed=params()["seed"],
    )


def model_dataset(model: str) -> tuple[Recipe, Dataset]:
    recipe = recipe_of(model)
    return recipe, load_dataset(
        with_opt_in("models")[model]["training"], recipe.all_families, recipe.derived_weight > 0
    )
