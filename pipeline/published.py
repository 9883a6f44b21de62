"""Run the paper's experiments as it describes them: scikit-learn's defaults, unscaled, at its selection sizes."""

from typing import Any

import pandas as pd

from parecido.learning.columns import order_free
from parecido.learning.fitting import fit_and_predict
from parecido.learning.folds import Fold
from parecido.learning.jobs import run_jobs
from parecido.learning.selection import select
from pipeline.dataset import Dataset
from pipeline.results import result
from pipeline.select import sweep_datasets
from pipeline.stage import RESULTS, params, read_yaml, run, write_parquet


def experiment_name(cell: dict[str, Any]) -> str:
    return f"as-published-{cell['regressor']}-{cell['method']}-{cell['training']}"


def as_published(cell: dict[str, Any], data: Dataset, seed: int) -> pd.DataFrame:
    features, known, unknown = data.stacked()
    names = order_free(features.names)
    kept = select(names, data.training_features.take(names), data.scores, [], cell, seed).kept
    settings = {"learner": cell["regressor"], "standardise": False}
    predicted = fit_and_predict(features, kept, data.scores, None, Fold(known, unknown), settings, seed)
    description = {"regressor": cell["regressor"], "selection": cell["method"], "training": cell["training"]}
    return result(data.tests, predicted, experiment=experiment_name(cell), features=len(kept), **description)


def main() -> None:
    datasets = sweep_datasets()
    cells = [cell for table in read_yaml("published.yaml")["asapppy"].values() for cell in table]
    jobs = [(cell, datasets[cell["training"]], params()["seed"]) for cell in cells if cell["training"] in datasets]
    results = run_jobs(as_published, jobs, sum(len(data.training) for _, data, _ in jobs))
    write_parquet(pd.concat(results) if results else pd.DataFrame(), RESULTS / "published.parquet")


if __name__ == "__main__":
    run(main)
