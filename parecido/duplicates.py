"""Groups of texts that say the same thing, found without comparing all pairs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from parecido.embedding import embed
from parecido.languages import LANGUAGES
from parecido.model import Model
from parecido.resources.lexicon import NAME
from parecido.text import tidy, unaccented, words

DEFAULT_MINIMUM = 4.5
_NEIGHBOURS = 4
_TREES = 8
_LEAF = 384
# Texts further apart than this cosine are not worth scoring at the default minimum.
_FARTHEST = 0.6
_CODE = re.compile(r"[^\W_]*\d[^\W_]*(?:[-/][^\W_]+)*")


class Details(NamedTuple):
    """What must agree between duplicates, whatever their similarity."""

    # Numbers in order, codes, symbols and the count of negations: these must be equal.
    signature: tuple[object, ...]
    # Each of these must be among the other text's `words`.
    names: tuple[str, ...]
    words: tuple[str, ...]


def details(model: Model, text: str) -> Details:
    language = LANGUAGES[model.resources.language]
    typed = language.join_numbers(words(text))
    plain = [unaccented(word) or word for word in typed]
    numbers = [value for word in plain if (value := language.number_value(word)) is not None]
    # "128GB" is a quantity, which may be typed with a space; "A54" and "4B7" are codes.
    codes = [re.sub(r"\W", "", code) for code in _CODE.findall(text.lower()) if re.search(r"[^\W\d]\W?\d", code)]
    symbols = re.findall(r"[+#$€£]|(?<!\S)-(?=\d)", text)
    negations = sum(word in language.negations for word in plain)
    names = {
        word for word in re.findall(r"(?<=[^.!?] )[A-ZÀ-Ý][^\W\d_]*", text) if len(word) == 1 or not text.isupper()
    }
    names = {
        unaccented(word.lower()) for word in names if len(word) == 1 or word.lower() not in language.function_words
    }
    # A word beside a number is its unit or what it counts, and a short one tells "128 GB" from "128 TB".
    names |= {word for before, word in zip(plain, plain[1:], strict=False) if before[0].isdecimal() and len(word) < 3}
    names -= {word for word in names if len(word) > 1 and word in language.function_words}
    names |= {word for word in plain if word in language.calendar_and_ordinals}
    if model.has_lexicon:
        names |= {p for word, p in zip(typed, plain, strict=True) if model.resources.lexicon.word(word).kind == NAME}
    elif text[0].isupper() and plain[0] not in language.function_words:
        names.add(plain[0])
    return Details((*numbers, *sorted(codes), *sorted(symbols), negations), tuple(names & {*plain}), tuple(plain))


def _compatible(one: Details, other: Details) -> bool:
    return all(name in other.words for name in one.names) and all(name in one.words for name in other.names)


def _leaves(vectors: np.ndarray, members: np.ndarray, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Halve the texts along the line between two of them, until the parts are small."""
    if len(members) <= _LEAF:
        yield members
        return
    one, other = vectors[random.choice(members, 2, replace=False)]
    heights = np.concatenate(
        [vectors[part] @ (one - other) for part in np.array_split(members, len(members) // 4096 + 1)]
    )
    for half in np.array_split(members[np.argsort(heights, kind="stable")], 2):
        yield from _leaves(vectors, np.sort(half), random)


def _earlier_neighbours(vectors: np.ndarray, blocks: Sequence[np.ndarray], farthest: float) -> np.ndarray:
    """For each text, the nearest texts of its block that come before it, nearest first, padded with -1."""
    found = np.full((len(vectors), _TREES, _NEIGHBOURS), -1, np.int32)
    cosines = np.full(found.shape, -1, np.float32)
    random = np.random.default_rng(0)
    for block in blocks:
        for tree in range(_TREES if len(block) > _LEAF else 1):
            for leaf in _leaves(vectors, block, random):
                grid = np.tril(vectors[leaf] @ vectors[leaf].T + 1, -1) - 1
                count = min(_NEIGHBOURS, len(leaf))
                nearest = np.argpartition(-grid, count - 1, axis=1)[:, :count]
                found[leaf, tree, :count], cosines[leaf, tree, :count] = (
                    leaf[nearest],
                    np.take_along_axis(grid, nearest, 1),
                )
    found, cosines = found.reshape(len(vectors), -1), cosines.reshape(len(vectors), -1)
    return np.take_along_axis(np.where(cosines > farthest, found, -1), np.argsort(-cosines, axis=1, kind="stable"), 1)


def _keepers(model: Model, texts: list[str], minimum: float, strict: bool) -> list[int]:
    """For each distinct text, the one that it duplicates, or itself."""
    facts = [details(model, text) for text in texts] if strict else []
    by_signature = defaultdict(list)
    for position in range(len(texts)):
        by_signature[facts[position].signature if strict else ()].append(position)
    blocks = [np.array(block) for block in by_signature.values() if len(block) > 1]
    slack = max(0.0, float(np.interp(minimum, model.scale, (DEFAULT_MINIMUM - 1, DEFAULT_MINIMUM - 5))))
    neighbours = _earlier_neighbours(embed(model, texts).astype(np.float32), blocks, _FARTHEST - 0.25 * slack)

    def allowed(position: int, others: Sequence[int]) -> list[int]:
        distinct = [other for other in dict.fromkeys(others) if other >= 0]
        return [other for other in distinct if not strict or _compatible(facts[position], facts[other])][:_NEIGHBOURS]

    def similarities(pairs: list[tuple[int, int]]) -> dict[tuple[int, int], float]:
        scores = model.predict([(texts[one], texts[other]) for one, other in pairs], similarity_only=True).similarity
        return dict(zip(pairs, scores.tolist(), strict=True))

    nearest = [allowed(position, row.tolist()) for position, row in enumerate(neighbours)]
    scores = similarities([(position, other) for position, others in enumerate(nearest) for other in others])
    keeper = list(range(len(texts)))
    for position, others in enumerate(nearest):
        # A text joins a group only by its own score against the kept text, so groups never chain.
        options = allowed(position, [keeper[other] for other in others if scores[position, other] >= minimum])
        if not any(scores.get((position, option), -np.inf) >= minimum for option in options):
            scores |= similarities([(position, option) for option in options if (position, option) not in scores])
        best = max(options, key=lambda option: scores.get((position, option), -np.inf), default=None)
        if best is not None and scores[position, best] >= minimum:
            keeper[position] = best
    return keeper


def find_groups(
    model: Model, texts: Sequence[str], minimum: float | None, strict: bool
) -> tuple[list[int], list[bool]]:
    """Each text's group, numbered from 1, and whether it is the group's first. Empty texts stand alone."""
    floor = model.threshold(minimum, DEFAULT_MINIMUM)
    tidied = [tidy(text) for text in texts]
    distinct = list(dict.fromkeys(filter(None, tidied)))
    keeper = dict(zip(distinct, _keepers(model, distinct, floor, strict) if distinct else [], strict=True))
    numbers: dict[int, int] = {}
    groups, keep = [], []
    for position, text in enumerate(tidied):
        key = keeper.get(text, -1 - position)
        keep.append(key not in numbers)
        groups.append(numbers.setdefault(key, len(numbers) + 1))
    return groups, keep
