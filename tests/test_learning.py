import numpy as np
import pandas as pd
import pytest
from helpers import SAMPLE
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr, spearmanr
from sklearn.metrics import accuracy_score, f1_score

from parecido.corpora.derived import KINDS, derive_pairs
from parecido.learning.columns import Features, order_free
from parecido.learning.fitting import Recipe, fit_recipe
from parecido.learning.folds import hold_out, make_folds, seen_in_training
from parecido.learning.head import Head
from parecido.learning.learners import CLASSIFIERS, REGRESSORS, fit_head
from parecido.learning.metrics import Bootstrap, best_threshold, entailment_metrics, in_labels_of, similarity_metrics
from parecido.learning.selection import select
from parecido.learning.shapley import shapley_values

RANDOM = np.random.default_rng(0)
NAMES = [f"f{number}" for number in range(10)]
VALUES = RANDOM.random((400, 10), np.float32)
SCORES = 1 + 2.5 * VALUES[:, 3] + 1.5 * VALUES[:, 7].astype(float)
LABELS = st.sampled_from(["none", "entailment", "paraphrase"])


def unlinked(count, **columns):
    return pd.DataFrame(
        {"first": [f"a{n}" for n in range(count)], "second": [f"b{n}" for n in range(count)], **columns}
    )


def sentences(pairs):
    return {text.lower() for text in (*pairs["first"], *pairs["second"])}


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=40))
def test_folds_share_no_sentence_and_hold_each_pair_out_once(links):
    linked = pd.DataFrame([(f"Frase {a}", f"frase {b}") for a, b in links], columns=["first", "second"])
    pairs = pd.concat([unlinked(3), linked], ignore_index=True).assign(corpus="one")
    folds = make_folds(pairs, 3, 0)
    assert sorted(row for fold in folds for row in fold.held_out) == list(range(len(pairs)))
    assert all(sentences(pairs.iloc[fold.training]).isdisjoint(sentences(pairs.iloc[fold.held_out])) for fold in folds)
    held = hold_out(pairs, 0.3, 0)
    assert sentences(pairs[held]).isdisjoint(sentences(pairs[~held]))


def test_derived_pairs_never_carry_a_held_out_sentence_into_training():
    real = pd.read_csv(SAMPLE, sep="\t").assign(corpus="sample")
    rules = {kind: {"pairs": 30, "similarity": 3} for kind in KINDS}
    derived = derive_pairs(real, {"antes": ["depois"]}, rules, 0).assign(corpus="derived")
    assert {name.split("-")[0] for name in derived["id"]} == set(KINDS)
    pairs = pd.concat([real, derived], ignore_index=True)
    for fold in make_folds(pairs, 3, 0):
        used, held = pairs.iloc[fold.training].query("corpus == 'derived'"), pairs.iloc[fold.held_out]
        assert len(used) and set(held["corpus"]) == {"sample"}
        assert {*used["source_first"], *used["source_second"]}.isdisjoint({*held["first"], *held["second"]})


def test_the_leak_guard_goes_by_text_in_either_order():
    test = pd.DataFrame({"first": ["B0.", "a1"], "second": [" A0", "b2"]})
    assert seen_in_training(test, unlinked(3)).tolist() == [True, False]


@given(st.lists(st.tuples(LABELS, LABELS), min_size=1))
def test_entailment_metrics_are_the_official_scorers(answers):
    gold, predicted = map(list, zip(*answers, strict=True))
    macro_f1 = f1_score(gold, predicted, average="macro", labels=list(set(gold)), zero_division=0)
    assert entailment_metrics(gold, predicted) == pytest.approx(
        {"accuracy": accuracy_score(gold, predicted), "macro_f1": macro_f1}
    )


def test_similarity_metrics_are_the_official_scorers():
    gold, predicted = SCORES.round(), VALUES[:, 3].astype(float)
    expected = [pearsonr(gold, predicted)[0], spearmanr(gold, predicted)[0], ((gold - predicted) ** 2).mean()]
    assert list(similarity_metrics(gold, predicted).values()) == pytest.approx(expected)


