"""A cross-encoder trained for natural language inference, reading each pair in both orders."""

import math
from itertools import chain

import numpy as np
from scipy.special import erf, log_softmax

from parecido.features.batch import LATENT, Batch, Columns, Family, both_sides
from parecido.resources.vectors import unit


def compute(batch: Batch) -> Columns:
    encoder = batch.resources.encoder("inference")
    pieces = [list(chain.from_iterable(map(encoder.pieces, words))) for words in batch.sentences.forms()]
    orders, order_of = np.unique(np.hstack([batch.ends, batch.ends[::-1]]).T, axis=0, return_inverse=True)
    sequences, owners, boundaries = [], [], []
    for owner, ends in enumerate(orders):
        texts = [pieces[end] for end in ends]
        # A long pair is read in matching stretches, and their readings averaged.
        parts = math.ceil(sum(map(len, texts)) / (encoder.max_tokens - 5))
        for part in range(parts):
            premise, hypothesis = (
                text[len(text) * part // parts : len(text) * (part + 1) // parts] or text[-1:] for text in texts
            )
            sequences.append([encoder.start, *premise, encoder.separator, *hypothesis, encoder.separator])
            owners.append(owner)
            boundaries.append(len(premise) + 2)

    states = np.empty((len(sequences), 2, encoder.width), np.float32)
    matches = np.empty((len(sequences), len(encoder.layers), 2), np.float32)

    def take(positions: list[int], layers: list[np.ndarray]) -> None:
        for position, tokens in zip(positions, np.stack(layers, axis=1), strict=True):
            premise, hypothesis = tokens[:, 1 : boundaries[position] - 1], tokens[:, boundaries[position] : -1]
            states[position] = tokens[-1, 0], hypothesis[-2].mean(axis=0)
            best = (unit(hypothesis) @ unit(premise).swapaxes(1, 2)).max(axis=2)
            matches[position] = np.stack([best.mean(axis=1), best.min(axis=1)], axis=1)

    encoder.run(sequences, take)
    pooler, classifier = (np.load(encoder.folder / f"{name}.npy") for name in ("pooler.dense", "classifier"))
    pooled = states[:, 0] @ pooler[:-1] + pooler[-1]
    verdicts = log_softmax(pooled * (1 + erf(pooled / math.sqrt(2))) / 2 @ classifier[:-1] + classifier[-1], axis=1)

    names = [
        *(f"inferred_{label}" for label in encoder.labels),
        *(f"inference_layer{layer}_{measure}" for layer in encoder.layers for measure in ("coverage", "worst_match")),
        *(f"inference{LATENT}{number}" for number in range(2 * encoder.width)),
    ]
    values = np.hstack([verdicts, matches.reshape(len(matches), -1), states.reshape(len(states), -1)])
    firsts = np.searchsorted(owners, np.arange(len(orders)))
    values = np.add.reduceat(values, firsts) / np.bincount(owners).astype(np.float32)[:, None]
    by_column = values.T[:, order_of.reshape(2, -1)]
    return {
        key: value
        for name, sides in zip(names, by_column, strict=True)
        for key, value in both_sides(name, sides).items()
    }


FAMILY = Family(
    compute,
    {
        r"inferred_(\w+)": r"the inference model's belief in \1",
        r"inference_layer(\d+)_coverage": r"how well the words match when read together (layer \1)",
        r"inference_layer(\d+)_worst_match": r"the word that matches worst when read together (layer \1)",
        rf"inference{LATENT}\d*": "the inference model's overall reading of the pair",
    },
    needs=("lexicon", "encoders/inference"),
    languages=("pt",),
)
