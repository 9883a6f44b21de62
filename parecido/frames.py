"""pandas in and out of the Python calls."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from parecido.corpora.pairs import text_columns
from parecido.corpora.table import Table, checked_text
from parecido.errors import ParecidoError


def texts_of_pairs(pairs: Any, columns: Sequence[str] | None = None) -> tuple[pd.DataFrame, list[tuple[str, str]]]:
    """The pairs as a DataFrame, and their checked texts."""
    if isinstance(pairs, pd.DataFrame):
        frame = pairs
        head = list(enumerate(frame.head(200).to_numpy(object).tolist()))
        table = Table("The DataFrame", [str(name) for name in frame.columns], lambda: iter(head))
        if columns is not None and (isinstance(columns, str) or len(columns) != 2):
            raise ParecidoError("`columns` takes the names of two columns.")
        names = [str(name) for name in columns] if columns is not None else None
        positions = text_columns(table, 2, names, "columns=[A, B]")
    else:
        rows = list(pairs)
        if any(isinstance(row, (str, dict)) or not hasattr(row, "__len__") or len(row) != 2 for row in rows):
            raise ParecidoError("Give a list of (first, second) pairs, or a DataFrame.")
        frame, positions = pd.DataFrame([tuple(row) for row in rows], columns=["first", "second"]), [0, 1]
    cells = zip(frame.index, *(frame.iloc[:, position].tolist() for position in positions), strict=True)
    return frame, [(checked_text(a, f"row {row}"), checked_text(b, f"row {row}")) for row, a, b in cells]


def ranking_frame(
    queries: Sequence[str], candidates: Sequence[str], answers: Iterable[Sequence[tuple[int, float]]]
) -> pd.DataFrame:
    rows: list[tuple[Any, ...]] = []
    for position, (query, found) in enumerate(zip(queries, answers, strict=True)):
        rows += [(query, rank, candidates[at], score, position, at) for rank, (at, score) in enumerate(found, 1)]
        if not found:
            rows.append((query, None, None, None, position, None))
    frame = pd.DataFrame(rows, columns=["query", "rank", "candidate", "similarity", "query_row", "candidate_row"])
    return frame.astype({"rank": "Int64", "candidate_row": "Int64", "similarity": float})
