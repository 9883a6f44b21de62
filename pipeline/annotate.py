"""Analyse each distinct sentence with spaCy."""

import pandas as pd

from parecido.learning.jobs import run_jobs
from parecido.resources import Resources
from parecido.resources.parsing import ANNOTATIONS, Parse
from parecido.text import tidy
from pipeline.stage import PAIRS, RESOURCES, read_parquet, run, write_parquet

_SENTENCES_PER_JOB = 4096


def analyse(language: str, texts: list[str]) -> list[Parse]:
    return Resources(RESOURCES, language).parser.parse(texts)


def main() -> None:
    tables = {}
    for language, pairs in read_parquet(PAIRS).groupby("language"):
        texts = sorted({tidy(text) for text in (*pairs["first"], *pairs["second"])})
        jobs = [(language, texts[at : at + _SENTENCES_PER_JOB]) for at in range(0, len(texts), _SENTENCES_PER_JOB)]
        parses = [parse for part in run_jobs(analyse, jobs, len(pairs)) for parse in part]
        tables[str(language)] = pd.DataFrame(parses).assign(text=texts)
    for language, table in tables.items():
        write_parquet(table, Resources(RESOURCES, language).path("annotations") / ANNOTATIONS)


if __name__ == "__main__":
    run(main)
