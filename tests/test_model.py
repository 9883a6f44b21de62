import json
import shutil

import numpy as np
import pandas as pd
import pytest
from helpers import PAIRS, SAMPLE, shell
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import parecido
from parecido import ParecidoError
from parecido.estimators import PairFeatures, SimilarityRegressor

TEXTS = st.text(st.characters(exclude_categories=[]), min_size=1).filter(str.strip)
SENTENCES = sorted(set(pd.read_csv(SAMPLE, sep="\t")["first"]))


def test_a_second_repro_runs_no_stage(project):
    assert "Running stage" not in shell("dvc repro", project).stdout


def test_the_loaded_model_gives_the_pipelines_predictions(project, model):
    stored = pd.read_parquet(project / "data/results/model-fast.parquet")
    pairs = stored.merge(pd.read_parquet(project / "data/pairs.parquet"), on=["corpus", "split", "id"])
    found = [model.similarity(first, second) for first, second in zip(pairs["first"], pairs["second"], strict=True)]
    assert found == pytest.approx(pairs["predicted"].tolist(), abs=0.002)
    assert pd.read_csv(project / "reports/leaderboard.csv").set_index("experiment").loc["fast", "pearson"] > 0.7


@given(first=TEXTS, second=TEXTS)
def test_any_unicode_scores_within_the_scale_and_symmetrically(model, first, second):
    scored = model.score([(first, second), (second, first), *PAIRS])
    assert scored["predicted_similarity"].between(1, 5).all() and scored["entailment_probability"].between(0, 1).all()
    assert scored["predicted_similarity"][:2].tolist() == pytest.approx([model.similarity(first, second)] * 2, abs=0.01)


def test_a_dataframe_keeps_its_rows_index_and_columns(model):
    frame = pd.DataFrame({"n": [1, 2], "x": [PAIRS[0][0], None], "y": [PAIRS[0][1], "um texto"]}, index=["b", "a"])
    scored = model.score(frame)
    assert scored[["n", "x", "y"]].equals(frame)
    assert scored.iloc[:, 3:].isna().all(axis=1).tolist() == [False, True]
    assert model.score([]).empty


def test_the_longest_text_counts_to_its_last_word_and_a_longer_one_is_refused(model):
    text = " ".join(SENTENCES * 3)[:9980]
    found = model.features([(text, f"{text} jamais")])
    assert found.take(["negation_count_mismatch"]).item() == 1
    assert model.resources.lexicon.split("🙂" * 9999 + "🙁") == ["🙂", "🙁"]
    with pytest.raises(ParecidoError, match=r"row 1.*10,000"):
        model.score([PAIRS[0], ("a", "b" * 10_001)])


@pytest.mark.parametrize("pair", [*PAIRS, (PAIRS[0][0],) * 2])
def test_an_explanation_adds_up(model, pair):
    found = model.explain(*pair)
    assert found.similarity == model.similarity(*pair)
    for parts in (found.families.values(), [each.contribution for each in found.features]):
        assert found.baseline + sum(parts) == pytest.approx(found.similarity, abs=0.002)


def test_an_explanation_shows_words_and_keeps_text_as_text(model):
    found = model.explain("<script>dois gatos dormem \x1b[31m", "2 gatos na garagem")
    assert {("dois", "2"), ("gatos", "gatos")} <= {(match.word, match.partner) for match in found.matched}
    assert "garagem" in found.unmatched_second
    assert "<script>" not in found._repr_html_() and "\x1b" not in str(model.explain("\x1b[;", "?"))


def test_a_moved_model_scores_without_the_pipelines_libraries(folder, model, tmp_path):
    shutil.copytree(folder, tmp_path / "moved")
    script = "import sys, parecido; print(parecido.load('moved').similarity('um gato', 'o gato')); "
    script += "assert not {'spacy', 'gensim', 'torch', 'sklearn', 'dvc', 'pandas'} & set(sys.modules)"
    assert float(shell(f'python -c "{script}"', tmp_path).stdout) == model.similarity("um gato", "o gato")


