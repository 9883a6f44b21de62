"""What the named models must do on anyone's text. `best` is tested where it has been built."""

import random
import unicodedata
from itertools import combinations

import numpy as np
import pytest
from behaviour_cases import CHANGED, REVERSED, SENTENCES
from helpers import ROOT

import parecido
from parecido.text import unaccented

NAMES = ["fast", "balanced", *(["best"] if (ROOT / "models/best").exists() else [])]
PARAPHRASES = [(sentence, paraphrase) for sentence, paraphrase, _ in CHANGED + REVERSED]
UNRELATED = random.Random(0).sample(list(combinations(SENTENCES, 2)), 100)
PAIRS = PARAPHRASES + UNRELATED[:10]


@pytest.fixture(scope="module", params=NAMES)
def model(request):
    return parecido.load(ROOT / "models" / request.param)


def change(model, pairs):
    return np.abs(model.predict(pairs).similarity - model.predict(PAIRS).similarity)


def test_swapping_the_texts(model):
    assert change(model, [pair[::-1] for pair in PAIRS]).max() < 0.005


def test_a_text_and_itself(model):
    texts = [*SENTENCES, "olá", "12345", "🙂", "???", "https://exemplo.invalid/a", "東京 大学", " ".join(SENTENCES * 4)]
    found = model.predict([(text, text) for text in texts])
    assert found.similarity.min() >= 4.8 and set(found.entailment) <= {"entailment", "paraphrase"}


def test_unrelated_texts(model):
    found = model.predict(UNRELATED)
    assert found.similarity.mean() <= 1.6 and set(found.entailment) == {"none"}


@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        str.lower,
        lambda text: f" {text.replace(' ', '  ')} ",
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: f"{text}.",
    ],
)
def test_other_ways_of_typing(model, retyped):
    assert change(model, [(retyped(first), second) for first, second in PAIRS]).max() <= 0.1


def test_typing_without_accents(model):
    assert change(model, [(unaccented(first), second) for first, second in PAIRS]).mean() <= 0.3


@pytest.mark.parametrize(("sentence", "paraphrase", "changed"), CHANGED + REVERSED)
def test_a_change_of_meaning(model, sentence, paraphrase, changed):
    found = model.predict([(sentence, paraphrase), (sentence, changed), (changed, sentence)])
    assert found.similarity[1] < found.similarity[0] and set(found.entailment[1:]) == {"none"}


def test_alone_or_in_a_batch(model):
    assert np.abs([model.similarity(*pair) for pair in PAIRS] - model.predict(PAIRS).similarity).max() <= 0.01
