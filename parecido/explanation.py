"""Why a pair got its similarity."""

import re
from dataclasses import asdict, dataclass
from html import escape
from typing import Any

import numpy as np

from parecido.features import family
from parecido.features.batch import LATENT, Batch
from parecido.learning.columns import Features, order_free
from parecido.learning.predictor import ASSIN_SCALE
from parecido.learning.shapley import shapley_values
from parecido.model import Model, Pair
from parecido.text import for_terminal

_TOP = 8
_SIDES = {"lower": "the lower of the two texts", "higher": "the higher of the two texts"}


@dataclass
class Contribution:
    feature: str
    family: str
    meaning: str
    value: float | None
    contribution: float


@dataclass
class Match:
    word: str
    partner: str
    strength: float


@dataclass
class Explanation:
    """`baseline` plus the contributions of `families`, or of `features`, is `similarity`."""

    first: str
    second: str
    similarity: float
    baseline: float
    families: dict[str, float]
    features: list[Contribution]
    matched: list[Match]
    unmatched_first: list[str]
    unmatched_second: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def _tables(self) -> dict[str, list[tuple[str, str]]]:
        top, others = self.features[:_TOP], self.features[_TOP:]
        return {
            "By family": [
                (f"{self.baseline:.2f}", "a typical training pair"),
                *((f"{amount:+.2f}", name) for name, amount in self.families.items()),
                (f"= {self.similarity:.2f}", "similarity"),
            ],
            "By feature": [
                *((f"{c.contribution:+.2f}", c.meaning + ("" if c.value is None else f": {c.value:.2f}")) for c in top),
                (f"{sum(c.contribution for c in others):+.2f}", f"the other {len(others)} features"),
            ],
            "Words": [
                (
                    "matched",
                    ", ".join(m.word if m.word == m.partner else f"{m.word} ~ {m.partner}" for m in self.matched),
                ),
                ("only in first", ", ".join(self.unmatched_first)),
                ("only in second", ", ".join(self.unmatched_second)),
            ],
        }

    def __str__(self) -> str:
        lines = []
        for title, rows in self._tables().items():
            width = max(len(left) for left, _ in rows)
            lines += ["", title, *(f"  {left:>{width}}  {right or '-'}" for left, right in rows)]
        return for_terminal("\n".join(lines[1:]))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        def row(tag: str, left: str, right: str) -> str:
            return f'<tr><{tag}>{escape(left)}</{tag}><{tag} style="text-align:left">{escape(right)}</{tag}></tr>'

        rows = [row("td", "first", self.first), row("td", "second", self.second)]
        for title, cells in self._tables().items():
            rows += [row("th", "", title), *(row("td", left, right or "-") for left, right in cells)]
        return f"<table>{''.join(rows)}</table>"


def meaning(family_name: str, column: str) -> str:
    stem, _, end = column.rpartition("_")
    for pattern, words in family(family_name).columns.items():
        if found := re.fullmatch(pattern, stem if end in _SIDES else column):
            return found.expand(words).replace("_", " ") + (f" ({_SIDES[end]})" if end in _SIDES else "")
    raise KeyError(column)


def contributions(model: Model, features: Features, similarity: float) -> tuple[float, list[Contribution]]:
    """The baseline, and every feature's Shapley value for the one pair in `features`, largest first."""
    head = model.predictor.heads["similarity"]
    values = features.take(head.columns)[0]
    owner = {column: name for name, columns in model.manifest["families"].items() for column in order_free(columns)}
    # An encoder's state is one feature, however many columns hold it.
    names = [column.partition(LATENT)[0] + LATENT if LATENT in column else column for column in head.columns]
    distinct, firsts, players = np.unique(names, return_index=True, return_inverse=True)
    background = np.load(model.folder / "background.npy")
    if head.scaling.latent.any():
        # Thousands of state columns make each row dear, so fewer stand for the typical pair.
        background = background[4::8]
    start, shares = shapley_values(head.predict_values, values, background, players)
    baseline = float(np.interp(start, ASSIN_SCALE, model.scale))
    # Takes the values to the model's scale, and shrinks them where the score was held within it.
    shares *= (similarity - baseline) / shares.sum() if abs(shares.sum()) > 1e-3 else np.ptp(model.scale) / 4
    found = [
        Contribution(name, home, meaning(home, name), None if LATENT in name else round(float(values[at]), 4), share)
        for name, at, share in zip(distinct.tolist(), firsts, shares.tolist(), strict=True)
        for home in [owner[head.columns[at]]]
    ]
    return baseline, sorted(found, key=lambda each: -abs(each.contribution))


def _partners(model: Model, pair: Pair) -> list[list[tuple[str, str | None, float]]]:
    batch = Batch([pair], model.resources)
    if model.has_lexicon:
        from parecido.features.alignment import word_partners

        return word_partners(batch)
    first, second = (batch.tokens[end] for end in batch.ends[:, 0])
    return [[(word, word if word in b else None, 1.0) for word in a] for a, b in ((first, second), (second, first))]


def explain(model: Model, pair: Pair) -> Explanation:
    features = model.features([pair])
    similarity = float(model.predictor.predict(features, similarity_only=True).similarity[0])
    baseline, found = contributions(model, features, similarity)
    families: dict[str, float] = {}
    for each in found:
        families[each.family] = families.get(each.family, 0) + each.contribution
    sides = _partners(model, pair)
    links = {(word, partner): strength for word, partner, strength in sides[0] if partner}
    links |= {(partner, word): strength for word, partner, strength in sides[1] if partner}
    matched = [Match(word, partner, round(strength, 2)) for (word, partner), strength in links.items()]
    alone = (list(dict.fromkeys(word for word, partner, _ in side if not partner)) for side in sides)
    return Explanation(*pair, similarity, baseline, families, found, matched, *alone)
