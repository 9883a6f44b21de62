"""Why a model scores as it does, from training pairs and out-of-fold predictions alone."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from parecido.explanation import contributions
from parecido.features import family
from parecido.languages import LANGUAGES
from parecido.learning.columns import order_free
from parecido.learning.fitting import cv_pearson, fit_and_predict, gathered
from parecido.learning.folds import Fold, make_folds
from parecido.learning.jobs import run_jobs
from parecido.model import Model
from parecido.text import tidy, unaccented, words
from pipeline.dataset import Dataset, learner, load_dataset, model_dataset
from pipeline.evaluate import with_gold
from pipeline.select import read_selections
from pipeline.stage import MODELS, REPORTS, model_results, params, read_parquet, run, write_csv

ANALYSIS = REPORTS / "analysis"
_SHARES = (0.05, 0.1, 0.25, 0.5, 1.0)
_EXPLAINED_PAIRS = 30


def _cross_validated(data: Dataset, trials: Sequence[tuple[Sequence[str], float]]) -> list[float]:
    """Pearson for each choice of families and share of the training pairs."""
    seed, settings = params()["seed"], learner("regressors", params()["analysis"]["regressor"])
    folds = make_folds(data.training, params()["folds"], seed)
    jobs = []
    for families, share in trials:
        columns = order_free([column for name in families for column in data.by_family[name]])
        for fold in folds:
            rows = np.random.default_rng(seed).permutation(fold.training)[: max(10, round(share * len(fold.training)))]
            jobs.append((data.training_features, columns, data.scores, None, Fold(rows, fold.held_out), settings, seed))
    predictions = iter(run_jobs(fit_and_predict, jobs, len(data.training)))
    return [cv_pearson(data.training, gathered(folds, predictions, len(data.training))) for _ in trials]


def ablation(data: Dataset, families: list[str]) -> pd.DataFrame:
    others = [[other for other in families if other != name] or families for name in families]
    *scores, together = _cross_validated(data, [(each, 1.0) for each in (*([f] for f in families), *others, families)])
    half = len(families)
    return pd.DataFrame({"family": families, "alone": scores[:half], "left_out": scores[half:], "all": together})


def learning_curve(data: Dataset, families: list[str]) -> pd.DataFrame:
    in_a_fold = len(data.training) * (1 - 1 / params()["folds"])
    scores = _cross_validated(data, [(families, share) for share in _SHARES])
    return pd.DataFrame({"pairs": [round(share * in_a_fold) for share in _SHARES], "cv_pearson": scores})


def selection_frequency() -> pd.DataFrame:
    """Over every fold of every selection in the sweep that drops features."""
    chosen = [each for method in params()["sweep"]["selection"] for each in read_selections(method).values()]
    kept = [names for each in chosen if each.error_by_size or each.size < len(each.ranking) for names in each.by_fold]
    counts = Counter({name: 0 for each in chosen for name in each.ranking})
    counts.update(name for names in kept for name in names)
    return pd.DataFrame([(n, c / max(len(kept), 1)) for n, c in counts.most_common()], columns=["feature", "selected"])


def errors(name: str) -> pd.DataFrame:
    pairs = with_gold(read_parquet(model_results(name, "out-of-fold")))
    language = LANGUAGES[pairs["language"].iloc[0]]
    found = pd.Series(
        [words(unaccented(tidy(f"{a} {b}"))) for a, b in zip(pairs["first"], pairs["second"], strict=True)]
    )
    groupings = {
        "gold score": pairs["similarity"].round().map("about {:.0f}".format),
        "negation": found.map(language.negations.isdisjoint).map({True: "without", False: "with"}),
        "numbers": found.map(lambda each: "with" if any(map(language.number_value, each)) else "without"),
        "length": pd.cut(
            found.map(len), [0, 20, 40, np.inf], labels=["up to 20 words", "21 to 40 words", "over 40 words"]
        ),
    }
    error = pairs["predicted"] - pairs["similarity"]
    rows = [
        (kind, group, len(part), (part**2).mean(), part.mean())
        for kind, groups in groupings.items()
        for group, part in error.groupby(groups, observed=True)
    ]
    return pd.DataFrame(rows, columns=["by", "group", "pairs", "mse", "bias"])


def importance(name: str) -> pd.DataFrame:
    """Each feature's mean absolute Shapley value over a sample of training pairs."""
    model, (_, data) = Model(MODELS / name), model_dataset(name)
    rows = np.random.default_rng(params()["seed"]).choice(len(data.training), _EXPLAINED_PAIRS)
    found = []
    for row in rows:
        features = data.training_features.rows(slice(row, row + 1))
        found += contributions(model, features, model.predictor.predict(features, True).similarity[0])[1]
    table = pd.DataFrame(found).assign(importance=lambda each: each["contribution"].abs())
    means = table.groupby(["feature", "family"], as_index=False)["importance"].mean()
    return means.sort_values("importance", ascending=False, kind="stable").head(20)


def main() -> None:
    settings = params()["analysis"]
    entry = params()["models"][settings["model"]]
    families = [name for name in settings["families"] if entry["language"] in family(name).languages]
    data = load_dataset(entry["training"], list(dict.fromkeys([*families, *entry["families"]])))
    write_csv(ablation(data, families), ANALYSIS / "ablation.csv")
    write_csv(learning_curve(data, entry["families"]), ANALYSIS / "learning-curve.csv")
    write_csv(selection_frequency(), ANALYSIS / "selection-frequency.csv")
    write_csv(errors(settings["model"]), ANALYSIS / "errors.csv")
    for name in params()["models"]:
        write_csv(importance(name), ANALYSIS / f"importance-{name}.csv")


if __name__ == "__main__":
    run(main)
