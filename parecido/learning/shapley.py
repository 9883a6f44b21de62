"""Shapley values of a head's prediction, the same way for every learner and blend."""

from collections.abc import Callable

import numpy as np

from parecido.cores import thread_map


def shapley_values(
    predict: Callable[[np.ndarray], np.ndarray], values: np.ndarray, background: np.ndarray, players: np.ndarray
) -> tuple[float, np.ndarray]:
    """The background's mean prediction, and each player's share of the way from there to `predict(values)`.

    `players[column]` numbers the group that a column belongs to. From each background row, the groups take
    their real values in one seeded order and in its reverse. That is exact for additive effects and pairwise
    interactions, an unbiased estimate otherwise, and always adds up.
    """
    count = players.max() + 1
    random = np.random.default_rng(0)
    turns = [random.permutation(count) for _ in background]

    def walk(row: int) -> tuple[float, np.ndarray]:
        orders = np.stack([turns[row], count - 1 - turns[row]])
        revealed = orders[:, None, players] < np.arange(count + 1)[:, None]
        path = predict(np.where(revealed, values, background[row]).reshape(-1, len(values))).reshape(2, -1)
        return path[0, 0], np.take_along_axis(np.diff(path), orders, axis=1).mean(axis=0)

    starts, shares = zip(*thread_map(walk, range(len(background))), strict=True)
    return float(np.mean(starts)), np.mean(shares, axis=0)
