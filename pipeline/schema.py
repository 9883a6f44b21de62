"""The keys and types of params.yaml."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, NonNegativeInt, PositiveInt, model_validator

Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")]
Names = Annotated[list[str], Field(min_length=1)]
Language = Literal["pt", "en"]
Split = Literal["train", "dev", "test"]
Share = Annotated[float, Field(gt=0, le=1)]
Folds = Annotated[int, Field(ge=2)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        unknown = [key for key in given if key not in cls.model_fields] if isinstance(given, dict) else []
        if unknown:
            raise ValueError(f"unknown key {unknown[0]!r}. Choose among: {', '.join(cls.model_fields)}")
        return given


class Corpus(Section):
    language: Language
    path: str
    files: dict[Split, str] = {}
    test_share: Annotated[float, Field(gt=0, lt=1)] | None = None
    columns: dict[Literal["first", "second", "similarity", "entailment"], str] = {}
    scale: Annotated[list[float], Field(min_length=2, max_length=2)] = [1, 5]
    header: bool | None = None
    sizes: dict[Split, PositiveInt] = {}
    report_unseen: bool = False
    credit: str = ""
    licence: str = ""

    @model_validator(mode="after")
    def _consistent(self) -> "Corpus":
        if self.test_share and "test" in self.files:
            raise ValueError("give a test file or `test_share`, not both")
        if ("first" in self.columns) != ("second" in self.columns):
            raise ValueError("`columns` names both `first` and `second`, or neither")
        if self.scale[0] >= self.scale[1]:
            raise ValueError("`scale` is the lowest score, then the highest")
        return self


class Text(Section):
    corpora: Names
    harem: bool


class Rule(Section):
    pairs: NonNegativeInt
    similarity: float


class Derive(Section):
    seed: NonNegativeInt
    training: str
    rules: dict[str, Rule]


class Knowledge(Section):
    min_sources: Annotated[int, Field(ge=1, le=9)]


class Entities(Section):
    c1: NonNegativeFloat
    c2: NonNegativeFloat
    max_iterations: PositiveInt


class VectorSettings(Section):
    words: PositiveInt
    min_sources: Annotated[int, Field(ge=1, le=9)]
    node2vec: Annotated[dict[Literal["size", "walks", "length"], PositiveInt], Field(min_length=3)]
    retrofit: Annotated[dict[Literal["rounds"], PositiveInt], Field(min_length=1)]
    cbow: Annotated[dict[Literal["size", "epochs"], PositiveInt], Field(min_length=2)]
    lsa: Annotated[dict[Literal["size"], PositiveInt], Field(min_length=1)]


class Encoder(Section):
    model: str
    revision: str
    layers: Annotated[list[NonNegativeInt], Field(min_length=1)]
    licence: str


class Lexicon(Section):
    size: Annotated[int, Field(ge=1000)]
    width: Annotated[int, Field(ge=8, le=300)]
    min_sources: PositiveInt
    teacher: str | None


class Selection(Section):
    method: str
    keep: Literal["auto"] | PositiveInt | Share | Names = "auto"


class Sweep(Section):
    families: Names
    regressors: Names
    selection: Names
    training: Names


class Protocol(Section):
    classifiers: Names
    selection: str
    choose_on: Names
    then_train_on: str
    folds: Folds


class Baselines(Section):
    training: Names


class Model(Section):
    language: Language
    training: str
    test: str
    families: Names
    selection: str
    regressor: str
    classifier: str
    classifier_selection: str
    classifier_families: list[str] = []
    balance: Annotated[float, Field(ge=0, le=1)] = 0
    derived_weight: NonNegativeFloat = 0


class Analysis(Section):
    model: str
    regressor: str
    families: Names


class OptIn(Section):
    encoders: dict[Name, Encoder] = {}
    models: dict[Name, Model] = {}


class Params(Section):
    seed: NonNegativeInt
    folds: Folds
    corpora: dict[Name, Corpus]
    training: dict[Name, Annotated[dict[str, Annotated[list[Split], Field(min_length=1)]], Field(min_length=1)]]
    text: Text
    derive: Derive
    knowledge: Knowledge
    entities: Entities
    vectors: dict[Language, Annotated[dict[Name, str], Field(min_length=1)]]
    vector_settings: VectorSettings
    encoders: dict[Name, Encoder]
    lexicon: dict[Language, Lexicon]
    selection: dict[Name, Selection]
    regressors: dict[Name, dict[str, Any]]
    classifiers: dict[Name, dict[str, Any]]
    sweep: Sweep
    protocol: Protocol
    baselines: Baselines
    models: Annotated[dict[Name, Model], Field(min_length=1)]
    analysis: Analysis
    opt_in: OptIn = OptIn()
