"""Gather each language's training text, and fit IDF on it."""

from collections import defaultdict
from pathlib import Path

from parecido.files import read_json, write_words
from parecido.resources import Resources
from parecido.resources.entities import harem_sentences
from parecido.resources.idf import Idf
from parecido.text import tidy
from pipeline.stage import PAIRS, RAW, RESOURCES, params, read_parquet, run

TEXT = Path("data/text")


def main() -> None:
    pairs = read_parquet(PAIRS)
    pairs = pairs[pairs["corpus"].isin(params()["text"]["corpora"]) & (pairs["split"] != "test")]
    sentences: dict[str, set[str]] = defaultdict(set)
    for language, first, second in zip(pairs["language"], pairs["first"], pairs["second"], strict=True):
        sentences[language] |= {tidy(first), tidy(second)}
    for path in RAW.glob("harem/*.json") if params()["text"]["harem"] else []:
        sentences["pt"] |= {tidy(" ".join(tokens)) for tokens, _ in harem_sentences(read_json(path))}
    for language, texts in sentences.items():
        write_words(TEXT / f"{language}.txt", sorted(texts))
        Idf.fit(sorted(texts)).save(Resources(RESOURCES, language).path("idf"))


if __name__ == "__main__":
    run(main)
