"""Write the leaderboard, and the tables that set our figures beside published ones."""

import numpy as np
import pandas as pd

from parecido.card import markdown_table
from parecido.files import write_text
from pipeline.published import experiment_name
from pipeline.results import leaderboard_rows
from pipeline.stage import REPORTS, RESULTS, model_results, params, read_parquet, read_yaml, run, with_opt_in, write_csv

LEADERBOARD = REPORTS / "leaderboard.csv"
# A title, a header and rows.
TextTable = tuple[str, list[str], list[list[str]]]

_HEADLINES = {
    "Portuguese": {
        "ASSIN 2 Pearson": ("assin2", "pearson"),
        "its MSE": ("assin2", "mse"),
        "its macro-F1": ("assin2", "macro_f1"),
        "PTBR Pearson": ("assin1-ptbr", "pearson"),
        "PTPT Pearson": ("assin1-ptpt", "pearson"),
    },
    "English": {f"SICK {measure}": ("sick", measure.lower()) for measure in ("Pearson", "Spearman", "MSE", "accuracy")},
    "Away from the training sentences": {
        "ASSIN 2, unseen sentences, Pearson": ("assin2-unseen", "pearson"),
        "everyday text (model-labelled), Pearson": ("everyday", "pearson"),
        "its accuracy": ("everyday", "accuracy"),
    },
}


def build_leaderboard() -> pd.DataFrame:
    """From the parameters, not a folder listing: outputs of an earlier, larger sweep may still be there."""
    models = leaderboard_rows(pd.concat(read_parquet(model_results(name)) for name in params()["models"]))
    opt_in = [pd.read_csv(REPORTS / f"{name}.csv") for name in params().get("opt_in", {}).get("models", {})]
    baselines = leaderboard_rows(read_parquet(RESULTS / "baselines.parquet"))
    others = [*(f"sweep-{name}" for name in params()["sweep"]["regressors"]), "published", "protocol"]
    cells = leaderboard_rows(pd.concat(read_parquet(RESULTS / f"{name}.parquet") for name in others), with_unseen=False)
    board = pd.concat([models, *opt_in, baselines, cells], ignore_index=True)
    return board.drop_duplicates(["experiment", "test"])


def _figure(board: pd.DataFrame, experiment: str, test: str, measure: str) -> str:
    found = board.loc[(board["experiment"] == experiment) & (board["test"] == test), measure].dropna()
    return f"{found.iloc[0]:.3f}" if len(found) else ""


def _as_printed(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}" if round(value, 2) == value else f"{value:.3f}"


def headline_tables(board: pd.DataFrame) -> list[TextTable]:
    ours = [*with_opt_in("models"), *board["experiment"][board["experiment"].str.startswith("baseline-")].unique()]
    tables = []
    for title, columns in _HEADLINES.items():
        rows = [[f"`{name}`", *(_figure(board, name, *column) for column in columns.values())] for name in ours]
        rows = [row for row in rows if any(row[1:])]
        published = [
            [name, *(_as_printed(figures.get(test, {}).get(measure)) for test, measure in columns.values())]
            for name, figures in read_yaml("published.yaml")["systems"].items()
        ]
        if rows:
            tables.append((title, ["", *columns], rows + [row for row in published if any(row[1:])]))
    return tables


def paper_tables(board: pd.DataFrame) -> list[TextTable]:
    def both(experiment: str, test: str) -> str:
        return " / ".join(filter(None, (_figure(board, experiment, test, measure) for measure in ("pearson", "mse"))))

    header = ["regressor", "training", "selection", "test", "paper", "ours, as published", "ours, scaled and tuned"]
    tables = []
    for title, cells in read_yaml("published.yaml")["asapppy"].items():
        rows = [
            [
                *(cell["regressor"], cell["training"], cell["method"], test),
                f"{_as_printed(pearson)} / {mse:.2f}",
                both(experiment_name(cell), test),
                both(f"{cell['regressor']}-{cell['method']}-{cell['training']}", test),
            ]
            for cell in cells
            for test, (pearson, mse) in cell["figures"].items()
        ]
        if any(row[-2] for row in rows):
            tables.append((f"{title} (Pearson / MSE)", header, rows))
    return tables


def best_cells(board: pd.DataFrame) -> TextTable:
    sweep = params()["sweep"]
    names = {f"{r}-{s}-{t}" for r in sweep["regressors"] for s in sweep["selection"] for t in sweep["training"]}
    cells = board[board["experiment"].isin(names)]
    own = [
        test in params()["training"][training] for training, test in zip(cells["training"], cells["test"], strict=True)
    ]
    best = cells[
        np.array(own, bool)
        & (cells["cv_pearson"] == cells.groupby(["regressor", "training"])["cv_pearson"].transform("max"))
    ]
    header = ["regressor", "training", "test", "selection", "features", "cv_pearson", "pearson", "mse"]
    rows = best.drop_duplicates(header[:3])[header].to_numpy().tolist()
    return (
        "The selection that cross-validates best",
        header,
        [[*row[:4], f"{row[4]:.0f}", *(f"{x:.3f}" for x in row[5:])] for row in rows],
    )


def entailment_table(board: pd.DataFrame) -> TextTable:
    header = ["experiment", "test", "cv_macro_f1", "accuracy", "macro_f1", "brier"]
    rows = board.loc[board["accuracy"].notna() & board["test"].isin(params()["corpora"]), header]
    cells = rows.sort_values("test", kind="stable").to_numpy().tolist()
    return "Entailment", header, [[*row[:2], *("" if pd.isna(x) else f"{x:.3f}" for x in row[2:])] for row in cells]


def all_tables(board: pd.DataFrame) -> list[TextTable]:
    return [*headline_tables(board), *paper_tables(board), best_cells(board), entailment_table(board)]


def main() -> None:
    write_csv(build_leaderboard(), LEADERBOARD)
    sections = [
        f"## {title}\n\n{markdown_table(header, rows)}" for title, header, rows in all_tables(pd.read_csv(LEADERBOARD))
    ]
    opening = (
        "# Results\n\nWritten by `dvc repro`. Figures are on test splits; `leaderboard.csv` has their intervals.\n"
    )
    write_text(REPORTS / "results.md", "\n".join([opening, *sections]))


if __name__ == "__main__":
    run(main)
