"""Portuguese training pairs made by rule, for what ASSIN doesn't show.

Their labels come from the rule that made them, not from people.
"""

import random
import re
from collections.abc import Callable, Mapping, Sequence

import pandas as pd

from parecido.corpora.short_pairs import SHORT_KINDS, ShortPairs
from parecido.languages import LANGUAGES
from parecido.text import tokens, unaccented

_PORTUGUESE = LANGUAGES["pt"]
_VERB = re.compile(
    r"\b(?:se |me )?(?:é|são|está|estão|estava|foi|foram|era|será|tem|têm|vai|vão|pode|podem|deve|quer|há|fez|disse"
    r"|[a-zà-ú]{3,}(?:ou|aram|eram|iram|iu))\b"
)
_NOUN_PHRASE = re.compile(r"\b(?:[Oo]s?|[Aa]s?|[Uu]ma?) \w{3,}")
_NAME = re.compile(r"(?<=[a-zà-ú] )[A-Z][a-zà-ú]{3,}")
_NUMBER_WORDS = "dois três quatro cinco seis sete oito nove dez vinte trinta".split()
_NUMBER = re.compile(rf"\b(?:\d+|duas|{'|'.join(_NUMBER_WORDS)})\b", re.IGNORECASE)


class _Editor:
    """Each method changes a sentence's meaning, or returns None where it can't."""

    def __init__(self, antonyms: Mapping[str, list[str]], names: Sequence[str], seed: int) -> None:
        self.antonyms, self.names, self.random = antonyms, names, random.Random(seed)

    def negated(self, text: str) -> str | None:
        if _PORTUGUESE.negations & set(tokens(unaccented(text))):
            return re.sub(r"\bnão ", "", text) if text.count("não ") == 1 else None
        verb = _VERB.search(text)
        negation = self.random.choices(["não", "nunca"], [9, 1])[0]
        return f"{text[: verb.start()]}{negation} {text[verb.start() :]}" if verb else None

    def antonym(self, text: str) -> str | None:
        found = [word for word in re.finditer(r"\w{3,}", text) if word[0] in self.antonyms]
        return self._replaced(text, found, lambda word: self.antonyms[word])

    def number(self, text: str) -> str | None:
        def others(number: str) -> list[str]:
            if number.isdecimal():
                return [str(int(number) + step) for step in (1, 2, 5, 10, int(number) + 3)]
            return [word for word in _NUMBER_WORDS[1:] if word != number.lower()]

        return self._replaced(text, list(_NUMBER.finditer(text)), others)

    def name(self, text: str) -> str | None:
        others = [name for name in self.random.sample(self.names, min(3, len(self.names))) if name not in text]
        return self._replaced(text, list(_NAME.finditer(text)) if others else [], lambda _: others)

    def roles(self, text: str) -> str | None:
        phrases = list(_NOUN_PHRASE.finditer(text))
        if len(phrases) < 2 or phrases[0][0].lower() == phrases[1][0].lower():
            return None
        one, other = phrases[:2]
        between = text[one.end() : other.start()]
        if not _VERB.search(between) or len(between.split()) > 5:
            return None
        return text[: one.start()] + other[0] + between + one[0] + text[other.end() :]

    def _replaced(self, text: str, found: list[re.Match[str]], options: Callable[[str], list[str]]) -> str | None:
        if not found:
            return None
        word = self.random.choice(found)
        return text[: word.start()] + self.random.choice(options(word[0])) + text[word.end() :]

    def fragment(self, text: str) -> str:
        """A few consecutive words, as short as a title or a query."""
        words, size = text.split(), self.random.randint(1, 7)
        start = self.random.randint(0, max(0, len(words) - size))
        return " ".join(words[start : start + size])


EDITS = {
    edit.__name__: edit for edit in (_Editor.negated, _Editor.antonym, _Editor.number, _Editor.name, _Editor.roles)
}
KINDS = ["identical", "unrelated", *EDITS, *SHORT_KINDS, "long_identical"]
# The other kinds are "none". Restated fragments are too loose to teach entailment, so they have no label.
_LABELS = {"reworded": "", "leftovers": "", **{kind: "paraphrase" for kind in KINDS if kind.endswith("identical")}}


def derive_pairs(
    pairs: pd.DataFrame, antonyms: Mapping[str, list[str]], rules: Mapping[str, Mapping[str, float]], seed: int
) -> pd.DataFrame:
    """Up to `rules[kind]["pairs"]` pairs of each kind, scored `rules[kind]["similarity"]`.

    `source_first` and `source_second` are the sentences that each pair came from, which lets folds stay apart.
    """
    sentences = sorted({*pairs["first"], *pairs["second"]})
    editor = _Editor(antonyms, sorted({name for text in sentences for name in _NAME.findall(text)}), seed)
    draw = editor.random
    short = ShortPairs(pairs, draw)
    close = pairs[(pairs["similarity"] >= 4.75) & pairs["entailment"].isin(["entailment", "paraphrase"])]
    restated = dict(zip(close["second"], close["first"], strict=True))

    def shortened(text: str) -> str:
        return editor.fragment(text) if draw.random() < 0.4 else text

    def made(kind: str, source: str) -> tuple[str, ...] | None:
        if kind in SHORT_KINDS:
            return SHORT_KINDS[kind](short, source)
        if kind == "long_identical":
            other = draw.choice(sentences)
            return *[" ".join([source, other] * draw.randint(2, 5))] * 2, source, other
        if kind == "identical":
            other = draw.choice(sentences) if draw.random() < 0.25 else source
            text = shortened(source) if other == source else f"{source} {other}"
            return text, text, source, other
        if kind == "unrelated":
            other = draw.choice(sentences)
            texts = (editor.fragment(source), editor.fragment(other)) if draw.random() < 0.4 else (source, other)
            shared = set(tokens(unaccented(texts[0]))) & set(tokens(unaccented(texts[1])))
            return None if shared - _PORTUGUESE.function_words or texts[0] == texts[1] else (*texts, source, other)
        # An edit is set against a restatement where there is one, so that it is learnt amid other changes.
        if source in restated:
            original, partner = source, restated[source]
        else:
            original = partner = source if kind == "roles" else shortened(source)
        edited = EDITS[kind](editor, original)
        if not edited or edited == partner:
            return None
        first, second = draw.sample([partner, edited], 2)
        return first, second, source, restated.get(source, source)

    records = []
    for kind, rule in rules.items():
        label = _LABELS.get(kind, "none")
        attempts = (made(kind, source) for source in draw.sample(sentences, len(sentences)))
        for number, pair in zip(range(int(rule["pairs"])), filter(None, attempts), strict=False):
            records.append((f"{kind}-{number + 1}", *pair, float(rule["similarity"]), label))
    columns = ["id", "first", "second", "source_first", "source_second", "similarity", "entailment"]
    return pd.DataFrame(records, columns=columns)
