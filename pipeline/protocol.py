"""The paper's entailment protocol.

Classifiers use the features selected for similarity, and paraphrases count as entailment. They are compared by
cross-validation on the first training combinations, and the best is trained once more on the last.
"""

import numpy as np
import pandas as pd

from parecido.corpora.pairs import ENTAILING
from parecido.learning.columns import order_free
from parecido.learning.fitting import fit_and_predict, gathered
from parecido.learning.folds import Fold, make_folds
from parecido.learning.jobs import run_jobs
from parecido.learning.metrics import entailment_metrics
from parecido.learning.selection import select
from pipeline.dataset import learner, load_dataset
from pipeline.results import result
from pipeline.stage import RESULTS, params, run, write_parquet


def _labels(entails: np.ndarray) -> list[str]:
    return ["entailment" if yes else "none" for yes in entails]


def trials(training: str, classifiers: list[str]) -> list[pd.DataFrame]:
    protocol, seed = params()["protocol"], params()["seed"]
    data = load_dataset(training, params()["sweep"]["families"])
    features, known, unknown = data.stacked()
    names, folds = order_free(features.names), make_folds(data.training, protocol["folds"], seed)
    settings = params()["selection"][protocol["selection"]]
    chosen = select(names, data.training_features.take(names), data.scores, folds, settings, seed)
    entails = data.training["entailment"].isin(ENTAILING).to_numpy(bool)
    fits = list(zip([*folds, Fold(known, unknown)], [*chosen.by_fold, chosen.kept], strict=True))
    results = []
    for name in classifiers:
        jobs = [(features, kept, entails, None, fold, learner("classifiers", name), seed) for fold, kept in fits]
        outputs = run_jobs(fit_and_predict, jobs, len(known))
        validated = entailment_metrics(_labels(entails), _labels(gathered(folds, outputs, len(known)) >= 0))
        description = {"classifier": name, "selection": protocol["selection"], "training": training}
        predicted = result(
            data.tests,
            entailment=_labels(outputs[-1] >= 0),
            experiment=f"protocol-{name}-{training}",
            features=chosen.size,
            cv_macro_f1=validated["macro_f1"],
            **description,
        )
        # These classifiers never say "paraphrase", so they are reported where the gold labels don't either.
        three_way = data.tests.loc[data.tests["entailment"] == "paraphrase", "corpus"]
        results.append(predicted[~predicted["corpus"].isin(three_way)])
    return results


def main() -> None:
    protocol = params()["protocol"]
    results = pd.concat(
        [part for training in protocol["choose_on"] for part in trials(training, protocol["classifiers"])]
    )
    if len(results):
        winner = results.sort_values("cv_macro_f1", kind="stable")["classifier"].iloc[-1]
        results = pd.concat([results, *trials(protocol["then_train_on"], [winner])])
    write_parquet(results, RESULTS / "protocol.parquet")


if __name__ == "__main__":
    run(main)
