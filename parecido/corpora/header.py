"""Where a table starts in a grid of cells, and whether its first row names the columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import median
from typing import Any

from parecido.corpora.table import Row, Table, as_number, as_text, column_key
from parecido.errors import ParecidoError

_USUAL_NAME = re.compile(
    r"(primeir[ao]|segund[ao]|first|second|pair|par)?"
    r"(id|t|h|s|q|frases?|textos?|texts?|sentencas?|sentences?|perguntas?|questions?|questao|respostas?|answers?"
    r"|premissa|premise|hipotese|hypothesis|titulos?|titles?|descricao|description|produtos?|products?|nome|name"
    r"|consultas?|query|queries|candidat[eo]s?|mensagem|message|original|parafrase|coluna|column|col|left|right"
    r"|similaridade|similarity|nota|score|label|rotulo|codigo|sku|categoria|assunto|first|second|a|b)(\d*|a|b)"
)


def table_from_grid(
    source: str, records: Callable[[], Iterator[Row]], header: bool | None, expected: Sequence[str]
) -> Table:
    """Skip blank rows and titles, and name the columns. `expected` are names the user asked for."""

    def filled() -> Iterator[Row]:
        return (row for row in records() if any(as_text(cell).strip() for cell in row[1]))

    head = list(islice(filled(), 200))
    if not head:
        raise ParecidoError(f"{source} is empty. Give a file with at least one row.")
    counts = [sum(bool(as_text(cell).strip()) for cell in cells) for _, cells in head]
    width = round(median(len(cells) for _, cells in head[len(head) // 2 :]))
    # A title fills fewer cells than the rows under it.
    start = next(row for row, count in enumerate(counts) if count > max(counts[: row + 6]) / 2)
    named = _names_columns(source, head[start], head[start + 1 :], expected) if header is None else header
    if named:
        first_row = head[start][0] + 1
        columns = [as_text(cell) for cell in head[start][1]]
        while not columns[-1].strip() and not any(any(cells[len(columns) - 1 :]) for _, cells in head):
            columns.pop()
    else:
        first_row = next((number for number, cells in head if len(cells) >= min(width, 2)), 0)
        columns = [f"column_{number + 1}" for number in range(width)]

    def rows() -> Iterator[Row]:
        for number, cells in filled():
            if number < first_row:
                continue
            if len(cells) != len(columns):
                if any(as_text(cell).strip() for cell in cells[len(columns) :]):
                    raise ParecidoError(
                        f"{source}, row {number}: {len(cells)} cells where the table has {len(columns)} columns. "
                        "Put quotes around any text that holds the separator."
                    )
                cells = (cells + [""] * len(columns))[: len(columns)]
            yield number, cells

    return Table(source, columns, rows)


def _names_columns(source: str, first: Row, body: list[Row], expected: Sequence[str]) -> bool:
    cells = {position: as_text(cell).strip() for position, cell in enumerate(first[1]) if as_text(cell).strip()}
    keys = {column_key(cell) for cell in cells.values()}
    if any(column_key(name) in keys for name in expected if not re.fullmatch(r"(column_)?\d+", name)):
        return True

    def below(position: int) -> list[Any]:
        return [row[position] for _, row in body if position < len(row) and as_text(row[position]).strip()]

    numeric = [p for p in cells if below(p) and all(as_number(cell) is not None for cell in below(p))]
    if numeric and all(as_number(cells[position]) is not None for position in numeric):
        return False
    longest = max(len(cell.split()) for cell in cells.values())
    usual = sum(bool(_USUAL_NAME.fullmatch(key)) for key in keys)
    if (numeric and longest <= 6) or (usual and longest <= 4):
        return True
    typical = max((median(len(as_text(cell).split()) for cell in below(p)) for p in cells if below(p)), default=0)
    if typical >= 3 and all(re.fullmatch(r"[a-z]+|\w*[_\d]\w*", cell) for cell in cells.values()):
        return True
    if longest <= 3 and typical >= longest + 2 and not any(cell[-1] in ".!?" for cell in cells.values()):
        raise ParecidoError(
            f"{source}, row {first[0]}: {', '.join(map(repr, cells.values()))} could be column names or texts. "
            "Say which with --header or --no-header."
        )
    return False
