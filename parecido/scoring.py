"""Scoring a table of any length as a stream."""

from collections.abc import Iterator, Sequence
from typing import Any

from parecido.corpora.pairs import ID_NAMES, PREDICTIONS, text_columns
from parecido.corpora.table import Table, as_text
from parecido.corpora.writing import Output, chunks
from parecido.model import Model

_ROWS_AT_ONCE = 8192


class ScoredTable:
    """Checks every row when made, so that bad input is refused before anything is scored or written."""

    def __init__(self, table: Table, columns: Sequence[str] | None) -> None:
        self.table = table
        self.texts = text_columns(table, 2, columns, "--columns A B")
        self.total = self.empty = 0
        for row in table.rows():
            self.total += 1
            self.empty += not all([table.text(row, position).strip() for position in self.texts])  # noqa: C419 (checks both)

    def output(self, model: Model) -> Output:
        """The table's own columns, then the predictions. Predictions that it already has are replaced."""
        kept = [position for position, name in enumerate(self.table.columns) if name not in PREDICTIONS]
        first, second = self.texts

        def rows() -> Iterator[list[Any]]:
            for part in chunks(self.table.rows(), _ROWS_AT_ONCE):
                found = model.predict([(as_text(cells[first]), as_text(cells[second])) for _, cells in part])
                for (_, cells), *predicted in zip(part, *(values.tolist() for values in found), strict=True):
                    yield [*map(cells.__getitem__, kept), *(x if x == x and x != "" else None for x in predicted)]

        types = {
            place: self.table.types[position] for place, position in enumerate(kept) if position in self.table.types
        }
        name = self.table.find(ID_NAMES)
        return Output(
            [*(self.table.columns[position] for position in kept), *PREDICTIONS],
            rows(),
            types | {len(kept): float, len(kept) + 2: float},
            (
                None if name is None else kept.index(name),
                kept.index(first),
                kept.index(second),
                len(kept),
                len(kept) + 1,
            ),
        )
