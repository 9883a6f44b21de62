"""A table of features, and its order-free view."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from parecido.errors import ParecidoError

_ORDER_FREE = {"first": "lower", "second": "higher"}


class Features(NamedTuple):
    names: list[str]
    values: np.ndarray

    def take(self, columns: Sequence[str]) -> np.ndarray:
        """`x_lower` and `x_higher` are the smaller and the larger of `x_first` and `x_second`."""
        one, other, higher = _sources(tuple(self.names), tuple(columns))
        a, b = self.values.take(one, axis=1), self.values.take(other, axis=1)
        return np.where(higher, np.maximum(a, b), np.minimum(a, b))

    def rows(self, rows: np.ndarray | slice) -> "Features":
        return Features(self.names, self.values[rows])


def order_free(names: Sequence[str]) -> list[str]:
    """Columns that stay the same when the texts are swapped, which makes similarity symmetric."""
    parts = (name.rpartition("_") for name in names)
    return [stem + gap + _ORDER_FREE.get(end, end) for stem, gap, end in parts]


@lru_cache(maxsize=16)
def _sources(names: tuple[str, ...], columns: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    place = {name: position for position, name in enumerate(names)}
    found = []
    for column in columns:
        stem, _, end = column.rpartition("_")
        twins = (f"{stem}_first", f"{stem}_second") if end in _ORDER_FREE.values() else (column, column)
        if twins[0] not in place:
            raise ParecidoError(f"There is no feature {column!r}. Choose among: {', '.join(order_free(names))}.")
        found.append((place[twins[0]], place[twins[1]], end == "higher"))
    one, other, higher = map(np.array, zip(*found, strict=True))
    return one, other, higher
