"""Is the difference between two systems real? A paired bootstrap test on one test split."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from dvc.api import DVCFileSystem
from dvc.exceptions import DvcException

from parecido.corpora.reading import read_table
from parecido.errors import ParecidoError
from parecido.evaluation import Answers, read_predictions
from parecido.learning.folds import sentence_groups
from parecido.learning.metrics import INTERVAL, Bootstrap, entailment_metrics, in_labels_of, similarity_metrics
from parecido.text import for_terminal
from pipeline.stage import CORPORA, REPORTS, params, read_parquet, run, with_opt_in


def predictions_of(system: str, corpus: str, ids: list[str]) -> Answers:
    if Path(system).is_file():
        return read_predictions(read_table(system), ids, corpus)
    name, _, revision = system.partition("@")
    path = REPORTS / "predictions" / name / f"{corpus}.xml"
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, path.name) if revision else path
        try:
            if revision:
                # A release's tag is the whole of `name@v1.0.0`.
                is_release = revision[0] == "v" and revision.count(".") == 2
                DVCFileSystem(".", rev=system if is_release else revision).get_file(path.as_posix(), str(copy))
            copy.stat()
        except (DvcException, OSError) as error:
            raise ParecidoError(
                f"{system} is not a file, nor a model with predictions for {corpus} ({error}). "
                "Check its name and revision, and run `dvc repro` or `dvc pull`."
            ) from None
        return read_predictions(read_table(copy), ids, corpus)


def main(*argv: str) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m pipeline.compare", description=__doc__, epilog="example: %(prog)s fast fast@HEAD~1"
    )
    parser.add_argument(
        "systems", nargs=2, metavar="SYSTEM", help="a model, MODEL@REVISION, MODEL@EXPERIMENT or a file"
    )
    parser.add_argument("--test", choices=params()["corpora"], help="the corpus (default: the first model's own)")
    parser.add_argument("--pairs", type=int, default=5, help="how many differing pairs to list (default: 5)")
    arguments = parser.parse_args(argv)
    models = with_opt_in("models")
    named = [name for system in arguments.systems if (name := system.partition("@")[0]) in models]
    corpus = arguments.test or models[(named or list(models))[0]]["test"]
    gold = read_parquet(CORPORA / f"{corpus}.parquet").query("split == 'test'")
    systems = [predictions_of(system, corpus, gold["id"].tolist()) for system in arguments.systems]
    scores, labels = gold["similarity"].to_numpy(), gold["entailment"].tolist()
    bootstrap = Bootstrap(sentence_groups(gold), params()["seed"])

    measured, resampled = [], []
    for system in systems:
        figures, draws = {}, {}
        if system.scores is not None:
            figures, draws = similarity_metrics(scores, system.scores), bootstrap.similarity(scores, system.scores)
        if system.labels and all(labels):
            predicted = in_labels_of(labels, system.labels)
            figures |= entailment_metrics(labels, predicted)
            draws |= bootstrap.entailment(labels, predicted)
        measured.append(figures)
        resampled.append(draws)
    print(f"A = {arguments.systems[0]}, B = {arguments.systems[1]}, on {len(gold)} test pairs of {corpus}\n")
    print(f"{'':9}{'A':>7}{'B':>8}{'B - A':>9}  {'95% interval':18}  {'p':>5}")
    for measure in (name for name in resampled[0] if name in resampled[1]):
        a, b = (figures[measure] for figures in measured)
        gaps = resampled[1][measure] - resampled[0][measure]
        low, high = np.percentile(gaps, INTERVAL)
        p = min(1, 2 * (1 + min((gaps <= 0).sum(), (gaps >= 0).sum())) / (1 + len(gaps)))
        verdict = "real" if p < 0.05 else "may be chance"
        print(f"{measure:9}{a:7.4f}{b:8.4f}{b - a:+9.4f}  {low:+.4f} to {high:+.4f}  {p:.3f}  {verdict}")

    first, second = (system.scores for system in systems)
    if first is not None and second is not None and (first != second).any():
        print("\nWhere they differ most:")
        for row in np.argsort(-np.abs(first - second), kind="stable")[: arguments.pairs]:
            pair = gold.iloc[row]
            print(for_terminal(f"\n{pair['id']}: gold {scores[row]:.2f}, A {first[row]:.2f}, B {second[row]:.2f}"))
            print(for_terminal(f"  {pair['first']}\n  {pair['second']}"))


if __name__ == "__main__":
    run(main)
