"""Finding the texts and the labels in a table."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from parecido.corpora.table import Row, Table, as_number, as_text, column_key
from parecido.errors import ParecidoError

if TYPE_CHECKING:
    import pandas as pd

PREDICTIONS = ["predicted_similarity", "predicted_entailment", "entailment_probability"]
ENTAILING = ("entailment", "paraphrase")

ID_NAMES = ["id", "pair_id"]
SCORE_NAMES = ["similarity", "similaridade", "relatedness_score", "score", "nota", "semelhanca", "gold"]
LABEL_NAMES = ["entailment", "entailment_judgment", "inferencia", "implicacao", "label", "rotulo", "duplicate"]
YES_NO = {"yes": 1, "sim": 1, "true": 1, "verdadeiro": 1, "no": 0, "nao": 0, "false": 0, "falso": 0}
_LABELS = {
    **{label: label for label in ("none", "neutral", "contradiction", *ENTAILING)},
    **{answer: "entailment" if yes else "none" for answer, yes in {**YES_NO, "1": 1, "0": 0}.items()},
}
_PAIR_NAMES = [
    ("t", "h"),
    ("first", "second"),
    ("sentence_a", "sentence_b"),
    ("premise", "hypothesis"),
    ("premissa", "hipotese"),
]


def text_columns(table: Table, count: int, names: Sequence[str] | None, option: str) -> list[int]:
    """The positions of `count` text columns: those named, or else the only ones that hold prose."""
    if names:
        return [table.position(name) for name in names]
    for usual in _PAIR_NAMES if count == 2 else []:
        found = [position for name in usual if (position := table.find([name])) is not None]
        if len(found) == 2:
            return found
    reserved = {column_key(name) for name in (*ID_NAMES, *SCORE_NAMES, *LABEL_NAMES, *PREDICTIONS)}
    free = [position for position, name in enumerate(table.columns) if column_key(name) not in reserved]
    head = [cells for _, cells in islice(table.rows(), 200)]
    texts = {p: [cell for cells in head if (cell := as_text(cells[p]).strip())] for p in free}
    worded = [p for p in free if any(any(map(str.isalpha, cell)) for cell in texts[p])]
    prose = [p for p in worded if 2 * sum(" " in cell for cell in texts[p]) >= len(texts[p])]
    for candidates in (worded, prose, free):
        if len(candidates) == count:
            # Names such as frase1 and frase2 say which text comes first, wherever their columns stand.
            keys = {position: column_key(table.columns[position]) for position in candidates}
            numbered = len({key[:-1] for key in keys.values()}) == 1 and all(
                key[-1:] in "012ab" for key in keys.values()
            )
            return sorted(candidates, key=keys.__getitem__) if numbered else candidates
    if len(table.columns) < count:
        raise ParecidoError(
            f"{table.source} has one column, and pairs need two. Separate the texts with a comma, semicolon or tab."
        )
    raise ParecidoError(
        f"{table.source}: can't tell which {'two columns hold' if count == 2 else 'column holds'} the texts. "
        f"Found {table.listing()}. Choose with {option}."
    )


def read_score(table: Table, row: Row, position: int, scale: tuple[float, float] | None) -> float:
    cell = as_text(row[1][position]).strip()
    score = YES_NO.get(column_key(cell), as_number(cell))
    if score is None:
        raise ParecidoError(f"{table.where(row)}: the score {cell!r} is not a number. Fill it in or remove the pair.")
    if scale and not scale[0] <= score <= scale[1]:
        raise ParecidoError(
            f"{table.where(row)}: the score {cell} is outside {scale[0]:g} to {scale[1]:g}. "
            "Correct it, or give the right scale."
        )
    return float(score)


def read_label(table: Table, row: Row, position: int) -> str:
    """The entailment label in lower case, or "" for an empty cell."""
    cell = as_text(row[1][position]).strip()
    if cell and column_key(cell) not in _LABELS:
        raise ParecidoError(
            f"{table.where(row)}: {cell!r} is not an entailment label. "
            "Use none, entailment, paraphrase, neutral, contradiction, yes or no."
        )
    return _LABELS.get(column_key(cell), "")


def read_ids(table: Table) -> list[str]:
    """Each row's id, or its place in the table if there is no id column."""
    position = table.find(ID_NAMES)
    ids: dict[str, None] = {}
    for place, row in enumerate(table.rows(), 1):
        name = str(place) if position is None else as_text(row[1][position]).strip()
        if name in ids or not name:
            problem = f"the id {name!r} is repeated" if name else "the id is missing"
            raise ParecidoError(f"{table.where(row)}: {problem}. Give each pair an id of its own.")
        ids[name] = None
    return list(ids)


def labelled_pairs(
    table: Table,
    scale: tuple[float, float],
    columns: Sequence[str] | None = None,
    score_column: str | None = None,
    label_column: str | None = None,
) -> pd.DataFrame:
    """Checked pairs, as `id`, `first`, `second`, `similarity` and `entailment` ("" where unlabelled)."""
    import pandas as pd

    first, second = text_columns(table, 2, columns, "--columns A B")
    label = table.position(label_column) if label_column else table.find(LABEL_NAMES)
    score = table.position(score_column) if score_column else table.find(SCORE_NAMES)
    if score is None:
        others = [p for p in range(len(table.columns)) if p not in (first, second, label, table.find(ID_NAMES))]
        if len(others) != 1 and (others or label is None):
            raise ParecidoError(
                f"{table.source}: can't tell which column holds the scores. Found {table.listing()}. "
                "Choose with --score-column."
            )
        score = others[0] if others else label
    assert score is not None
    records = []
    for name, row in zip(read_ids(table), table.rows(), strict=True):
        texts = [table.text(row, position).strip() for position in (first, second)]
        if not all(texts):
            raise ParecidoError(f"{table.where(row)}: a sentence is missing. Fill it in or remove the pair.")
        entailment = "" if label in (None, score) else read_label(table, row, label or 0)
        records.append((name, *texts, read_score(table, row, score, scale), entailment))
    if not records:
        raise ParecidoError(f"{table.source} has no pairs under its header. Add some.")
    return pd.DataFrame(records, columns=["id", "first", "second", "similarity", "entailment"])
