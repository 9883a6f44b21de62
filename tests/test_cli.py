import json
import os
import pty
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from helpers import PAIRS, SAMPLE, as_csv, csv_rows, shell

import parecido
from parecido.cli import main
from parecido.corpora.pairs import PREDICTIONS
from parecido.corpora.reading import read_table

CODES = ["007", "NA", "12345678901234567890", "None"]
TABLE = as_csv(
    [["codigo", "frase1", "frase2"], *([c, *p] for c, p in zip(CODES, [*PAIRS, ("só um", "")], strict=True))]
)


@pytest.mark.parametrize("command", ["compare", "score", "rank", "duplicates", "evaluate", "train"])
def test_help_has_an_example(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"example:\n  parecido {command} " in capsys.readouterr().out


def test_compare(cli, folder, model):
    found = json.loads(cli("compare", *PAIRS[0], "--model", folder, "--json").out)
    assert list(found) == PREDICTIONS and found["predicted_similarity"] == model.similarity(*PAIRS[0])
    assert "By family" in cli("compare", *PAIRS[0], "--model", folder, "--explain").out


def test_score_keeps_rows_and_columns_and_counts_empty_texts(cli, folder):
    Path("in.csv").write_text(TABLE)
    done = cli("score", "in.csv", "--model", folder)
    rows = csv_rows(done.out)
    assert [row["codigo"] for row in rows] == CODES
    assert [bool(row["predicted_similarity"]) for row in rows] == [True, True, True, False]
    assert done.err == "parecido: warning: 1 row has an empty text, and no predictions.\n"


@pytest.mark.parametrize("suffix", ["tsv", "jsonl", "xlsx", "parquet", "xml"])
def test_every_format_goes_out_and_comes_in_by_standard_input(cli, folder, tmp_path, suffix):
    Path("in.csv").write_text(TABLE)
    expected = csv_rows(cli("score", "in.csv", "--model", folder).out)
    assert cli("score", "in.csv", "--model", folder, "-o", f"out.{suffix}").code == 0
    again = csv_rows(shell(f"parecido score - --model {folder} < out.{suffix}", tmp_path).stdout)
    assert [[row[key] for key in PREDICTIONS] for row in again] == [
        [row[key] for key in PREDICTIONS] for row in expected
    ]


def test_parquet_keeps_its_types(cli, folder):
    frame = pd.DataFrame(PAIRS, columns=["x", "y"]).assign(n=[2**62, 1, 2], at=pd.Timestamp("2020-01-02", tz="UTC"))
    frame.to_parquet("in.parquet")
    cli("score", "in.parquet", "--model", folder, "-o", "out.parquet")
    assert pd.read_parquet("out.parquet").iloc[:, :4].equals(frame)


def test_bad_input_writes_nothing(cli, folder):
    Path("in.csv").write_text(TABLE + f"x,texto,{'a' * 10_001}\n")
    done = cli("score", "in.csv", "--model", folder)
    assert (done.code, done.out) == (1, "") and "in.csv, row 6" in done.err
    assert "is an input" in cli("score", "in.csv", "--model", folder, "-o", "./in.csv").err
    assert os.listdir() == ["in.csv"]


def test_a_closed_pipe_ends_quietly(folder, tmp_path):
    (tmp_path / "in.csv").write_text(as_csv(PAIRS * 2000))
    done = shell(f"parecido score in.csv --model {folder} | head -1", tmp_path)
    assert "predicted_similarity" in done.stdout and done.stderr == ""


def test_text_cannot_colour_a_terminal(folder, tmp_path):
    (tmp_path / "in.csv").write_text("frase1,frase2\n\x1b[31mum gato,=um cão\n")
    screen, terminal = pty.openpty()
    subprocess.run(["parecido", "score", tmp_path / "in.csv", "--model", folder], stdout=terminal, check=True)
    assert b"\\x1b[31mum gato,=um" in os.read(screen, 4096)


def test_rank_carries_both_files_columns_and_reuses_its_index(cli, folder):
    Path("q.csv").write_text(as_csv([["id", "pergunta"], ["a", PAIRS[0][0]], ["b", "naves espaciais"]]))
    Path("faq.csv").write_text(as_csv([["id", "pergunta"], *enumerate(pair[1] for pair in PAIRS)]))
    arguments = ("rank", "q.csv", "--candidates", "faq.csv", "--model", folder, "--min", "2,5", "--index", "faq.index")
    first, second = csv_rows(cli(*arguments).out)
    assert (first["query_id"], first["candidate_id"], first["candidate_row"], first["rank"]) == ("a", "0", "2", "1")
    assert (second["query_id"], second["candidate"]) == ("b", "")
    built = Path("faq.index").stat().st_mtime_ns
    assert csv_rows(cli(*arguments).out) == [first, second] and Path("faq.index").stat().st_mtime_ns == built


def test_duplicates_of_lines(cli, folder):
    Path("t.txt").write_text("Olá, tudo bem?\nQuero outro cartão\nolá tudo bem\n")
    rows = csv_rows(cli("duplicates", "t.txt", "--model", folder).out)
    assert [(row["group"], row["keep"]) for row in rows] == [("1", "True"), ("2", "True"), ("1", "False")]


def test_evaluate_matches_by_id_and_gives_the_pipelines_figures(cli, project):
    gold = pd.read_parquet(project / "data/corpora/sample.parquet").query("split == 'test'")[::-1]
    gold.to_csv("gold.csv", index=False)
    submission = project / "reports/predictions/fast/sample.xml"
    assert [cells[0] for _, cells in read_table(submission).rows()] == gold["id"].tolist()[::-1]
    found = json.loads(cli("evaluate", "gold.csv", submission, "--json").out)
    metrics = json.loads((project / "reports/metrics/fast.json").read_text())
    assert found == pytest.approx(
        {key: metrics[key] for key in ("pearson", "spearman", "mse", "accuracy", "macro_f1")}, abs=1e-4
    )
    gold.assign(id=["novo", *gold["id"][1:]]).to_csv("gold.csv", index=False)
    assert f"1 missing (novo); 1 extra ({gold['id'].iloc[0]})" in cli("evaluate", "gold.csv", submission).err


def test_evaluate_suggests_a_threshold_for_yes_or_no(cli, folder):
    Path("gold.csv").write_text(as_csv([["a", "b", "label"], [*PAIRS[0], "Sim"], [*PAIRS[1], "não"]]))
    cli("score", "gold.csv", "--model", folder, "-o", "scored.csv")
    found = json.loads(cli("evaluate", "gold.csv", "scored.csv", "--json").out)
    assert found["threshold"] == pd.read_csv("scored.csv")["predicted_similarity"][0]


@pytest.mark.parametrize("labels", [["entailment"], []])
def test_train_on_another_scale(cli, folder, labels):
    pairs = pd.read_csv(SAMPLE, sep="\t").assign(nota=lambda table: (table["similarity"] - 1) * 25)
    pairs[["first", "second", "nota", *labels]].to_csv("own.csv", index=False, sep=";", decimal=",")
    assert "row 2: the score 93,75 is outside 1 to 5" in cli("train", "own.csv", "--from", folder, "-o", "own").err
    figures = json.loads(cli("train", "own.csv", "--from", folder, "--scale", 0, 100, "-o", "own", "--json").out)
    assert figures["pearson"] > 0.8 and ("accuracy" in figures) == bool(labels)
    scored = parecido.load("own").score(PAIRS)
    assert 100 >= scored["predicted_similarity"][0] > 50 > scored["predicted_similarity"][1] >= 0
    assert scored["entailment_probability"].notna().all() == bool(labels)
    assert "already exists" in cli("train", "own.csv", "--from", folder, "--scale", 0, 100, "-o", "own").err
