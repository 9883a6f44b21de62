"""The details that two texts must agree on to be duplicates, whatever their similarity."""

import re
import sys
from itertools import accumulate
from typing import NamedTuple, Self

from parecido.languages import LANGUAGES
from parecido.model import Model
from parecido.resources.lexicon import NAME
from parecido.text import unaccented, words

_CODE = re.compile(r"[^\W_]+(?:[-/][^\W_]+)*")
_LETTER_THEN_DIGIT = re.compile(r"[^\W\d_][-/]?\d")
_SYMBOL = re.compile(r"[+#$€£%]|(?<!\S)-(?=\d)")
_INNER_WORD = re.compile(r"(?<=[^.!?] )[^\W\d_]+")


class Details(NamedTuple):
    # The numbers in order, the codes, the symbols and the count of negations. These must be equal.
    signature: tuple[object, ...]
    # Names, units, sizes and dates. Each must be among the other text's words.
    names: tuple[str, ...]
    words: tuple[str, ...]
    # In a negated text, how many negations come before each content word.
    negated: dict[str, int]

    @classmethod
    def of(cls, model: Model, text: str) -> Self:
        language = LANGUAGES[model.resources.language]
        typed = language.join_numbers(words(text))
        plain = [sys.intern(unaccented(word) or word) for word in typed]
        values = [language.number_value(word) for word in plain]
        # "A54" and "4B7" are codes; "128GB" is a quantity, which may also be typed with a space.
        found = _CODE.findall(text.lower()) if _LETTER_THEN_DIGIT.search(text) else []
        codes = sorted(re.sub(r"\W", "", code) for code in found if _LETTER_THEN_DIGIT.search(code))
        negations = list(accumulate(int(word in language.negations) for word in plain))
        signature = (*filter(None, values), *codes, *sorted(_SYMBOL.findall(text)), negations[-1])

        capitalised = {unaccented(word.lower()) for word in _INNER_WORD.findall(text) if word[0].isupper()}
        if not model.has_lexicon and text[0].isupper():
            capitalised.add(plain[0])
        names = []
        for place, word in enumerate(plain):
            # "Vitamina A" ends in a name, although "a" is an article.
            if values[place] or (word in language.function_words and (len(word) > 1 or word not in capitalised)):
                continue
            if (
                len(word) == 1
                or (word in capitalised and not text.isupper())
                or (place and values[place - 1])
                or word in language.calendar_and_ordinals
                or (model.has_lexicon and model.resources.lexicon.word(typed[place]).kind == NAME)
            ):
                names.append(word)
        scopes = zip(plain, negations, strict=True) if negations[-1] else ()
        return cls(signature, tuple(names), tuple(plain), {w: n for w, n in scopes if w not in language.function_words})

    def agree(self, other: Self) -> bool:
        """For two texts with the same signature."""
        return (
            all(name in other.words for name in self.names)
            and all(name in self.words for name in other.names)
            and all(other.negated.get(word, count) == count for word, count in self.negated.items())
        )