def test_a_paraphrase_is_entailment_only_where_the_corpus_marks_none():
    assert in_labels_of(["none", "entailment"], ["paraphrase"]) == ["entailment"]
    assert in_labels_of(["none", "paraphrase"], ["paraphrase"]) == ["paraphrase"]


def test_the_suggested_threshold_separates_the_classes():
    assert best_threshold(np.array([0, 0, 1, 1]), np.array([1.0, 3.0, 3.5, 5.0]))["threshold"] == 3.5


def test_copies_within_a_group_do_not_narrow_an_interval():
    gold, predicted, copies = SCORES[:60], VALUES[:60, 3].astype(float), np.repeat(np.arange(60), 5)
    once = Bootstrap(np.arange(60), 0).similarity(gold, predicted)["pearson"]
    assert Bootstrap(copies, 0).similarity(gold[copies], predicted[copies])["pearson"] == pytest.approx(once)
    assert np.median(once) == pytest.approx(pearsonr(gold, predicted)[0], abs=0.02)


@pytest.mark.parametrize("method", ["univariate", "model_based", "iterative"])
def test_selection_finds_the_features_that_matter(method):
    folds = make_folds(unlinked(400, corpus="one"), 3, 0)
    assert set(select(NAMES, VALUES, SCORES, folds, {"method": method}, 0).kept) == {"f3", "f7"}


@pytest.mark.parametrize(("keep", "size"), [(3, 3), (0.4, 4), (["f1", "f2"], 2)])
def test_fixed_selections(keep, size):
    assert len(select(NAMES, VALUES, SCORES, [], {"method": "univariate", "keep": keep}, 0).kept) == size


@pytest.mark.parametrize(
    ("learner", "target"), [*((name, SCORES) for name in REGRESSORS), *((name, SCORES > 3) for name in CLASSIFIERS)]
)
def test_a_stored_head_predicts_as_the_fitted_one(learner, target, tmp_path):
    head, features = fit_head(NAMES, VALUES, target, None, {"learner": learner}, 0), Features(NAMES, VALUES)
    head.save(tmp_path)
    assert Head.load(tmp_path).predict(features) == pytest.approx(head.predict(features), abs=0.02)
    assert pearsonr(head.predict(features), SCORES)[0] > 0.8


def test_the_order_free_view_ignores_a_swap():
    names = ["x_first", "x_second", "y"]
    views = [Features(names, np.array([row])).take(order_free(names)).tolist() for row in ([1, 2, 3], [2, 1, 3])]
    assert views == [[[1, 2, 3]]] * 2


def test_a_corpus_without_paraphrases_does_not_teach_that_there_are_none():
    marks = np.arange(400) < 100
    labels = np.where(VALUES[:, 3] < 0.4, "none", np.where(marks & (VALUES[:, 7] > 0.5), "paraphrase", "entailment"))
    pairs = unlinked(400, corpus=np.where(marks, "marks", "never"), similarity=SCORES, entailment=labels)
    everything = {"method": "none"}
    recipe = Recipe(["all"], everything, {"learner": "ridge"}, {"learner": "logistic"}, everything)
    found = fit_recipe(recipe, pairs, Features(NAMES, VALUES), {"all": NAMES}).out_of_fold
    assert set(found.entailment[(VALUES[:, 3] > 0.6) & (VALUES[:, 7] > 0.7)]) == {"paraphrase"}
    assert found.probability.mean() == pytest.approx(np.mean(labels != "none"), abs=0.02)


def test_shapley_values_are_exact_for_pairwise_interactions():
    def predict(rows):
        return 2 * rows[:, 0] + rows[:, 1] * rows[:, 2]

    baseline, shares = shapley_values(predict, np.array([1.0, 2, 3, 4]), np.zeros((3, 4)), np.arange(4))
    assert (baseline, shares.tolist()) == (0, [2, 3, 3, 0])
