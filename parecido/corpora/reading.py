"""Opening a table in any supported format."""

import atexit
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from parecido.corpora.assin import read_assin
from parecido.corpora.delimited import DelimitedFile, TextFile
from parecido.corpora.header import table_from_grid
from parecido.corpora.table import Row, Table
from parecido.errors import ParecidoError


def read_table(
    file: str | Path, *, header: bool | None = None, expected: Sequence[str] = (), lines: bool = False
) -> Table:
    """Open a file, or standard input for "-".

    `header` settles whether the first row names the columns, and `expected` are names that show it does.
    With `lines`, a `.txt` file or plain standard input is one text per line.
    """
    path, source = Path(file), "standard input" if file == "-" else str(file)
    if file != "-" and (path.is_dir() or not path.exists()):
        raise ParecidoError(f"{source} is {'a folder' if path.is_dir() else 'missing'}. Give the path of a file.")
    if not path.is_file() or file == "-":
        path = _spooled(sys.stdin.buffer if file == "-" else path.open("rb"))
    suffix = path.suffix.lower()
    with path.open("rb") as opened:
        start = opened.read(4)
    if start == b"PAR1" or suffix == ".parquet":
        return _read_parquet(path, source)
    if start in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0") or suffix in (".xlsx", ".xls", ".ods"):
        return _read_workbook(path, source, header, expected)
    text = TextFile(path, source)
    opening = "" if suffix in (".csv", ".tsv", ".txt") else next((x.strip() for x in text.lines() if x.strip()), "")
    if suffix == ".xml" or opening.startswith(("<?xml", "<entailment-corpus")):
        return read_assin(path, source)
    if suffix in (".jsonl", ".ndjson", ".json") or opening.startswith('{"'):
        return _read_json_lines(text)
    if lines and not expected and header is None and suffix in (".txt", ""):
        return Table(
            source, ["text"], lambda: ((n, [x.rstrip("\r\n")]) for n, x in enumerate(text.lines(), 1) if x.strip())
        )
    return table_from_grid(source, DelimitedFile(text).records, header, expected)


def _spooled(stream: Any) -> Path:
    with tempfile.NamedTemporaryFile(delete=False, prefix="parecido-") as copy:
        atexit.register(Path(copy.name).unlink)
        shutil.copyfileobj(stream, copy)
    return Path(copy.name)


def _read_parquet(path: Path, source: str) -> Table:
    import pyarrow as pa
    from pyarrow import parquet

    def guarded(read: Callable[[], Any]) -> Any:
        try:
            return read()
        except (pa.ArrowException, OSError) as error:
            raise ParecidoError(f"{source} is not a whole Parquet file ({error}). Export it again.") from None

    def rows() -> Iterator[Row]:
        number = 0
        batches = parquet.ParquetFile(path, pre_buffer=False, buffer_size=1 << 20).iter_batches(4096)
        while (batch := guarded(lambda: next(batches, None))) is not None:
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                number += 1
                yield number, list(cells)

    schema = guarded(lambda: parquet.read_schema(path))
    return Table(source, schema.names, rows, dict(enumerate(schema.types)))


def _read_workbook(path: Path, source: str, header: bool | None, expected: Sequence[str]) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
            sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    except CalamineError as error:
        raise ParecidoError(f"{source} is not a whole workbook ({error}). Save it again as .xlsx.") from None
    filled = {name: sheet for name, sheet in sheets.items() if sheet.height}
    # Beside a sheet with a table, one that holds only a line or a column of notes is passed over.
    filled = {name: sheet for name, sheet in filled.items() if sheet.height > 1 and sheet.width > 1} or filled
    grids = [
        [
            (number, [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in cells])
            for number, cells in enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
        ]
        for sheet in filled.values()
    ]
    if len(grids) > 1:
        raise ParecidoError(
            f"{source} has data in several sheets ({', '.join(filled)}). Save the one to read as a file of its own."
        )
    table = table_from_grid(source, lambda: iter(grids[0] if grids else []), header, expected)
    table.types = _plain_types(cell for _, cells in table.rows() for cell in enumerate(cells) if cell[1] != "")
    return table


def _read_json_lines(text: TextFile) -> Table:
    def records() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(text.lines(), 1):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise ParecidoError(f"{text.source}, row {number}: not a JSON object. Write one {{...}} per line.")
            yield number, record

    positions: dict[str, int] = {}
    types = _plain_types(
        (positions.setdefault(key, len(positions)), cell) for _, record in records() for key, cell in record.items()
    )
    if not positions:
        raise ParecidoError(f"{text.source} is empty. Give a file with at least one row.")
    columns = list(positions)
    return Table(text.source, columns, lambda: ((n, [row.get(key) for key in columns]) for n, row in records()), types)


def _plain_types(cells: Iterable[tuple[int, Any]]) -> dict[int, Any]:
    """The columns that hold only whole numbers, only numbers, or only true and false."""
    seen: dict[int, set[type]] = {}
    for position, cell in cells:
        if cell is not None:
            seen.setdefault(position, set()).add(str if type(cell) is int and abs(cell) > 2**53 else type(cell))
    return {
        position: float if float in kinds else next(iter(kinds))
        for position, kinds in seen.items()
        if kinds <= {int, float} or kinds == {bool}
    }
