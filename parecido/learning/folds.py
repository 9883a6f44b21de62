"""Splits of pairs that share no sentence, and the guard against testing on training pairs."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from parecido.errors import ParecidoError
from parecido.text import tidy, tokens

MAX_LEAK = 0.05
DERIVED = "derived"


class Fold(NamedTuple):
    training: np.ndarray
    held_out: np.ndarray


def sentence_keys(texts: Iterable[str]) -> list[str]:
    """Sentences that differ only in case, spacing or punctuation are the same sentence."""
    return [" ".join(tokens(tidy(text))) for text in texts]


def sentence_groups(pairs: pd.DataFrame) -> np.ndarray:
    """A number per pair, the same for pairs linked through shared sentences."""
    codes, distinct = pd.factorize(pd.Series(sentence_keys([*pairs["first"], *pairs["second"]])))
    first, second = codes.reshape(2, -1)
    links = coo_array((np.ones(len(first)), (first, second)), shape=(len(distinct),) * 2)
    groups: np.ndarray = connected_components(links, directed=False)[1][first]
    return groups


def make_folds(pairs: pd.DataFrame, count: int, seed: int) -> list[Fold]:
    """Derived pairs are never held out, and train only in folds that train on their source sentences."""
    real = np.flatnonzero(pairs["corpus"] != DERIVED)
    groups = sentence_groups(pairs.iloc[real])
    sizes = np.bincount(groups)
    if len(sizes) < count:
        raise ParecidoError(
            f"The pairs form {len(sizes)} groups that share no sentence, and {count} folds need {count}. "
            "Add pairs with other sentences."
        )
    fold_of, loads = np.empty(len(sizes), int), [0] * count
    for group in np.lexsort((np.random.default_rng(seed).random(len(sizes)), -sizes)):
        fold_of[group] = lightest = loads.index(min(loads))
        loads[lightest] += sizes[group]
    folds = []
    for number in range(count):
        held = fold_of[groups] == number
        folds.append(Fold(np.union1d(real[~held], derived_from(pairs, pairs.iloc[real[~held]])), real[held]))
    return folds


def derived_from(pairs: pd.DataFrame, sources: pd.DataFrame) -> np.ndarray:
    """The positions of the derived pairs that were made from the sentences of `sources` alone."""
    if "source_first" not in pairs:
        return np.array([], int)
    known = {*sources["first"], *sources["second"]}
    ends = zip(pairs["source_first"].tolist(), pairs["source_second"].tolist(), strict=True)
    return np.flatnonzero([first in known and second in known for first, second in ends])


def hold_out(pairs: pd.DataFrame, share: float, seed: int) -> np.ndarray:
    """Marks whole groups, up to `share` of the pairs."""
    groups = sentence_groups(pairs)
    sizes, room, chosen = np.bincount(groups), round(share * len(pairs)), []
    for group in np.random.default_rng(seed).permutation(len(sizes)):
        if sizes[group] <= room:
            chosen.append(group)
            room -= sizes[group]
    return np.isin(groups, chosen)


def _pair_keys(pairs: pd.DataFrame) -> list[frozenset[str]]:
    return list(map(frozenset, zip(sentence_keys(pairs["first"]), sentence_keys(pairs["second"]), strict=True)))


def seen_in_training(test: pd.DataFrame, training: pd.DataFrame) -> np.ndarray:
    """Marks the test pairs that are training pairs, in either order."""
    known = set(_pair_keys(training))
    return np.array([pair in known for pair in _pair_keys(test)], bool)


def shares_a_sentence(test: pd.DataFrame, training: pd.DataFrame) -> np.ndarray:
    known = set().union(*_pair_keys(training))
    return np.array([not known.isdisjoint(pair) for pair in _pair_keys(test)], bool)
