"""Write one model's metrics, its submission files and the data behind its plots."""

import pandas as pd

from parecido.corpora.assin import write_assin
from parecido.errors import ParecidoError
from parecido.files import write_json, written_whole
from parecido.learning.folds import MAX_LEAK
from parecido.learning.metrics import in_labels_of
from pipeline.baselines import encoder_baselines
from pipeline.dataset import all_pairs, load_dataset
from pipeline.results import MEASURES, leaderboard_rows
from pipeline.stage import KEY, REPORTS, model_results, params, read_parquet, run, with_opt_in, write_csv


def with_gold(results: pd.DataFrame) -> pd.DataFrame:
    """Predictions beside their pairs, in the gold files' order."""
    return all_pairs().merge(results, on=KEY)


def write_plot_data(name: str, pairs: pd.DataFrame) -> None:
    """Rounded and sorted, so that Git holds counts rather than the corpus's labels pair by pair."""
    points = pd.DataFrame({"gold": pairs["similarity"].round(1), "predicted": pairs["predicted"].round(1)})
    write_csv(
        points.value_counts().sort_index().reset_index(name="pairs"), REPORTS / "plots" / f"{name}-similarity.csv"
    )
    labels = pd.DataFrame({"gold": pairs["entailment"], "predicted": pairs["predicted_label"]})
    write_csv(labels.sort_values(["gold", "predicted"]), REPORTS / "plots" / f"{name}-entailment.csv")


def main(name: str) -> None:
    results, headline = read_parquet(model_results(name)), with_opt_in("models")[name]["test"]
    if headline not in set(results["corpus"]):
        raise ParecidoError(
            f"models.{name}.test: {MAX_LEAK:.0%} or more of the test pairs of {headline} are in the model's training "
            f"data, so it is not reported there. Choose among: {', '.join(results['corpus'].unique())}."
        )
    row = leaderboard_rows(results[results["corpus"] == headline], with_unseen=False).iloc[0]
    metrics = {key: None if pd.isna(row[key]) else round(float(row[key]), 4) for key in ("cv_pearson", *MEASURES)}
    write_json(REPORTS / "metrics" / f"{name}.json", {"test": headline, **metrics})

    with written_whole(REPORTS / "predictions" / name) as folder:
        folder.mkdir()
        for corpus, part in with_gold(results).groupby("corpus"):
            labels = part["predicted_label"].tolist()
            if all(labels) and all(part["entailment"]):
                labels = in_labels_of(part["entailment"].tolist(), labels)
            scores = part["predicted"].map(str)
            write_assin(
                folder / f"{corpus}.xml", zip(part["id"], part["first"], part["second"], scores, labels, strict=True)
            )
            if corpus == headline:
                write_plot_data(name, part.assign(predicted_label=labels))

    if name not in params()["models"]:
        # The default pipeline can't rebuild these rows, so they are kept in Git for its reports.
        entry = with_opt_in("models")[name]
        data = load_dataset(entry["training"], [each for each in entry["families"] if each == "contextual_large"])
        rows = leaderboard_rows(pd.concat([results, *encoder_baselines(data, entry["training"])]))
        write_csv(rows, REPORTS / f"{name}.csv")


if __name__ == "__main__":
    run(main)
