"""All that is known of each word, looked up without a parser and without regard to letter case."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from Stemmer import Stemmer

from parecido.files import read_json, read_words
from parecido.languages import LANGUAGES
from parecido.resources.vectors import unit
from parecido.text import character_ngrams, unaccented, words

CLASSES = ["noun", "verb", "modifier", "name", "number", "negation", "function"]
NOUN, VERB, MODIFIER, NAME, NUMBER, NEGATION, FUNCTION = range(len(CLASSES))
# Bits of a relation from one word to another.
SYNONYM, ANTONYM, LOOSE_ANTONYM, BROADER, NARROWER = 1, 2, 4, 8, 16
# Aligning costs the square of the length. Prose never has this many words within the limit on characters,
# but a run of emoji or single letters can, and there each distinct one is kept once.
_MANY_WORDS = 2500
ENTRY = np.dtype([("root", "<u4"), ("kind", "u1"), ("idf", "<f4"), ("rarity", "<f4")])


def word_key(word: str) -> int:
    return crc32(unaccented(word).encode())


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first.astype(np.uint64) << np.uint64(32) | second.astype(np.uint64)


class Word(NamedTuple):
    form: str  # with its usual capitals and accents
    keys: tuple[int, int, int]  # of the word, of its stem, and of its lemma's stem
    kind: int
    marks_agent: bool
    idf: float
    rarity: float
    row: int  # of its vectors
    trigrams: list[int]


@dataclass
class Sentences:
    """Sentences as runs of `ids`, which point into arrays over their distinct words."""

    typed: list[list[str]]
    entries: list[Word]
    ids: np.ndarray
    lengths: np.ndarray
    lexicon: "Lexicon"

    def __post_init__(self) -> None:
        self.starts = np.cumsum(self.lengths) - self.lengths
        _, keys, kinds, agents, idf, rarity, self._rows, self._trigrams = zip(*self.entries, strict=True)
        self.keys, self.kinds, self.marks_agent = np.array(keys, np.uint32), np.array(kinds), np.array(agents)
        self.idf, self.rarity = np.array(idf, np.float32), np.array(rarity, np.float32)

    @cached_property
    def vectors(self) -> np.ndarray:
        """(word, space, width): the lexicon's spaces of meaning, then hashed spelling."""
        meaning = self.lexicon.vectors[list(self._rows)]
        width = meaning.shape[-1]
        hashes = np.fromiter(chain.from_iterable(self._trigrams), np.int64)
        owners = np.repeat(np.arange(len(meaning)), [len(trigrams) for trigrams in self._trigrams])
        spelling = np.bincount(owners * width + hashes % width, (hashes >> 31) * 2 - 1, len(meaning) * width)
        return unit(np.concatenate([meaning, spelling.reshape(-1, 1, width)], axis=1, dtype=np.float32))

    def forms(self) -> list[list[str]]:
        flat = [self.entries[word].form for word in self.ids.tolist()]
        return [flat[start : start + length] for start, length in zip(self.starts, self.lengths, strict=True)]


class Lexicon:
    def __init__(self, folder: Path, language: str) -> None:
        self.language = LANGUAGES[language]
        self._stemmer = Stemmer(self.language.stemmer, 0)
        # Row 0 stands for unknown words.
        self._forms = read_words(folder / "forms.txt")
        self._rows = dict(zip(map(str.lower, self._forms), range(len(self._forms)), strict=True))
        self._rows.update(read_json(folder / "unaccented.json"))
        self._entries = np.load(folder / "entries.npy")
        self._stems, self._stem_rows = np.load(folder / "stems.npy")
        self._pairs, self._relations = np.load(folder / "related_pairs.npy"), np.load(folder / "relations.npy")
        self.vectors = np.asarray(np.load(folder / "vectors.npy", mmap_mode="r"))
        self._compound_parts = {word for word, value in self.language.numbers.items() if value >= 20}
        self.word = lru_cache(maxsize=1 << 16)(self._word)

    def split(self, text: str) -> list[str]:
        found = words(text)
        if len(found) > _MANY_WORDS:
            found = list(dict.fromkeys(found))
        return found if self._compound_parts.isdisjoint(found) else self.language.join_numbers(found)

    def analyse(self, texts: Sequence[str]) -> Sentences:
        typed = [self.split(text) for text in texts]
        flat = list(chain.from_iterable(typed))
        distinct = {word: position for position, word in enumerate(dict.fromkeys(flat))}
        ids = np.fromiter(map(distinct.__getitem__, flat), np.intp, len(flat))
        return Sentences(typed, list(map(self.word, distinct)), ids, np.fromiter(map(len, typed), np.intp), self)

    def relations(self, first_roots: np.ndarray, second_roots: np.ndarray) -> np.ndarray:
        keys = pair_keys(first_roots, second_roots)
        places = self._pairs.searchsorted(keys)
        return self._relations[places] * (self._pairs[places] == keys)

    def _word(self, word: str) -> Word:
        plain = unaccented(word) or word
        row = self._rows.get(word) or self._rows.get(plain, 0)
        form = self._forms[row] if row else word
        stem = word_key(self._stemmer.stemWord(form.lower()))
        root, kind, idf, rarity = self._entries[row].item()
        key = word_key(word)
        if (number := self.language.number_value(plain)) is not None:
            key = stem = root = word_key(number)
            kind = NUMBER
        elif not row:
            # An unknown form borrows the meaning of a known word with its stem. With none, it may be a name.
            root, place = stem, self._stems.searchsorted(np.uint32(stem))
            if self._stems[place] == stem:
                row = int(self._stem_rows[place])
                kind = int(self._entries["kind"][row])
            else:
                form = word.capitalize()
        if plain in self.language.negations:
            kind = NEGATION
        elif plain in self.language.function_words:
            kind = FUNCTION
        trigrams = [crc32(gram.encode()) for gram in character_ngrams(f" {number or plain} ", 3)]
        return Word(form, (key, stem, root), kind, plain in self.language.agent_markers, idf, rarity, row, trigrams)
