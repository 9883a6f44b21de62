"""A trained model: the one class that applications use."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from parecido.corpora.pairs import PREDICTIONS
from parecido.corpora.table import checked_text
from parecido.errors import ParecidoError
from parecido.features import compute
from parecido.features.batch import Batch
from parecido.files import sha256
from parecido.folder import MANIFEST, read_manifest
from parecido.learning.columns import Features
from parecido.learning.predictor import ASSIN_SCALE, Predictions, Predictor, rescaled
from parecido.releases import locate
from parecido.resources import Resources

if TYPE_CHECKING:
    import pandas as pd

    from parecido.explanation import Explanation
    from parecido.ranking import Index

# A batch ends at whichever comes first, which bounds memory on any input.
_BATCH_PAIRS = 8192
_BATCH_CHARACTERS = 250_000

Pair = tuple[str, str]


class Model:
    """Open one with `parecido.load`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.manifest = read_manifest(folder)
        self.scale: tuple[float, float] = tuple(self.manifest["scale"])
        self.has_encoder = (self.folder / "resources/encoders").is_dir()
        self.has_lexicon = (self.folder / "resources/lexicon").is_dir()
        self.fingerprint = sha256(self.folder / MANIFEST)
        self.resources = Resources(self.folder / "resources", self.manifest["language"])
        self.predictor = Predictor.load(self.folder / "heads", self.scale)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.folder,)

    def __repr__(self) -> str:
        return f"Model({str(self.folder)!r})"

    def similarity(self, first: str, second: str) -> float:
        """From 1 (unrelated) to 5 (the same meaning), or on the scale that the model was trained on."""
        return float(self.predict([checked_pair(first, second)], similarity_only=True).similarity[0])

    def score(
        self, pairs: Iterable[Sequence[str]] | pd.DataFrame, columns: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """The pairs, with `predicted_similarity`, `predicted_entailment` and `entailment_probability` added.

        `columns` names a DataFrame's two text columns. A pair with an empty text gets missing values.
        """
        from parecido.frames import texts_of_pairs

        frame, texts = texts_of_pairs(pairs, columns)
        similarity, labels, probability = self.predict(texts)
        values = (similarity, np.where(labels == "", None, labels), probability)  # type: ignore[call-overload]
        return frame.assign(**dict(zip(PREDICTIONS, values, strict=True)))

    def explain(self, first: str, second: str) -> Explanation:
        """What each feature adds to the similarity, and which words found a partner."""
        from parecido.explanation import explain

        return explain(self, checked_pair(first, second))

    def index(self, candidates: Iterable[str]) -> Index:
        """Prepare candidates for any number of calls to `rank`."""
        from parecido.ranking import Index

        return Index.build(self, checked_texts(candidates, "candidate"))

    def load_index(self, path: str | Path) -> Index:
        from parecido.ranking import Index

        return Index.load(self, Path(path))

    def rank(
        self, queries: Iterable[str], candidates: Iterable[str] | Index, top: int = 5, minimum: float | None = None
    ) -> pd.DataFrame:
        """The `top` best candidates for each query. A query with none that reach `minimum` gets one empty row."""
        from parecido.frames import ranking_frame
        from parecido.ranking import Index

        texts = checked_texts([queries] if isinstance(queries, str) else queries, "query")
        index = candidates if isinstance(candidates, Index) else self.index(candidates)
        return ranking_frame(texts, index.texts, index.search(texts, top, minimum))

    def duplicates(self, texts: Iterable[str], minimum: float | None = None, strict: bool = True) -> pd.DataFrame:
        """A `group` number for each text, and `keep` for the first of each group.

        Unless `strict` is off, texts that differ in a number, code, name or negation never share a group.
        """
        import pandas as pd

        from parecido.duplicates import find_groups

        checked = checked_texts(texts, "text")
        groups, keep = find_groups(self, checked, minimum, strict)
        index = texts.index if isinstance(texts, pd.Series) else None
        return pd.DataFrame({"text": checked, "group": groups, "keep": keep}, index=index)

    def predict(self, pairs: Sequence[Pair], similarity_only: bool = False) -> Predictions:
        """Arrays of predictions. Pairs with an empty text get NaN and an empty label."""
        count = len(pairs)
        results = Predictions(np.full(count, np.nan), np.full(count, "", object), np.full(count, np.nan))
        for rows in _batches(pairs, [row for row, (a, b) in enumerate(pairs) if a.strip() and b.strip()]):
            found = self.predictor.predict(self._features([pairs[row] for row in rows]), similarity_only)
            for whole, part in zip(results, found, strict=True):
                whole[rows] = part
        return results

    def features(self, pairs: Sequence[Pair]) -> Features:
        parts = [self._features([pairs[row] for row in rows]) for rows in _batches(pairs, range(len(pairs)))]
        return Features(parts[0].names, np.concatenate([part.values for part in parts]))

    def _features(self, pairs: Sequence[Pair]) -> Features:
        return Features(*compute(list(self.manifest["families"]), Batch(pairs, self.resources)))

    def threshold(self, minimum: float | None, default: float) -> float:
        """`minimum` if it is on this model's scale. `default` is given on ASSIN's."""
        if minimum is None:
            return float(rescaled(np.array(default), ASSIN_SCALE, self.scale))
        low, high = self.scale
        if not low <= minimum <= high:
            raise ParecidoError(
                f"The minimum {minimum:g} is off this model's scale. Give one from {low:g} to {high:g}."
            )
        return minimum


_loaded: dict[tuple[Path, int], Model] = {}
_loading = threading.Lock()


def load_once(model: str) -> Model:
    """The same Model for every caller in this process, until its folder is written again."""
    with _loading:
        folder = locate(model).resolve()
        key = folder, (folder / MANIFEST).stat().st_mtime_ns if (folder / MANIFEST).is_file() else 0
        if key not in _loaded:
            _loaded[key] = Model(folder)
        return _loaded[key]


def checked_pair(first: str, second: str) -> Pair:
    first, second = checked_text(first, "first text"), checked_text(second, "second text")
    if not (first.strip() and second.strip()):
        raise ParecidoError("One of the texts is empty. Give two texts to compare.")
    return first, second


def checked_texts(texts: Iterable[Any], kind: str) -> list[str]:
    if isinstance(texts, str) or hasattr(texts, "columns"):
        raise ParecidoError(f"Give one {kind} per item, as a list or a DataFrame's column.")
    return [checked_text(text, f"{kind} {position}") for position, text in enumerate(texts)]


def _batches(pairs: Sequence[Pair], rows: Iterable[int]) -> Iterator[list[int]]:
    batch: list[int] = []
    seen: set[str] = set()
    characters = 0
    for row in rows:
        batch.append(row)
        for text in pairs[row]:
            if text not in seen:
                seen.add(text)
                characters += len(text)
        if len(batch) == _BATCH_PAIRS or characters > _BATCH_CHARACTERS:
            yield batch
            batch, seen, characters = [], set(), 0
    if batch:
        yield batch
