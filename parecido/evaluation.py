"""Measuring one file of predictions against one of gold labels."""

from typing import NamedTuple

import numpy as np

from parecido.corpora.pairs import ID_NAMES, LABEL_NAMES, PREDICTIONS, SCORE_NAMES, read_ids, read_label, read_score
from parecido.corpora.table import Table, as_text
from parecido.errors import ParecidoError
from parecido.learning.metrics import best_threshold, entailment_metrics, in_labels_of, similarity_metrics

MEASURES = ["pearson", "spearman", "mse", "accuracy", "macro_f1"]
_NAMED_IDS = 10


class Answers(NamedTuple):
    """A file's scores and labels. Either is None if the file gives none."""

    scores: np.ndarray | None
    labels: list[str] | None


def _answers(table: Table, order: list[int], score: int | None, label: int | None) -> Answers:
    found = list(table.rows())
    rows = [found[place] for place in order]
    scores, labels = None, [] if label is None else [read_label(table, row, label) for row in rows]
    if score is not None and any(as_text(cells[score]).strip() for _, cells in rows):
        scores = np.array([read_score(table, row, score, None) for row in rows])
    if any(labels) and not all(labels):
        raise ParecidoError(f"{table.where(rows[labels.index('')])}: the entailment label is missing. Fill it in.")
    return Answers(scores, labels if labels and all(labels) else None)


def read_predictions(table: Table, ids: list[str], gold_source: str) -> Answers:
    """The table's predictions in the order of `ids`."""
    place = {name: position for position, name in enumerate(read_ids(table))}
    wanted = set(ids)
    unpaired = {"missing": [x for x in ids if x not in place], "extra": [x for x in place if x not in wanted]}
    problems = [
        f"{len(names)} {kind} ({', '.join(names[:_NAMED_IDS])}{', ...' if len(names) > _NAMED_IDS else ''})"
        for kind, names in unpaired.items()
        if names
    ]
    if problems:
        raise ParecidoError(
            f"{table.source} doesn't have the pairs of {gold_source}. Ids: {'; '.join(problems)}. "
            "Predict each gold pair once."
        )
    # The output of `score` may still carry the gold columns, which must never pass for predictions.
    scored = table.find(PREDICTIONS[:2]) is not None
    score, label = (
        table.find([name] if scored else usual)
        for name, usual in zip(PREDICTIONS, (SCORE_NAMES, LABEL_NAMES), strict=False)
    )
    return _answers(table, [place[name] for name in ids], score, label)


def evaluate(gold: Table, predicted: Table, score_column: str | None = None) -> dict[str, float | None]:
    """Pairs are matched by id, or by position if neither file has ids."""
    with_ids = [table for table in (gold, predicted) if table.find(ID_NAMES) is not None]
    if len(with_ids) == 1:
        raise ParecidoError(
            f"Only {with_ids[0].source} has an id column, so the pairs can't be matched. Add one to both."
        )
    ids = read_ids(gold)
    score = gold.position(score_column) if score_column else gold.find(SCORE_NAMES)
    truth = _answers(gold, list(range(len(ids))), score, gold.find(LABEL_NAMES))
    found = read_predictions(predicted, ids, gold.source)

    figures: dict[str, float | None] = dict.fromkeys(MEASURES)
    if truth.scores is not None and found.scores is not None:
        figures |= similarity_metrics(truth.scores, found.scores)
    if truth.labels and found.labels:
        figures |= entailment_metrics(truth.labels, in_labels_of(truth.labels, found.labels))
    yes = truth.scores
    if yes is None and truth.labels and set(truth.labels) == {"entailment", "none"}:
        yes = np.array(truth.labels) == "entailment"
    if yes is not None and found.scores is not None and set(yes.tolist()) == {0, 1}:
        figures |= best_threshold(yes.astype(int), found.scores)
    if all(value is None for value in figures.values()):
        raise ParecidoError(
            f"{gold.source} ({gold.listing()}) and {predicted.source} ({predicted.listing()}) have no filled column to "
            "compare. Name them `similarity` or `entailment`, or give the gold one with --score-column."
        )
    return figures