def test_a_model_holds_no_pickle_and_no_sentence(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".json", ".npy", ".onnx", ".txt", ".md"}
    content = b"".join(path.read_bytes() for path in files)
    assert not [sentence for sentence in SENTENCES if sentence.encode() in content]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda at: (at / "background.npy").unlink(), "background.npy is missing"),
        (lambda at: (at / "background.npy").write_bytes(b"\x93NUMPY"), "cut short"),
        (lambda at: (at / "model.json").write_text('{"format'), "cut short"),
        (lambda at: (at / "model.json").write_text(json.dumps({"format": 99})), "newer model format 99"),
    ],
)
def test_a_broken_model_says_how(folder, tmp_path, damage, message):
    damage(shutil.copytree(folder, tmp_path / "model"))
    with pytest.raises(ParecidoError, match=message):
        parecido.load(tmp_path / "model")


def test_a_saved_index_ranks_the_same(model, tmp_path):
    queries = ["Quem assou os pães de milho?", "", "naves espaciais"]
    model.index(["", *SENTENCES]).save(tmp_path / "index")
    ranked = model.rank(queries, model.load_index(tmp_path / "index"), top=2, minimum=2.5)
    assert ranked.equals(model.rank(queries, ["", *SENTENCES], top=2, minimum=2.5))
    assert "padeira" in ranked["candidate"][0]
    assert ranked["similarity"][0] == pytest.approx(model.similarity(queries[0], ranked["candidate"][0]), abs=0.01)
    assert ranked[ranked["rank"].isna()]["query_row"].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Celular preto com 128 GB", "Celular preto com 256 GB"),
        ("Disco externo de 2 TB", "Disco externo de 2 GB"),
        ("Capa para o modelo A54", "Capa para o modelo M54"),
        ("Camisa de algodão tamanho M", "Camisa de algodão tamanho G"),
        ("Pedido enviado para Maria", "Pedido enviado para Joana"),
        ("pedido enviado para lisboa", "pedido enviado para curitiba"),
        ("A fatura de maio chegou", "A fatura de junho chegou"),
        ("O produto chegou inteiro", "O produto não chegou inteiro"),
        ("Café com açúcar e sem leite", "Café sem açúcar e com leite"),
        ("Trocar 2 caixas por 3 sacos", "Trocar 3 caixas por 2 sacos"),
        ("Quero um bilhete de ida", "Quero dois bilhetes de ida"),
    ],
)
def test_duplicates_never_differ_in_a_detail(model, one, other):
    assert model.duplicates([one, other, one.upper() + "."], minimum=2)["group"].tolist() == [1, 2, 1]
    assert model.duplicates([one, other], minimum=2, strict=False)["keep"].tolist() == [True, False]


@pytest.mark.parametrize("minimum", [3.0, 4.5])
def test_groups_do_not_chain(model, minimum):
    words = " ".join(SENTENCES[:70]).lower().split()
    found = model.duplicates([" ".join(words[at : at + 40]) for at in range(len(words) - 40)], minimum, strict=False)
    kept = found[found["keep"]].set_index("group")["text"]
    members = found[~found["keep"]]
    assert len(kept) > 1 and len(members) > 0 and found["group"].nunique() == len(kept)
    assert (
        model.predict(list(zip(members["text"], kept[members["group"]], strict=True))).similarity.min()
        >= minimum - 0.01
    )


def test_features_work_in_a_grid_search(folder):
    pairs = pd.read_csv(SAMPLE, sep="\t")
    texts, scores = pairs[["first", "second"]], pairs["similarity"]
    search = GridSearchCV(make_pipeline(PairFeatures(str(folder)), Ridge()), {"ridge__alpha": [1, 1e6]}, cv=3)
    assert search.fit(texts, scores).best_score_ > 0.6
    regressor = SimilarityRegressor(str(folder)).fit(texts.to_numpy()[:200], scores[:200])
    assert regressor.score(np.array(texts[200:]), scores[200:]) > 0.6


# The other checks feed the estimator arrays of numbers.
@pytest.mark.parametrize(
    "check",
    [
        "estimator_cloneable",
        "estimator_repr",
        "estimator_tags_renamed",
        "valid_tag_types",
        "no_attributes_set_in_init",
        "parameters_default_constructible",
        "get_params_invariance",
        "set_params",
        "estimators_unfitted",
        "do_not_raise_errors_in_init_or_set_params",
        "mixin_order",
    ],
)
@pytest.mark.parametrize("kind", [PairFeatures, SimilarityRegressor])
def test_scikit_learns_checks(kind, check):
    getattr(estimator_checks, f"check_{check}")(kind.__name__, kind())
