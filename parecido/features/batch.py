"""What a feature family is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from parecido.resources import Resources
from parecido.text import tidy, tokens

if TYPE_CHECKING:
    from parecido.resources.lexicon import Sentences
    from parecido.resources.parsing import Parse

Columns = dict[str, np.ndarray]
SIDES = ("first", "second")
# Columns with this in their name are coordinates of an encoder's state, with no meaning one by one.
LATENT = "_state_"


class Batch:
    """Pairs as positions among their distinct sentences, each of which is analysed once."""

    def __init__(self, pairs: Iterable[Sequence[str]], resources: Resources) -> None:
        positions: dict[str, int] = {}
        ends = [positions.setdefault(text, len(positions)) for pair in pairs for text in pair]
        self.texts = [tidy(text) for text in positions]
        self.ends = np.array(ends, np.intp).reshape(-1, 2).T
        self.first, self.second = self.ends
        self.resources = resources

    @cached_property
    def tokens(self) -> list[list[str]]:
        return [tokens(text) for text in self.texts]

    @cached_property
    def parses(self) -> list[Parse]:
        return self.resources.parser.parse(self.texts)

    @cached_property
    def lemmas(self) -> list[list[str]]:
        return [tokens(" ".join(parse.lemmas)) for parse in self.parses]

    @cached_property
    def sentences(self) -> Sentences:
        return self.resources.lexicon.analyse(self.texts)


@dataclass(frozen=True)
class Family:
    """`columns` maps a regular expression over column names to plain words, which may use its groups.

    A column that depends on the order of the texts comes as a twin, `<name>_first` and `<name>_second`.
    """

    compute: Callable[[Batch], Columns]
    columns: dict[str, str]
    needs: tuple[str, ...] = ()
    languages: tuple[str, ...] = ("pt", "en")


def both_sides(name: str, values: Iterable[np.ndarray]) -> Columns:
    return {f"{name}_{side}": value for side, value in zip(SIDES, values, strict=True)}


def ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """Zero where there is nothing to divide by."""
    return top / np.maximum(bottom, 1e-9)
