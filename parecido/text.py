"""Cleaning text and cutting it into words."""

import re
import unicodedata

MAX_CHARACTERS = 10_000

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TOKEN = re.compile(r"[^\W_]+")
# A number with its separators, a run of letters, or one symbol that carries meaning.
_WORD = re.compile(r"[^\W\d_]+|\d+(?:[.,]\d+)*|[$%+€£\u2600-\u27bf\U0001f000-\U0001faff]")
_ACCENT = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """Composed accents, single spaces, and no invisible or control characters."""
    if not text.isprintable() or "\ufe0f" in text:
        text = _UNPRINTABLE.sub(" ", _INVISIBLE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def tokens(text: str) -> list[str]:
    """The paper's tokens: lower-cased runs of letters and digits."""
    return _TOKEN.findall(text.lower())


def words(text: str) -> list[str]:
    """Lower-cased words, numbers and symbols. Text that has none counts as one word."""
    return _WORD.findall(text.lower().replace("n't", " not").replace("n’t", " not")) or [text.lower() or "?"]


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text))


def character_ngrams(word: str, size: int) -> list[str]:
    return [word[start : start + size] for start in range(len(word) - size + 1)]


def for_terminal(text: str) -> str:
    """Show control characters as escapes, so that text can't colour or steer a terminal."""
    return re.sub(
        "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]",
        lambda found: ascii(found[0])[1:-1],
        text,
    )
