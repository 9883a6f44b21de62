from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import parecido
from parecido.commands.console import progress
from parecido.commands.text_table import TextTable
from parecido.corpora.writing import Output, check_target, write_table
from parecido.errors import ParecidoError
from parecido.model import Model
from parecido.ranking import Index

_COLUMNS = ["query", "rank", "candidate", "similarity", "query_row", "candidate_row"]


def _index(model: Model, texts: list[str], path: Path | None) -> Index:
    if path and path.exists() and (stored := model.load_index(path)).texts == texts:
        return stored
    index = model.index(texts)
    if path:
        index.save(path)
    return index


def run(arguments: Namespace) -> None:
    target = Path(arguments.output) if arguments.output else None
    check_target(target, [arguments.queries, arguments.candidates, arguments.index])
    if arguments.queries == arguments.candidates == "-":
        raise ParecidoError("Standard input can give the queries or the candidates. Give the other as a file.")
    queries = TextTable(arguments.queries, arguments.query_column, arguments.header, "--query-column")
    candidates = TextTable(arguments.candidates, arguments.candidate_column, arguments.header, "--candidate-column")
    index = _index(parecido.load(arguments.model), candidates.texts, arguments.index)

    columns, types = list(_COLUMNS), dict[int, Any]({1: int, 3: float, 4: int, 5: int})
    names = _COLUMNS + [side.table.columns[position] for side in (queries, candidates) for position in side.others]
    for prefix, side in (("query", queries), ("candidate", candidates)):
        for position in side.others:
            if position in side.table.types:
                types[len(columns)] = side.table.types[position]
            name = side.table.columns[position]
            columns.append(f"{prefix}_{name}" if names.count(name) > 1 else name)

    def rows() -> Iterator[list[Any]]:
        answers = progress(index.search(queries.texts, arguments.top, arguments.minimum), len(queries.texts), "queries")
        for query, (row, cells), found in zip(queries.texts, queries.rows, answers, strict=True):
            own = [cells[position] for position in queries.others]
            for rank, (at, similarity) in enumerate(found, 1):
                other_row, other_cells = candidates.rows[at]
                theirs = [other_cells[position] for position in candidates.others]
                yield [query, rank, candidates.texts[at], similarity, row, other_row, *own, *theirs]
            if not found:
                yield [query, None, None, None, row, None, *own, *[None] * len(candidates.others)]

    write_table(target, Output(columns, rows(), types))
