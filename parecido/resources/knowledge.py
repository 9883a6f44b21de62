"""The PT-LKB triples, reduced to four kinds of relation between lemmas."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from parecido.files import read_json, write_json

KINDS = ["synonym", "antonym", "hypernym", "other"]
_KIND_BY_PREFIX = {"SINONIMO": "synonym", "ANTONIMO": "antonym", "HIPERONIMO": "hypernym"}
_LINE = re.compile(r"^(\S+) ([A-Z]+)[A-Z_]* (\S+)\t(\d+)\r?$", re.MULTILINE)


class Triple(NamedTuple):
    """In a hypernym triple, `first` is the general word."""

    first: str
    kind: str
    second: str
    sources: int


def read_triples(path: Path, min_sources: int) -> list[Triple]:
    """The relations between single words that at least `min_sources` lexical resources agree on."""
    return [
        Triple(first.lower(), _KIND_BY_PREFIX.get(relation, "other"), second.lower(), int(sources))
        for first, relation, second, sources in _LINE.findall(path.read_text(encoding="utf-8"))
        if int(sources) >= min_sources and first != second
    ]


class KnowledgeBase:
    def __init__(self, folder: Path) -> None:
        # For each lemma, its related lemmas and the relation's place in KINDS.
        self.related: dict[str, dict[str, int]] = read_json(folder / "relations.json")

    @staticmethod
    def save(triples: list[Triple], folder: Path) -> None:
        related: dict[str, dict[str, int]] = defaultdict(dict)
        for triple in sorted(triples, key=lambda triple: triple.sources):
            related[triple.first][triple.second] = related[triple.second][triple.first] = KINDS.index(triple.kind)
        write_json(folder / "relations.json", related)
