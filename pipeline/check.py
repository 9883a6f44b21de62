"""Find mistakes in params.yaml before any long stage runs."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from parecido.corpora.derived import KINDS
from parecido.errors import ParecidoError
from parecido.features import FAMILIES, family
from parecido.files import write_text
from parecido.learning.folds import DERIVED
from parecido.learning.learners import CLASSIFIERS, HEAD_SETTINGS, REGRESSORS, make_estimators
from parecido.learning.selection import METHODS
from pipeline.schema import Model, Params
from pipeline.stage import OPT_IN_FAMILIES, params, read_yaml, run

VECTOR_BUILDERS = ["spacy", "node2vec", "retrofit", "cbow", "lsa"]
_PAPER_FAMILIES = ["lexical", "syntactic", "semantic", "distributional"]
_DEFAULT_FAMILIES = [name for name in FAMILIES if name not in OPT_IN_FAMILIES]


class Checker:
    def __init__(self, given: Params) -> None:
        self.given = given
        self.mistakes: list[str] = []

    def among(self, key: str, values: str | Iterable[str], choices: Collection[str]) -> None:
        listed = [values] if isinstance(values, str) else list(values)
        for value in dict.fromkeys(listed):
            if value not in choices:
                self.mistakes.append(f"{key}: {value!r} is not known here. Choose among: {', '.join(choices)}")
            elif listed.count(value) > 1:
                self.mistakes.append(f"{key}: {value!r} is listed twice. List it once")

    def corpora_in(self, language: str) -> list[str]:
        return [name for name, corpus in self.given.corpora.items() if corpus.language == language]

    def trainings_in(self, language: str) -> list[str]:
        return [name for name, parts in self.given.training.items() if set(parts) <= set(self.corpora_in(language))]

    def splits(self, name: str) -> list[str]:
        corpus = self.given.corpora[name]
        return [*(corpus.files or ["train"]), *(["test"] if corpus.test_share else [])]

    def data(self) -> None:
        given = self.given
        if DERIVED in given.corpora:
            self.mistakes.append(f"corpora.{DERIVED}: this name is reserved. Choose another")
        downloaded = {source["into"] for source in read_yaml("sources.yaml")["sources"].values()}
        for name, corpus in given.corpora.items():
            for path in [Path(corpus.path, file) for file in corpus.files.values() or [""]]:
                if corpus.path not in downloaded and not path.is_file():
                    self.mistakes.append(f"corpora.{name}.path: there is no file {path}")
        for name, parts in given.training.items():
            self.among(f"training.{name}", parts, given.corpora)
            known = [corpus for corpus in parts if corpus in given.corpora]
            for part in known:
                self.among(f"training.{name}.{part}", parts[part], self.splits(part))
            if len({given.corpora[corpus].language for corpus in known}) > 1:
                self.mistakes.append(f"training.{name}: it mixes languages. Keep to the corpora of one")
        self.among("text.corpora", given.text.corpora, given.corpora)
        self.among("derive.training", given.derive.training, self.trainings_in("pt"))
        self.among("derive.rules", given.derive.rules, KINDS)

    def resources(self) -> None:
        own = [path.as_posix() for path in sorted(Path("data/vectors").glob("[!.]*"))]
        choices = [*VECTOR_BUILDERS, *read_yaml("sources.yaml")["vector_sets"], *own, "a file in data/vectors/"]
        for language, sets in self.given.vectors.items():
            for name, source in sets.items():
                self.among(f"vectors.{language}.{name}", source, choices)
        for language, lexicon in self.given.lexicon.items():
            self.among(f"lexicon.{language}.teacher", lexicon.teacher or [], self.given.encoders)

    def learners(self) -> None:
        patterns = [
            f"(?:{pattern})(?:_lower|_higher|_first|_second)?" for f in FAMILIES for pattern in family(f).columns
        ]
        for name, selection in self.given.selection.items():
            self.among(f"selection.{name}.method", selection.method, METHODS)
            for column in selection.keep if isinstance(selection.keep, list) else []:
                if not any(re.fullmatch(pattern, column) for pattern in patterns):
                    self.mistakes.append(f"selection.{name}.keep: {column!r} is no feature. See docs/features.md")
        for section, kinds in (("regressors", REGRESSORS), ("classifiers", CLASSIFIERS)):
            for name, entry in getattr(self.given, section).items():
                self._learner(f"{section}.{name}", {"learner": name, **entry}, kinds)

    def _learner(self, key: str, settings: dict[str, Any], kinds: dict[str, Any]) -> None:
        before = len(self.mistakes)
        self.among(f"{key}.learner", [str(settings["learner"])], [*kinds, "blend"])
        if settings["learner"] == "blend":
            self.among(key, settings, ["learner", "members", *HEAD_SETTINGS])
            members = settings.get("members")
            if not (members and isinstance(members, dict) and all(isinstance(x, dict) for x in members.values())):
                self.mistakes.append(f"{key}.members: give one or more of {', '.join(kinds)}, each with its settings")
                return
            self.among(f"{key}.members", members, kinds)
            for name in members.keys() & kinds.keys():
                self.among(f"{key}.members.{name}", members[name], [*kinds[name]().get_params(), "share", "copies"])
        elif len(self.mistakes) == before:
            self.among(key, settings, ["learner", "copies", *kinds[settings["learner"]]().get_params(), *HEAD_SETTINGS])
        try:
            # scikit-learn checks values when it fits, before it looks at the data.
            for estimator, _ in (
                make_estimators(settings, kinds is CLASSIFIERS, 0) if len(self.mistakes) == before else []
            ):
                try:
                    estimator.fit(np.empty((0, 0)), [])
                except ValueError as error:
                    if isinstance(error, TypeError):
                        raise
        except (TypeError, ZeroDivisionError) as error:
            self.mistakes.append(f"{key}: {error}")

    def model(self, key: str, model: Model, families: list[str]) -> None:
        given, language = self.given, model.language
        self.among(f"{key}.training (in {language})", model.training, self.trainings_in(language))
        tests = [name for name in self.corpora_in(language) if "test" in self.splits(name)]
        self.among(f"{key}.test (in {language})", model.test, tests)
        for field in ("families", "classifier_families"):
            self.among(
                f"{key}.{field}", getattr(model, field), [f for f in families if language in family(f).languages]
            )
        self.among(f"{key}.selection", model.selection, given.selection)
        self.among(f"{key}.classifier_selection", model.classifier_selection, given.selection)
        self.among(f"{key}.regressor", model.regressor, given.regressors)
        self.among(f"{key}.classifier", model.classifier, given.classifiers)

    def experiments(self) -> None:
        given, portuguese = self.given, self.trainings_in("pt")
        self.among("sweep.families", given.sweep.families, _PAPER_FAMILIES)
        self.among("sweep.regressors", given.sweep.regressors, given.regressors)
        self.among("sweep.selection", given.sweep.selection, given.selection)
        self.among("sweep.training", given.sweep.training, portuguese)
        self.among("protocol.classifiers", given.protocol.classifiers, given.classifiers)
        self.among("protocol.selection", given.protocol.selection, given.selection)
        self.among("protocol.choose_on", given.protocol.choose_on, portuguese)
        self.among("protocol.then_train_on", given.protocol.then_train_on, portuguese)
        self.among("baselines.training", given.baselines.training, given.training)
        self.among("analysis.model", given.analysis.model, given.models)
        self.among("analysis.regressor", given.analysis.regressor, given.regressors)
        self.among("analysis.families", given.analysis.families, _DEFAULT_FAMILIES)
        for name, model in given.models.items():
            self.model(f"models.{name}", model, _DEFAULT_FAMILIES)
        for name, model in given.opt_in.models.items():
            self.model(f"opt_in.models.{name}", model, FAMILIES)


def mistakes_in(given: Any) -> list[str]:
    try:
        checker = Checker(Params.model_validate(given))
    except ValidationError as error:
        return [
            f"{'.'.join(map(str, each['loc'])) or 'top level'}: {each['msg'].removeprefix('Value error, ')}"
            for each in error.errors()
        ]
    checker.data()
    checker.resources()
    checker.learners()
    checker.experiments()
    return checker.mistakes


def main() -> None:
    if mistakes := mistakes_in(params()):
        raise ParecidoError("params.yaml needs mending.\n" + "\n".join(f"  {mistake}" for mistake in mistakes))
    write_text(Path("data/checked"), "params.yaml is valid.\n")


if __name__ == "__main__":
    run(main)
