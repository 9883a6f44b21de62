"""Named features of sentence pairs. Each family is a module with a `FAMILY`."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module

import numpy as np

from parecido.features.batch import Batch, Family

FAMILIES = [
    "lexical",
    "syntactic",
    "semantic",
    "distributional",
    "containment",
    "compositional",
    "alignment",
    "contextual",
    "contextual_large",
    "inference",
]


def family(name: str) -> Family:
    found: Family = import_module(f"parecido.features.{name}").FAMILY
    return found


def compute(families: Sequence[str], batch: Batch) -> tuple[list[str], np.ndarray]:
    """The families' column names, and their values with a row per pair."""
    columns = {name: values for each in families for name, values in family(each).compute(batch).items()}
    # Rounding hides the last-digit noise that differs between batches and could flip a tree's branch.
    return list(columns), np.round(np.array(list(columns.values()), np.float32).T, 4)
