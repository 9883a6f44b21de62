"""Read one corpus into a checked table of pairs, and write its data card."""

from pathlib import Path
from typing import Any

import pandas as pd

from parecido.card import markdown_table
from parecido.corpora.pairs import labelled_pairs
from parecido.corpora.reading import read_table
from parecido.errors import ParecidoError
from parecido.files import sha256, write_text
from parecido.learning.folds import hold_out
from parecido.learning.predictor import ASSIN_SCALE, rescaled
from pipeline.stage import CORPORA, REPORTS, params, read_yaml, run, write_parquet


def corpus_files(name: str) -> dict[str, Path]:
    corpus = params()["corpora"][name]
    path = Path(corpus["path"])
    return {split: path / file for split, file in corpus["files"].items()} if "files" in corpus else {"train": path}


def terms(name: str) -> dict[str, str]:
    """A corpus's credit and licence: its own, or else its download's."""
    corpus = params()["corpora"][name]
    source: dict[str, str] = next(
        (s for s in read_yaml("sources.yaml")["sources"].values() if s["into"] == corpus["path"]), {}
    )
    return {key: corpus.get(key) or source.get(key, "not stated") for key in ("credit", "licence")}


def read_split(path: Path, corpus: dict[str, Any]) -> pd.DataFrame:
    columns, scale = corpus.get("columns", {}), tuple(corpus.get("scale", ASSIN_SCALE))
    texts = [columns["first"], columns["second"]] if "first" in columns else None
    table = read_table(path, header=corpus.get("header"), expected=list(columns.values()))
    try:
        pairs = labelled_pairs(table, scale, texts, columns.get("similarity"), columns.get("entailment"))
    except ParecidoError as error:
        raise ParecidoError(
            str(error).split("Choose with --")[0] + "Its entry in params.yaml sets `columns` and `scale`."
        ) from None
    return pairs.assign(similarity=rescaled(pairs["similarity"].to_numpy(), scale, ASSIN_SCALE))


def data_card(name: str, pairs: pd.DataFrame) -> str:
    splits = [
        [
            split,
            len(part),
            len({*part["first"], *part["second"]}),
            f"{part['similarity'].mean():.2f}",
            ", ".join(
                f"{label or 'unlabelled'} {count}" for label, count in sorted(part["entailment"].value_counts().items())
            ),
        ]
        for split, part in pairs.groupby("split", sort=False)
    ]
    files = [[path.name, sha256(path)] for path in corpus_files(name).values()]
    return (
        f"# {name}\n\n- Language: `{params()['corpora'][name]['language']}`\n"
        f"- Credit: {terms(name)['credit']}\n- Licence: {terms(name)['licence']}\n"
        f"- Table: `{(CORPORA / name).as_posix()}.parquet`, with similarity from 1 to 5\n\n"
        + markdown_table(["split", "pairs", "distinct sentences", "mean similarity", "labels"], splits)
        + "\n"
        + markdown_table(["file", "SHA-256"], files)
    )


def main(name: str) -> None:
    corpus = params()["corpora"][name]
    parts = []
    for split, path in corpus_files(name).items():
        parts.append(read_split(path, corpus).assign(split=split))
        expected = corpus.get("sizes", {}).get(split, len(parts[-1]))
        if len(parts[-1]) != expected:
            raise ParecidoError(f"{path} has {len(parts[-1])} pairs, not the published {expected}. Fetch it again.")
    pairs = pd.concat(parts, ignore_index=True).assign(corpus=name, language=corpus["language"])
    if "test_share" in corpus:
        held = hold_out(pairs, corpus["test_share"], params()["seed"])
        if held.sum() < corpus["test_share"] * len(pairs) / 2:
            raise ParecidoError(f"{name}: too many pairs share sentences to split them. Give a test file instead.")
        pairs.loc[held, "split"] = "test"
    write_parquet(pairs, CORPORA / f"{name}.parquet")
    write_text(REPORTS / "corpora" / f"{name}.md", data_card(name, pairs))


if __name__ == "__main__":
    run(main)
