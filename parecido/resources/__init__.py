"""What features are computed from, laid out alike in the pipeline's data and in a model folder."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from parecido.files import read_json

if TYPE_CHECKING:
    from parecido.resources.encoder import Encoder
    from parecido.resources.entities import EntityTagger
    from parecido.resources.idf import Idf
    from parecido.resources.knowledge import KnowledgeBase
    from parecido.resources.lexicon import Lexicon
    from parecido.resources.parsing import Parser
    from parecido.resources.vectors import WordVectors


@dataclass
class Resources:
    """One language's resources under `root`. Each is imported and loaded on first use."""

    root: Path
    language: str
    _encoders: dict[str, Encoder] = field(default_factory=dict)

    def path(self, name: str) -> Path:
        """Encoders serve every language; everything else has a folder per language."""
        return self.root / name if name.startswith("encoders/") else self.root / name / self.language

    @cached_property
    def parser(self) -> Parser:
        from parecido.resources.parsing import Parser

        return Parser(self.path("spacy"), self.path("annotations"))

    @cached_property
    def knowledge(self) -> KnowledgeBase:
        from parecido.resources.knowledge import KnowledgeBase

        return KnowledgeBase(self.path("knowledge"))

    @cached_property
    def entities(self) -> EntityTagger:
        from parecido.resources.entities import EntityTagger

        return EntityTagger(self.path("entities"))

    @cached_property
    def idf(self) -> Idf:
        from parecido.resources.idf import Idf

        return Idf.load(self.path("idf"))

    @cached_property
    def vectors(self) -> dict[str, WordVectors]:
        from parecido.resources.vectors import WordVectors

        folder = self.path("vectors")
        return {name: WordVectors.load(folder / name) for name in read_json(folder / "sets.json")}

    @cached_property
    def lexicon(self) -> Lexicon:
        from parecido.resources.lexicon import Lexicon

        return Lexicon(self.path("lexicon"), self.language)

    def encoder(self, name: str) -> Encoder:
        from parecido.resources.encoder import Encoder

        if name not in self._encoders:
            self._encoders[name] = Encoder(self.path(f"encoders/{name}"))
        return self._encoders[name]
