"""A table on its way in or out, and the reading of its cells."""

import json
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from parecido.errors import ParecidoError
from parecido.text import MAX_CHARACTERS, unaccented

# A row's number as an editor or a spreadsheet shows it, and its cells.
Row = tuple[int, list[Any]]

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")


@dataclass
class Table:
    """`rows()` reads the file afresh, so a table of any length can be walked more than once."""

    source: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    # Per column, where the file has types: a Python or an Arrow type. Other columns are text.
    types: dict[int, Any] = field(default_factory=dict)
    unit: str = "row"

    def where(self, row: Row) -> str:
        return f"{self.source}, {self.unit} {(row[1][0] or row[0]) if self.unit == 'pair' else row[0]}"

    def find(self, names: Sequence[str]) -> int | None:
        """The first of `names` that is a column, whatever its case, accents and separators."""
        keys = [column_key(column) for column in self.columns]
        for name in names:
            if self.columns.count(name) == 1:
                return self.columns.index(name)
            if keys.count(column_key(name)) > 1:
                raise ParecidoError(f"{self.source} has several columns named {name!r}. Rename all but one.")
            if column_key(name) in keys:
                return keys.index(column_key(name))
        return None

    def position(self, name: str) -> int:
        """A column given by its name, or by its number counted from 1."""
        found = self.find([name])
        if found is not None:
            return found
        if name.isdecimal() and 1 <= int(name) <= len(self.columns):
            return int(name) - 1
        raise ParecidoError(f"{self.source} has no column {name!r}. Choose among {self.listing()}.")

    def listing(self, positions: Sequence[int] | None = None) -> str:
        chosen = range(len(self.columns)) if positions is None else positions
        return ", ".join(repr(self.columns[position]) for position in chosen) or "none"

    def text(self, row: Row, position: int) -> str:
        return checked_text(row[1][position], self.where(row))


def column_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", unaccented(name).lower())


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, (dict, list)):
        return json.dumps(cell, ensure_ascii=False, default=str)
    missing = cell is None or (isinstance(cell, float) and math.isnan(cell)) or type(cell).__name__ == "NAType"
    return "" if missing else str(cell)


def as_number(cell: Any) -> float | None:
    """The cell's value, with a decimal point or comma, or None if it is not a number."""
    text = as_text(cell).strip()
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def checked_text(cell: Any, where: str) -> str:
    text = as_text(cell)
    if len(text) > MAX_CHARACTERS:
        raise ParecidoError(
            f"{where}: a text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Shorten or split it."
        )
    return text
