"""Derived pairs of a few words, like queries and titles.

In ASSIN, texts that mean the same always share many words. These pairs part meaning from overlap.
"""

import random
from collections import defaultdict
from difflib import SequenceMatcher

import pandas as pd

from parecido.languages import LANGUAGES
from parecido.text import tokens, unaccented

# The two texts, then the training sentences that they came from.
Made = tuple[str, ...] | None


def content_words(words: list[str]) -> list[str]:
    return [word for word in words if unaccented(word) not in LANGUAGES["pt"].function_words]


class ShortPairs:
    """Each public method makes one kind of pair from a training sentence, or returns None where it can't."""

    def __init__(self, pairs: pd.DataFrame, draw: random.Random) -> None:
        self.draw = draw
        close = pairs[pairs["similarity"] >= 4.25]
        self._restated = dict(zip(close["second"], close["first"], strict=True))
        self._restatements = list(self._restated)
        self._holders = defaultdict(list)
        for sentence in sorted({*pairs["first"], *pairs["second"]}):
            for word in dict.fromkeys(content_words(tokens(sentence))):
                self._holders[word].append(sentence)
        self._common = [word for word, holders in self._holders.items() if len(holders) >= 3 and word.isalpha()]

    def _around(self, words: list[str], place: int) -> list[str]:
        return words[max(0, place - self.draw.randint(1, 3)) : place + self.draw.randint(2, 4)]

    def reworded(self, source: str) -> Made:
        """The stretch in which two restatements of one thing differ most."""
        if source not in self._restated:
            return None
        one, other = tokens(source), tokens(self._restated[source])
        spans = [
            (a, b, c, d)
            for kind, a, b, c, d in SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
            for sides in [(content_words(one[a:b]), content_words(other[c:d]))]
            if kind == "replace"
            and all(1 <= len(side) <= 3 for side in sides)
            and abs(len(sides[0]) - len(sides[1])) < 2
            if set(sides[0]).isdisjoint(other) and set(sides[1]).isdisjoint(one)
        ]
        if not spans:
            return None
        a, b, c, d = max(spans, key=lambda span: span[1] - span[0])
        before, after = min(a, c, self.draw.randint(0, 2)), self.draw.randint(0, 2)
        return (
            " ".join(one[a - before : b + after]),
            " ".join(other[c - before : d + after]),
            source,
            self._restated[source],
        )

    def leftovers(self, source: str) -> Made:
        """Two restatements of one thing, without the content words that they share."""
        if source not in self._restated:
            return None
        one, other = tokens(source), tokens(self._restated[source])
        shared = sorted(set(content_words(one)) & set(other))
        dropped = self.draw.sample(shared, max(0, len(shared) - self.draw.randint(0, 1)))
        sides = []
        for words in (one, other):
            kept = {place for place, word in enumerate(words) if content_words([word]) and word not in dropped}
            links = {place - 1 for place in kept if place and not content_words([words[place - 1]])}
            sides.append([words[place] for place in sorted(kept | links)])
        sizes = [len(set(content_words(side)) - set(shared)) for side in sides]
        if min(sizes) < 2 or max(sizes) > min(6, min(sizes) + 1):
            return None
        return *map(" ".join, sides), source, self._restated[source]

    def one_word_shared(self, source: str) -> Made:
        words = tokens(source)
        shared = self.draw.choice(content_words(words) or [""])
        other = self.draw.choice(self._holders.get(shared, [source]))
        if other == source or len(set(content_words(words)) & set(tokens(other))) > 1:
            return None
        sides = [self._around(each, each.index(shared)) for each in (words, tokens(other))]
        return (*map(" ".join, sides), source, other) if all(len(content_words(side)) > 1 for side in sides) else None

    def one_word_replaced(self, source: str) -> Made:
        words = tokens(source)
        words = self._around(words, self.draw.randrange(len(words))) if words else []
        if not 2 <= len(content_words(words)) <= 3 or not self._common:
            return None
        old, new = self.draw.choice(content_words(words)), self.draw.choice(self._common)
        changed = [new if word == old else word for word in words]
        return None if new in words else (" ".join(words), " ".join(changed), source, source)

    def short_unrelated(self, source: str) -> Made:
        """Leftovers of two different pairs, so that only meaning tells them from true leftovers."""
        others = (self.leftovers(self.draw.choice(self._restatements)) for _ in range(20))
        one = self.leftovers(source) or (" ".join(content_words(tokens(source))[: self.draw.randint(2, 5)]), "", source)
        other = next(filter(None, others), None) if self._restatements else None
        if not other or not one[0] or set(content_words(one[0].split())) & set(tokens(other[3])):
            return None
        return one[0], other[1], source, other[3]

    def short_identical(self, source: str) -> Made:
        """One or two words, favouring names and numbers, which no vector describes."""
        words = source.split()
        unusual = [word for word in words[1:] if not word.islower()]
        return *[" ".join(self.draw.choices(unusual or words, k=self.draw.randint(1, 2)))] * 2, source, source


SHORT_KINDS = {name: make for name, make in vars(ShortPairs).items() if not name.startswith("_")}
