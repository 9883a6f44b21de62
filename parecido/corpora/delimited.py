"""Records from CSV, TSV and plain text, however they were saved."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from parecido.corpora.table import Row
from parecido.errors import ParecidoError

_SAMPLE_BYTES = 1 << 20
# In order of preference: prose is full of commas, and seldom holds the others.
_SEPARATORS = "\t;|,"
_ONE_COLUMN = "\x1f"

csv.field_size_limit(1 << 26)


class TextFile:
    def __init__(self, path: Path, source: str) -> None:
        self.path, self.source = path, source
        with path.open("rb") as file:
            sample = file.read(_SAMPLE_BYTES)
        if len(sample) == _SAMPLE_BYTES:
            # End on a whole character: at an even offset, just before a plain byte.
            sample = sample[: next((end for end in range(len(sample) - 2, 0, -2) if sample[end] < 128), 0)]
        encodings = ["utf_8", "utf_16", "cp1252"]
        readings = {
            name
            for match in from_bytes(sample, cp_isolation=encodings, threshold=100)
            for name in match.could_be_from_charset
        }
        self.encoding = next((name for name in encodings if name in readings), "utf_8").replace("utf_8", "utf_8_sig")

    def lines(self) -> Iterator[str]:
        try:
            with self.path.open(encoding=self.encoding, newline="") as file:
                for line in file:
                    if "\0" in line:
                        raise UnicodeError
                    yield line
        except UnicodeError:
            raise ParecidoError(
                f"{self.source} is not text in one of UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
            ) from None


class DelimitedFile:
    def __init__(self, text: TextFile) -> None:
        self.text = text
        head = list(islice(text.lines(), 1000))
        declared = re.fullmatch(r'"?sep=(.)"?\s*', head[0]) if head else None
        self.skipped = 1 if declared else 0
        self.separator = declared[1] if declared else _separator(head)
        self.quoted = self.separator not in ("\t", _ONE_COLUMN) or self._quotes_are_syntax()

    def records(self) -> Iterator[Row]:
        return self._records(self.quoted)

    def _records(self, quoted: bool) -> Iterator[Row]:
        lines = islice(self.text.lines(), self.skipped, None)
        quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        number = self.skipped
        try:
            reader = csv.reader(lines, delimiter=self.separator, quoting=quoting, strict=True)  # type: ignore[arg-type]
            for number, cells in enumerate(reader, self.skipped + 1):
                yield number, cells
        except csv.Error:
            raise ParecidoError(
                f"{self.text.source}, row {number + 1}: a quotation mark is not closed, or text follows the closing "
                'one. Put the whole cell in quotes, and write each quote inside it twice ("").'
            ) from None

    def _quotes_are_syntax(self) -> bool:
        """Tab-separated files are often written with no quoting, so a quote there may be plain text."""
        try:
            swallowed = any(
                "\n" in cell and self.separator in cell for _, cells in self._records(True) for cell in cells
            )
        except ParecidoError:
            return False
        return not swallowed or len({len(cells) for _, cells in self._records(False) if len(cells) > 1}) > 1


def _separator(head: list[str]) -> str:
    def regularity(separator: str, quoting: int) -> float:
        rows = csv.reader(head, delimiter=separator, quoting=quoting)  # type: ignore[arg-type]
        widths = [len(cells) for cells in rows if "".join(cells).strip()]
        start = next((row for row, width in enumerate(widths[:6]) if width > 1), len(widths))
        body = widths[start:]
        # Rows above the first split one may be a title, but weigh a little against this separator.
        return max(Counter(body).values()) / (len(body) + start / 4) if body else 0.0

    scores = {separator: regularity(separator, csv.QUOTE_MINIMAL) for separator in _SEPARATORS}
    scores["\t"] = max(scores["\t"], regularity("\t", csv.QUOTE_NONE))
    chosen = max(_SEPARATORS, key=scores.__getitem__)
    # Typed prose has a space after its commas; a table's separators mostly don't.
    sample = "".join(head)
    first = next((line for line in head if line.strip()), "")
    prose = (
        chosen in ",;" and chosen not in first and sample.count(chosen) == len(re.findall(f"{chosen} |\\d,\\d", sample))
    )
    return chosen if scores[chosen] >= 0.5 and not prose else _ONE_COLUMN
