"""Writing a table to a file, whole or not at all, or to standard output."""

import csv
import datetime
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from parecido.corpora.assin import write_assin
from parecido.corpora.table import as_number, as_text
from parecido.errors import ParecidoError
from parecido.files import written_whole
from parecido.text import for_terminal

_EXCEL_ROWS, _EXCEL_CELL = 1_048_576, 32_767


@dataclass
class Output:
    columns: list[str]
    rows: Iterable[Sequence[Any]]
    # As in `Table`.
    types: dict[int, Any] = field(default_factory=dict)
    # For scored pairs: the positions of the id (None to number them), both texts, the score and the label.
    submission: tuple[int | None, int, int, int, int] | None = None


def chunks(rows: Iterable[Any], size: int) -> Iterator[list[Any]]:
    remaining = iter(rows)
    return iter(lambda: list(islice(remaining, size)), [])


def distinct_names(names: Sequence[str]) -> list[str]:
    """Number repeated names, for formats that key cells by name."""
    found: list[str] = []
    for name in names:
        options = (name, *(f"{name}_{number}" for number in range(2, len(names) + 2)))
        found.append(
            next(option for option in options if option not in found and (option == name or option not in names))
        )
    return found


def _inert(cell: Any) -> str:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    text = as_text(cell)
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky and as_number(text) is None else text


def _write_records(file: TextIO, output: Output, separator: str, shown: Callable[[Any], str]) -> None:
    # With "\r\n" as its line end the writer quotes both characters; the rows then end in "\n".
    class Lines:
        def write(self, line: str) -> None:
            file.write(line[:-2] + "\n")

    writer = csv.writer(Lines(), delimiter=separator)
    rows = iter(output.rows)
    first = list(islice(rows, 1))
    for part in ([output.columns, *first], rows):
        writer.writerows(map(shown, row) for row in part)


def _write_delimited(path: Path, output: Output) -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        _write_records(file, output, "," if path.suffix.lower() == ".csv" else "\t", _inert)


def _write_json_lines(path: Path, output: Output) -> None:
    names = distinct_names(output.columns)
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for row in output.rows:
            cells = (None if cell != cell else cell for cell in row)
            file.write(json.dumps(dict(zip(names, cells, strict=True)), ensure_ascii=False, default=str) + "\n")


def _write_parquet(path: Path, output: Output) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    plain = {int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    types = {position: plain.get(kind, kind) for position, kind in output.types.items()}
    names = distinct_names(output.columns)
    schema = pa.schema([(name, types.get(position, pa.string())) for position, name in enumerate(names)])

    def array(position: int, cells: Sequence[Any]) -> Any:
        if position not in types:
            return [None if cell is None else as_text(cell).encode(errors="backslashreplace") for cell in cells]
        return [None if cell == "" else cell for cell in cells] if output.types[position] in plain else cells

    with parquet.ParquetWriter(path, schema) as writer:
        for rows in chunks(output.rows, 16_384):
            columns = [array(position, cells) for position, cells in enumerate(zip(*rows, strict=True))]
            writer.write_batch(pa.record_batch(columns, schema=schema))


def _write_workbook(path: Path, output: Output) -> None:
    from xlsxwriter import Workbook

    with Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "remove_timezone": True}) as book:
        sheet = book.add_worksheet()
        styles = {datetime.date: "yyyy-mm-dd", datetime.datetime: "yyyy-mm-dd hh:mm:ss", datetime.time: "hh:mm:ss"}
        formats = {kind: book.add_format({"num_format": style}) for kind, style in styles.items()}
        for column, name in enumerate(output.columns):
            sheet.write_string(0, column, name)
        for number, row in enumerate(output.rows, 1):
            for column, cell in enumerate(row):
                text = as_text(cell)
                if number >= _EXCEL_ROWS or len(text) > _EXCEL_CELL:
                    raise ParecidoError(
                        f"Row {number + 1} is more than Excel can hold. Write .csv or .parquet instead."
                    )
                if type(cell) in formats:
                    sheet.write_datetime(number, column, cell, formats[type(cell)])
                # Excel keeps 15 digits of a number, so longer ones go in as text.
                elif isinstance(cell, (bool, int, float)) and abs(cell) < 1e15:
                    sheet.write(number, column, cell)
                elif text:
                    sheet.write_string(number, column, text.encode(errors="backslashreplace").decode())


def _write_submission(path: Path, output: Output) -> None:
    if output.submission is None:
        raise ParecidoError("ASSIN XML holds only scored pairs. Write .csv, .xlsx or another format.")
    name, *others = output.submission
    pairs = (
        (str(number) if name is None else as_text(row[name]), *(as_text(row[position]) for position in others))
        for number, row in enumerate(output.rows, 1)
    )
    write_assin(path, pairs)


WRITERS: dict[str, Callable[[Path, Output], None]] = {
    ".csv": _write_delimited,
    ".tsv": _write_delimited,
    ".jsonl": _write_json_lines,
    ".parquet": _write_parquet,
    ".xlsx": _write_workbook,
    ".xml": _write_submission,
}


def check_target(target: Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse a bad output path before any work is done."""
    if target is None:
        return
    if target.suffix.lower() not in WRITERS or target.is_dir():
        raise ParecidoError(f"Can't write {target}. Give a file name that ends in one of {', '.join(WRITERS)}.")
    for source in ("/dev/stdin" if source == "-" else source for source in inputs if source):
        if target.exists() and Path(source).exists() and target.samefile(source):
            raise ParecidoError(f"{target} is an input, and would be replaced. Give another name to -o.")


def write_table(target: Path | None, output: Output) -> None:
    """The target's suffix picks the format. Without a target, CSV goes to standard output."""
    if target is None:
        shown = (lambda cell: for_terminal(as_text(cell))) if sys.stdout.isatty() else as_text
        _write_records(sys.stdout, output, ",", shown)
        return
    with written_whole(target) as partial:
        WRITERS[target.suffix.lower()](partial, output)
