"""Run one selection method on each training combination of the sweep."""

from dataclasses import asdict
from pathlib import Path

from parecido.files import read_json, write_json
from parecido.learning.columns import order_free
from parecido.learning.folds import make_folds
from parecido.learning.jobs import run_jobs
from parecido.learning.selection import Selection, select
from pipeline.dataset import Dataset, load_dataset
from pipeline.stage import REPORTS, params, run


def selection_path(method: str) -> Path:
    return REPORTS / "selection" / "sweep" / f"{method}.json"


def read_selections(method: str) -> dict[str, Selection]:
    return {training: Selection(**stored) for training, stored in read_json(selection_path(method)).items()}


def sweep_datasets() -> dict[str, Dataset]:
    return {
        training: load_dataset(training, params()["sweep"]["families"]) for training in params()["sweep"]["training"]
    }


def main(method: str) -> None:
    datasets, seed = sweep_datasets(), params()["seed"]
    jobs = []
    for data in datasets.values():
        names, folds = order_free(data.training_features.names), make_folds(data.training, params()["folds"], seed)
        jobs.append(
            (names, data.training_features.take(names), data.scores, folds, params()["selection"][method], seed)
        )
    settings = params()["selection"][method]
    pairs = 0 if settings["method"] == "none" else sum(len(data.training) for data in datasets.values())
    chosen = run_jobs(select, jobs, pairs)
    write_json(selection_path(method), dict(zip(datasets, map(asdict, chosen), strict=True)))


if __name__ == "__main__":
    run(main)
