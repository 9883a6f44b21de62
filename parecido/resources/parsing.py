"""spaCy's analysis of sentences: tokens, lemmas, tags and dependencies."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from parecido.errors import require

# spaCy's universal tags, split by the first morphological mark that the token has.
_REFINEMENTS = {
    "VERB": {"VerbForm=Inf": "infinitive", "VerbForm=Ger": "gerund", "VerbForm=Part": "participle", "": "finite_verb"},
    "AUX": {"VerbForm=Fin": "finite_auxiliary", "": "nonfinite_auxiliary"},
    "DET": {
        "Definite=Def": "definite_article",
        "Definite=Ind": "indefinite_article",
        "PronType=Prs": "possessive",
        "": "determiner",
    },
    "PRON": {"PronType=Prs": "personal_pronoun", "PronType=Rel": "relative_pronoun", "": "other_pronoun"},
    "ADV": {"Polarity=Neg": "negative_adverb", "": "adverb"},
    "ADP": {"PronType=Art": "contracted_preposition", "": "preposition"},
    "NOUN": {"": "noun"},
    "PROPN": {"": "proper_noun"},
    "ADJ": {"": "adjective"},
    "NUM": {"": "numeral"},
    "CCONJ": {"": "coordinating_conjunction"},
    "SCONJ": {"": "subordinating_conjunction"},
    "PUNCT": {"": "punctuation"},
    "X": {"": "other"},
}
TAGS = [tag for options in _REFINEMENTS.values() for tag in options.values()]
ANNOTATIONS = "sentences.parquet"


class Parse(NamedTuple):
    tokens: list[str]
    lemmas: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]


def load_spacy(folder: Path, *without: str) -> Any:
    return require("spacy", "parser").load(folder, exclude=["ner", "senter", *without])


def refined_tag(token: Any) -> str:
    marks = str(token.morph)
    return next(tag for mark, tag in _REFINEMENTS.get(token.pos_, _REFINEMENTS["X"]).items() if mark in marks)


class Parser:
    """Analyses sentences, except those already stored in the `annotations` folder."""

    def __init__(self, model: Path, annotations: Path) -> None:
        self._model, self._annotations = model, annotations / ANNOTATIONS

    @cached_property
    def _pipeline(self) -> Any:
        return load_spacy(self._model)

    @cached_property
    def _stored(self) -> dict[str, Parse]:
        if not self._annotations.exists():
            return {}
        from pyarrow import parquet

        columns = parquet.read_table(self._annotations).to_pydict()
        return dict(zip(columns.pop("text"), map(Parse, *columns.values()), strict=True))

    def parse(self, texts: Sequence[str]) -> list[Parse]:
        missing = [text for text in texts if text not in self._stored]
        documents = self._pipeline.pipe(missing, batch_size=128) if missing else []
        fresh = {
            text: Parse(
                [token.text for token in document],
                [token.lemma_.lower() for token in document],
                [refined_tag(token) for token in document],
                [token.head.i for token in document],
                [token.dep_ for token in document],
            )
            for text, document in zip(missing, documents, strict=True)
        }
        return [fresh.get(text) or self._stored[text] for text in texts]
