"""The command line's arguments. Commands are imported only when run, so that help is instant."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from parecido.errors import ParecidoError
from parecido.text import for_terminal

_FORMATS = "CSV, TSV, JSON Lines, Excel, Parquet or ASSIN XML; - for standard input"
_MODEL = "a model folder, or a release as REPOSITORY#name@v1.0.0"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="parecido",
        description="Semantic similarity and entailment for Portuguese.",
        epilog="example: parecido score pairs.csv --model models/fast",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, example: str, *shared: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose.capitalize()}.",
            epilog=f"example:\n  parecido {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if "model" in shared:
            added.add_argument("--model", required=True, metavar="DIR", help=_MODEL)
        if "output" in shared:
            formats = ".csv, .tsv, .jsonl, .xlsx, .parquet or .xml (default: CSV on standard output)"
            added.add_argument("-o", "--output", metavar="OUT", help=formats)
        if "columns" in shared:
            added.add_argument("--columns", nargs=2, metavar=("A", "B"), help="the text columns, by name or number")
        if "header" in shared:
            detected = "whether the first row names the columns (default: detected)"
            added.add_argument("--header", action=argparse.BooleanOptionalAction, help=detected)
        if "json" in shared:
            added.add_argument("--json", action="store_true", help="print JSON")
        return added

    example = '"O gato dorme" "Um gato está dormindo" --model models/fast --explain'
    compare = command("compare", "score one pair of texts", example, "model", "json")
    compare.add_argument("first", metavar="FIRST")
    compare.add_argument("second", metavar="SECOND")
    compare.add_argument("--explain", action="store_true", help="show what each feature and word adds")

    example = "pairs.xlsx --model models/balanced -o scored.xlsx"
    score = command("score", "score a file of pairs", example, "model", "output", "columns", "header")
    score.add_argument("pairs", metavar="PAIRS", help=_FORMATS)
    score.add_argument("--scheduler", metavar="ADDRESS", help="run on Dask; PAIRS and OUT are then Parquet folders")

    example = "questions.txt --candidates faq.csv --model models/balanced --top 3 --min 3.5"
    rank = command("rank", "find the best candidates for each query", example, "model", "output", "header")
    rank.add_argument("queries", metavar="QUERIES", help=f"one text per line (.txt), or {_FORMATS}")
    rank.add_argument("--candidates", required=True, metavar="FILE", help="the texts to choose from, likewise")
    rank.add_argument("--query-column", metavar="NAME", help="the queries' column, by name or number")
    rank.add_argument("--candidate-column", metavar="NAME", help="the candidates' column, by name or number")
    rank.add_argument("--top", type=int, default=5, help="candidates per query (default: 5)")
    rank.add_argument("--min", type=_number, dest="minimum", metavar="SCORE", help="the lowest similarity to list")
    rank.add_argument("--index", type=Path, metavar="FILE", help="save the candidates' index here, and reuse it")

    example = "products.csv --column title --model models/fast -o marked.csv"
    duplicates = command("duplicates", "group texts that say the same thing", example, "model", "output", "header")
    duplicates.add_argument("texts", metavar="TEXTS", help=f"one text per line (.txt), or {_FORMATS}")
    duplicates.add_argument("--column", metavar="NAME", help="the text column, by name or number")
    lowest = "the lowest similarity to the kept text (default: 4.5)"
    duplicates.add_argument("--min", type=_number, dest="minimum", metavar="SCORE", help=lowest)
    duplicates.add_argument("--loose", action="store_true", help="allow other numbers, codes, names and negations")

    evaluate = command("evaluate", "measure predictions against gold labels", "gold.xml scored.xml", "header", "json")
    evaluate.add_argument("gold", metavar="GOLD", help=_FORMATS)
    evaluate.add_argument("predicted", metavar="PREDICTED", help="a submission file, or the output of score")

    example = "labelled.csv --from models/fast --scale 0 10 -o my-model"
    train = command("train", "train a model on your own labelled pairs", example, "columns", "header", "json")
    train.add_argument("pairs", nargs="+", metavar="PAIRS", help=_FORMATS)
    train.add_argument("--from", required=True, dest="base", metavar="DIR", help=f"the recipe and resources: {_MODEL}")
    train.add_argument(
        "--scale", nargs=2, type=_number, metavar=("LOW", "HIGH"), help="the scores' range (default: 1 5)"
    )
    train.add_argument("--label-column", metavar="NAME", help="the column of entailment labels, if any")
    train.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help="a new folder for the model")
    for scored in (evaluate, train):
        scored.add_argument("--score-column", metavar="NAME", help="the column of gold scores")
    return parser


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number") from None


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        import_module(f"parecido.commands.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (ParecidoError, OSError) as error:
        print(for_terminal(f"parecido: error: {error}"), file=sys.stderr)
        return 1
    return 0
