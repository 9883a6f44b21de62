"""The results of `make run`, against the committed ones and against the library."""

import io

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, shell

import parecido
from parecido.corpora.reading import read_table
from pipeline.stage import params

BUILT = [*params()["models"], *(["best"] if (ROOT / "models/best").exists() else [])]


def leaderboard(text):
    return pd.read_csv(io.StringIO(text), index_col=["experiment", "test"])


@pytest.fixture(scope="module")
def board():
    return leaderboard((ROOT / "reports/leaderboard.csv").read_text())


@pytest.fixture(scope="module")
def committed():
    return leaderboard(shell("git show HEAD:reports/leaderboard.csv", ROOT).stdout)


def test_the_cross_validated_figures_match_the_committed_ones(board, committed):
    pd.testing.assert_series_equal(board["cv_pearson"], committed["cv_pearson"], rtol=0, atol=0.002)


# Processors round differently, which can move a tree's split, and a few pairs across a label's threshold.
@pytest.mark.parametrize(
    ("measure", "drift"),
    [("pearson", 0.002), ("spearman", 0.002), ("mse", 0.004), ("accuracy", 0.01), ("macro_f1", 0.01)],
)
def test_the_models_figures_match_the_committed_ones(board, committed, measure, drift):
    rows = board.query("experiment in @BUILT and pairs >= 2000").index
    pd.testing.assert_series_equal(board.loc[rows, measure], committed.loc[rows, measure], rtol=0, atol=drift)


@pytest.mark.parametrize("measure", ["pearson", "mse", "accuracy", "macro_f1"])
def test_every_figure_is_within_its_committed_interval(board, committed, measure):
    known = committed.dropna(subset=f"{measure}_low")
    assert board.loc[known.index, measure].between(known[f"{measure}_low"], known[f"{measure}_high"]).all()


def test_the_runs_that_train_on_a_test_split_are_not_reported_on_it(board):
    tested = {training: set(part.index.get_level_values("test")) for training, part in board.groupby("training")}
    assert tested["run1"] == {"assin2", "everyday"}
    assert tested["run2"] == {"assin1-ptpt", "assin2", "everyday"}


@pytest.mark.parametrize(
    ("family", "count"), [("lexical", 20), ("syntactic", 25), ("semantic", 15), ("distributional", 11)]
)
def test_the_papers_71_features_all_vary_on_assin_1(family, count):
    table = pd.read_parquet(ROOT / f"data/features/{family}.parquet").set_index(["corpus", "split", "id"])
    assert table.shape[1] == count and np.isfinite(table.to_numpy()).all()
    assert (table.loc[["assin1-ptbr", "assin1-ptpt"]].nunique() > 1).all()


@pytest.mark.parametrize("name", BUILT)
def test_a_loaded_model_gives_its_submitted_predictions_and_explains_them(name):
    model = parecido.load(ROOT / "models" / name)
    corpus = "sick" if model.resources.language == "en" else "assin1-ptpt"
    rows = [cells for _, cells in read_table(ROOT / f"reports/predictions/{name}/{corpus}.xml").rows()][::50]
    assert [model.similarity(*row[1:3]) for row in rows] == pytest.approx([float(row[3]) for row in rows], abs=0.01)
    found = model.explain(*rows[0][1:3])
    assert found.baseline + sum(found.families.values()) == pytest.approx(found.similarity, abs=0.002)


def test_balanced_beats_its_own_encoder_on_everyday_text(board):
    pearson = board["pearson"]
    assert pearson["balanced", "everyday"] > pearson["baseline-encoder-cosine-portuguese", "everyday"]
