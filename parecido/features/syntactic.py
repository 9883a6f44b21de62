"""Differences in how often each part of speech occurs."""

import numpy as np

from parecido.features.batch import Batch, Columns, Family
from parecido.resources.parsing import TAGS


def compute(batch: Batch) -> Columns:
    counts = np.array([[parse.tags.count(tag) for tag in TAGS] for parse in batch.parses])
    gaps = np.abs(counts[batch.first] - counts[batch.second])
    return {f"tag_{tag}_difference": gap for tag, gap in zip(TAGS, gaps.T, strict=True)}


FAMILY = Family(compute, {r"tag_(\w+)_difference": r"difference in the count of the \1 tag"}, needs=("spacy",))
