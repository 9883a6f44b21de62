"""Groups of texts that say the same thing, found without comparing all pairs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from parecido.details import Details
from parecido.embedding import embed
from parecido.model import Model
from parecido.text import tidy

DEFAULT_MINIMUM = 4.5
_NEIGHBOURS = 4
_TREES = 8
_LEAF = 384
# Texts further apart than these cosines are not worth scoring: at the lowest minimum, and from the default up.
_FARTHEST = (-0.3, 0.6)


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
    order = np.argsort(-cosines.reshape(len(vectors), -1), axis=1, kind="stable")
    return np.take_along_axis(np.where(cosines > farthest, found, -1).reshape(order.shape), order, 1)


def _keepers(model: Model, texts: list[str], minimum: float, strict: bool) -> list[int]:
    """For each distinct text, the one that it duplicates, or itself."""
    facts = [Details.of(model, text) for text in texts] if strict else []
    by_signature = defaultdict(list)
    for position in range(len(texts)):
        by_signature[facts[position].signature if strict else ()].append(position)
    blocks = [np.array(block) for block in by_signature.values() if len(block) > 1]
    farthest = float(np.interp(minimum, (model.scale[0], model.threshold(None, DEFAULT_MINIMUM)), _FARTHEST))
    neighbours = _earlier_neighbours(embed(model, texts).astype(np.float32), blocks, farthest)

    def allowed(position: int, others: Sequence[int]) -> list[int]:
        distinct = [other for other in dict.fromkeys(others) if other >= 0]
        return [other for other in distinct if not strict or facts[position].agree(facts[other])][:_NEIGHBOURS]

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
