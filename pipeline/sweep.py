"""Cross-validate and test one regressor with every selection and training combination of the sweep."""

import pandas as pd

from parecido.learning.fitting import cv_pearson, fit_and_predict, gathered
from parecido.learning.folds import Fold, make_folds
from parecido.learning.jobs import run_jobs
from pipeline.dataset import learner
from pipeline.results import result
from pipeline.select import read_selections, sweep_datasets
from pipeline.stage import RESULTS, params, run, write_parquet


def main(regressor: str) -> None:
    seed, settings = params()["seed"], learner("regressors", regressor)
    datasets = sweep_datasets()
    cells, jobs = [], {}
    for training, data in datasets.items():
        features, known, unknown = data.stacked()
        folds = make_folds(data.training, params()["folds"], seed)
        for method in params()["sweep"]["selection"]:
            chosen = read_selections(method)[training]
            keys = []
            for number, (fold, kept) in enumerate(
                zip([*folds, Fold(known, unknown)], [*chosen.by_fold, chosen.kept], strict=True)
            ):
                # Methods that keep the same features share one fit.
                keys.append((training, number, *sorted(kept)))
                jobs[keys[-1]] = (features, sorted(kept), data.scores, None, fold, settings, seed)
            cells.append((training, method, chosen.size, folds, keys))
    pairs = sum(len(data.training) for data in datasets.values())
    predicted = dict(zip(jobs, run_jobs(fit_and_predict, jobs.values(), pairs), strict=True))

    results = []
    for training, method, size, folds, keys in cells:
        data = datasets[training]
        out_of_fold = gathered(folds, (predicted[key] for key in keys), len(data.training))
        description = {"regressor": regressor, "selection": method, "training": training, "features": size}
        name, validated = f"{regressor}-{method}-{training}", cv_pearson(data.training, out_of_fold)
        results.append(result(data.tests, predicted[keys[-1]], experiment=name, cv_pearson=validated, **description))
    write_parquet(pd.concat(results), RESULTS / f"sweep-{regressor}.parquet")


if __name__ == "__main__":
    run(main)
