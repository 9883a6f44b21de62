"""A file with one column of texts, as `rank` and `duplicates` read it."""

from parecido.corpora.pairs import text_columns
from parecido.corpora.reading import read_table


class TextTable:
    def __init__(self, file: str, column: str | None, header: bool | None, option: str) -> None:
        names = [column] if column else []
        self.table = read_table(file, header=header, expected=names, lines=True)
        (self.position,) = text_columns(self.table, 1, names, f"{option} NAME")
        self.rows = list(self.table.rows())
        self.texts = [self.table.text(row, self.position) for row in self.rows]
        self.others = [position for position in range(len(self.table.columns)) if position != self.position]
