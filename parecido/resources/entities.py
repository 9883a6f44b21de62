"""A CRF that tags HAREM's ten categories of named entity."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from parecido.errors import require

CATEGORIES = {
    "ABSTRACCAO": "abstraction",
    "ACONTECIMENTO": "event",
    "COISA": "thing",
    "LOCAL": "place",
    "OBRA": "work",
    "ORGANIZACAO": "organisation",
    "PESSOA": "person",
    "TEMPO": "time",
    "VALOR": "value",
    "OUTRO": "other",
}
_TOKEN = re.compile(r"\w+|[^\w\s]")
_SENTENCE = re.compile(r"[^\n]+?(?:(?<=\w{3}[.!?])(?= [A-ZÀ-Ú])|$)", re.MULTILINE)
_MODEL = "tagger.crfsuite"

Entity = tuple[int, int, str]


def _observations(tokens: Sequence[str]) -> list[list[str]]:
    lowered = ["<s>", "<s>", *(token.lower() for token in tokens), "</s>", "</s>"]
    shapes = ["<s>", *map(_shape, tokens), "</s>"]
    return [
        [
            f"word={word}",
            f"prefix={word[:4]}",
            f"suffix={word[-3:]}",
            f"shape={shapes[at + 1]}",
            f"shapes={'|'.join(shapes[at : at + 3])}",
            *(f"{offset}={lowered[at + 2 + offset]}" for offset in (-2, -1, 1, 2)),
        ]
        for at, word in enumerate(lowered[2:-2])
    ]


def _shape(token: str) -> str:
    if token.isdecimal():
        return f"digits{min(len(token), 5)}"
    return "upper" if token.isupper() else "title" if token.istitle() else "lower" if token.isalnum() else token


def _entities(labels: Sequence[str]) -> list[Entity]:
    found: list[Entity] = []
    for at, label in enumerate(labels):
        if label[0] == "I" and found and found[-1][1:] == (at, label[2:]):
            found[-1] = (found[-1][0], at + 1, label[2:])
        elif label != "O":
            found.append((at, at + 1, label[2:]))
    return found


def harem_sentences(documents: Sequence[dict[str, Any]]) -> Iterator[tuple[list[str], list[str]]]:
    """Tokens and their B/I/O labels, from documents whose entities have character offsets."""
    for document in documents:
        text, labels = document["doc_text"], {}
        for entity in document["entities"]:
            for place, token in enumerate(_TOKEN.finditer(text, entity["start_offset"], entity["end_offset"])):
                labels[token.start()] = f"{'I' if place else 'B'}-{CATEGORIES[entity['label']]}"
        for sentence in _SENTENCE.finditer(text):
            if tokens := list(_TOKEN.finditer(text, *sentence.span())):
                yield [token[0] for token in tokens], [labels.get(token.start(), "O") for token in tokens]


def train_tagger(documents: Sequence[dict[str, Any]], settings: dict[str, Any], folder: Path) -> None:
    trainer = require("pycrfsuite", "parser").Trainer(params=settings, verbose=False)
    for tokens, labels in harem_sentences(documents):
        trainer.append(_observations(tokens), labels)
    folder.mkdir(parents=True, exist_ok=True)
    trainer.train(str(folder / _MODEL))


class EntityTagger:
    def __init__(self, folder: Path) -> None:
        self._tagger = require("pycrfsuite", "parser").Tagger()
        self._tagger.open(str(folder / _MODEL))

    def _tag(self, tokens: Sequence[str]) -> list[Entity]:
        return _entities(self._tagger.tag(_observations(tokens)))

    def categories(self, text: str) -> list[str]:
        """The category of each entity in the text."""
        return [category for _, _, category in self._tag(_TOKEN.findall(text))]

    def evaluate(self, documents: Sequence[dict[str, Any]]) -> dict[str, float]:
        """An entity is right only with its exact span and category."""
        right = predicted = expected = 0
        for tokens, labels in harem_sentences(documents):
            found, gold = set(self._tag(tokens)), set(_entities(labels))
            right, predicted, expected = right + len(found & gold), predicted + len(found), expected + len(gold)
        return {
            "precision": right / max(predicted, 1),
            "recall": right / expected,
            "f1": 2 * right / (predicted + expected),
        }
