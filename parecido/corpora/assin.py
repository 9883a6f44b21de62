"""ASSIN's XML format."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.sax.saxutils import escape, quoteattr

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from parecido.corpora.table import Row, Table
from parecido.errors import ParecidoError

COLUMNS = ["id", "t", "h", "similarity", "entailment"]
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_assin(path: Path, source: str) -> Table:
    rows: list[Row] = []
    try:
        for _, pair in iterparse(str(path)):
            if pair.tag != "pair":
                continue
            name = pair.get("id", "")
            texts = [pair.find(tag) for tag in "th"]
            if None in texts:
                missing = "th"[texts.index(None)]
                raise ParecidoError(
                    f"{source}, pair {name or len(rows) + 1}: there is no <{missing}> sentence. Add it."
                )
            first, second = ("".join(text.itertext()) for text in texts)
            rows.append((len(rows) + 1, [name, first, second, pair.get("similarity", ""), pair.get("entailment", "")]))
            pair.clear()
    except DefusedXmlException:
        raise ParecidoError(f"{source} declares XML entities, which are not allowed. Remove its DOCTYPE.") from None
    except (ParseError, LookupError) as error:
        place = f"after pair {rows[-1][1][0]}" if rows else "before the first pair ends"
        raise ParecidoError(f"{source}: malformed XML {place} ({error}). Mend it there.") from None
    if not rows:
        raise ParecidoError(f"{source} has no <pair> elements. Give a file in ASSIN's format.")
    return Table(source, COLUMNS, lambda: iter(rows), unit="pair")


def write_assin(path: Path, pairs: Iterable[tuple[str, ...]]) -> None:
    """Write (id, first, second, similarity, entailment) tuples as a submission file."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("<?xml version='1.0' encoding='utf-8'?>\n<entailment-corpus>\n")
        for pair in pairs:
            name, first, second, similarity, label = (_NOT_XML.sub("\ufffd", cell) for cell in pair)
            first, second = (escape(text, {"\r": "&#13;"}) for text in (first, second))
            file.write(
                f"    <pair entailment={quoteattr(label.capitalize())} id={quoteattr(name)} "
                f"similarity={quoteattr(similarity)}>\n        <t>{first}</t>\n        <h>{second}</h>\n    </pair>\n"
            )
        file.write("</entailment-corpus>\n")
