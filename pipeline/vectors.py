"""Build or read one language's word-vector sets."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from parecido.files import read_words, write_json, written_whole
from parecido.learning.jobs import run_jobs
from parecido.resources import Resources, vector_files, vector_training
from parecido.resources.download import fetch
from parecido.resources.knowledge import Triple, read_triples
from parecido.resources.vectors import WordVectors
from parecido.text import tokens
from pipeline.stage import RESOURCES, TRIPLES, mirror, params, read_yaml, run
from pipeline.text import TEXT


def _settings(method: str) -> dict[str, int]:
    return {**params()["vector_settings"][method], "seed": params()["seed"]}


def _sentences(language: str) -> list[list[str]]:
    sentences = [tokens(sentence) for sentence in read_words(TEXT / f"{language}.txt")]
    random.Random(params()["seed"]).shuffle(sentences)
    return sentences


def _triples() -> list[Triple]:
    return read_triples(TRIPLES, params()["vector_settings"]["min_sources"])


def _spacy(language: str) -> WordVectors:
    return vector_files.read_spacy(Resources(RESOURCES, language).path("spacy"), params()["vector_settings"]["words"])


BUILDERS: dict[str, Callable[[str], WordVectors]] = {
    "spacy": _spacy,
    "node2vec": lambda _: vector_training.train_node2vec(_triples(), **_settings("node2vec")),
    "retrofit": lambda language: vector_training.retrofit(
        _spacy(language), _triples(), _settings("retrofit")["rounds"]
    ),
    "cbow": lambda language: vector_training.train_cbow(_sentences(language), **_settings("cbow")),
    "lsa": lambda language: vector_training.train_lsa(_sentences(language), **_settings("lsa")),
}


def build(source: str, language: str) -> WordVectors:
    limit, published = params()["vector_settings"]["words"], read_yaml("sources.yaml")["vector_sets"]
    if source in BUILDERS:
        return BUILDERS[source](language)
    if source not in published:
        return vector_files.read_vectors(Path(source), limit)
    with tempfile.TemporaryDirectory(dir=".", prefix=".partial-") as scratch:
        files = [fetch(name, routes, Path(scratch), mirror()) for name, routes in published[source]["files"].items()]
        if len(files) == 2:
            return vector_files.read_safetensors(files[0], files[1], limit)
        return vector_files.read_vectors(files[0], limit, **published[source].get("options", {}))


def main(language: str) -> None:
    sets = params()["vectors"][language]
    sentences = len(read_words(TEXT / f"{language}.txt")) if len(sets) > 1 else 0
    built = run_jobs(build, [(source, language) for source in sets.values()], sentences)
    with written_whole(Resources(RESOURCES, language).path("vectors")) as folder:
        write_json(folder / "sets.json", sets)
        for name, vectors in zip(sets, built, strict=True):
            vectors.save(folder / name)


if __name__ == "__main__":
    run(main)
