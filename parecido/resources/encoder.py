"""Running an exported transformer on sentences given as lists of words."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from parecido.cores import core_count, single_threaded, thread_map
from parecido.files import read_json
from parecido.resources.runtime import open_session
from parecido.resources.vectors import unit

_BATCH_TOKENS = 320
_PIECES_PER_WORD = 24


class Encoded(NamedTuple):
    sentences: np.ndarray  # (sentence, layer, width): the mean of its tokens
    words: np.ndarray  # (word of all the sentences, layer, width), at length 1


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        settings = read_json(folder / "encoder.json")
        self.layers: list[int] = settings["layers"]
        self.labels: list[str] = settings["labels"]
        self.width, self.max_tokens = settings["width"], settings["max_tokens"]
        self.start, self.separator = settings["start"], settings["separator"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._steps = np.load(folder / "embedding_steps.npy")
        self.pieces = lru_cache(maxsize=1 << 16)(self._pieces)

    @cached_property
    def _session(self) -> Any:
        return open_session(self.folder / "layers.onnx")

    def _pieces(self, word: str) -> list[int]:
        return self._tokenizer.encode(word).ids[:_PIECES_PER_WORD] or [self.separator]

    def run(self, sequences: Sequence[list[int]], take: Callable[[list[int], list[np.ndarray]], None]) -> None:
        """Hand `take` the positions of each batch of sequences, and their states after each layer."""
        by_length = defaultdict(list)
        for position, sequence in enumerate(sequences):
            by_length[len(sequence)].append(position)
        workers = 1 if single_threaded.get() else core_count()
        budget = min(_BATCH_TOKENS, sum(map(len, sequences)) // workers)
        batches = [
            positions[start : start + size]
            for length, positions in sorted(by_length.items(), reverse=True)
            for size in [max(1, budget // length)]
            for start in range(0, len(positions), size)
        ]
        session = self._session

        def encode(positions: list[int]) -> None:
            ids = np.array([sequences[position] for position in positions])
            take(positions, session.run(None, {"tokens": self._embeddings[ids] * self._steps[ids]}))

        thread_map(encode, batches)

    def encode(self, sentences: Sequence[Sequence[str]], with_words: bool = True) -> Encoded:
        """A sentence longer than the encoder's window is encoded in several, so no word is dropped."""
        windows = [(owner, window) for owner, words in enumerate(sentences) for window in self._windows(words)]
        first_words = np.cumsum([0, *(len(window) for _, window in windows)])
        sequences = [[self.start, *chain.from_iterable(window), self.separator] for _, window in windows]
        shape = (len(self.layers), self.width)
        sums = np.empty((len(windows), *shape), np.float32)
        words = np.empty((first_words[-1] if with_words else 0, *shape), np.float16)

        def take(positions: list[int], layers: list[np.ndarray]) -> None:
            states = np.stack(layers, axis=2)
            sums[positions] = states.sum(axis=1)
            for position, tokens in zip(positions, states, strict=True) if with_words else ():
                sizes = [len(pieces) for pieces in windows[position][1]]
                membership = np.repeat(np.eye(len(sizes), dtype=np.float32), sizes, axis=1)
                pooled = membership @ tokens[1:-1].reshape(len(tokens) - 2, -1)
                words[first_words[position] : first_words[position + 1]] = unit(pooled.reshape(-1, *shape))

        self.run(sequences, take)
        first_windows = np.searchsorted([owner for owner, _ in windows], np.arange(len(sentences)))
        lengths = np.add.reduceat(np.array([len(sequence) for sequence in sequences], np.float32), first_windows)
        if len(windows) > len(sentences):
            sums = np.add.reduceat(sums, first_windows)
        sums /= lengths[:, None, None]
        return Encoded(sums, words)

    def _windows(self, words: Sequence[str]) -> Iterator[list[list[int]]]:
        window: list[list[int]] = []
        size = 2
        for pieces in map(self.pieces, words):
            if size + len(pieces) > self.max_tokens:
                yield window
                window, size = [], 2
            window.append(pieces)
            size += len(pieces)
        yield window
