"""The encoder's export and runtime, on a tiny BERT with random weights."""

import json
import string

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import erf, softmax
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from parecido.resources.encoder import Encoder
from parecido.resources.encoder_export import export_encoder
from parecido.resources.vectors import unit

WIDTH, HEADS, LAYER = 32, 4, "encoder.layer.0."
PIECES = ["<s>", "</s>", "<unk>", "мир", "м", "▁", *string.ascii_lowercase]


@pytest.fixture(scope="module")
def weights():
    random = np.random.default_rng(0)
    sizes = {"word": len(PIECES), "position": 128, "token_type": 2}
    found = {f"embeddings.{name}_embeddings.weight": random.normal(size=(size, WIDTH)) for name, size in sizes.items()}
    for name in (
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "intermediate.dense",
        "output.dense",
    ):
        found[f"{LAYER}{name}.weight"] = random.normal(0, 0.2, (WIDTH, WIDTH))
        found[f"{LAYER}{name}.bias"] = random.normal(0, 0.2, WIDTH)
    for name in ("embeddings", f"{LAYER}attention.output", f"{LAYER}output"):
        found[f"{name}.LayerNorm.weight"], found[f"{name}.LayerNorm.bias"] = random.normal([[1], [0]], 0.2, (2, WIDTH))
    return {name: array.astype(np.float32) for name, array in found.items()}


@pytest.fixture(scope="module")
def encoder(weights, tmp_path_factory):
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("encoder")
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in PIECES], 2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 1)])
    tokenizer.save(str(source / "tokenizer.json"))
    config = {"model_type": "bert", "hidden_size": WIDTH, "num_attention_heads": HEADS, "num_hidden_layers": 1}
    (source / "config.json").write_text(json.dumps(config | {"layer_norm_eps": 1e-12}))
    save_file(weights, source / "model.safetensors")
    export_encoder(source, [0, 1], folder)
    return Encoder(folder)


def textbook_bert(weights, ids):
    def dense(x, name):
        return x @ weights[f"{LAYER}{name}.weight"].T + weights[f"{LAYER}{name}.bias"]

    def norm(x, name):
        standard = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, place, kind = (weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type"))
    x = norm(word[ids] + place[: len(ids)] + kind[0], "embeddings")
    q, k, v = (
        dense(x, f"attention.self.{n}").reshape(len(ids), HEADS, -1).swapaxes(0, 1) for n in ("query", "key", "value")
    )
    mixed = (softmax(q @ k.swapaxes(1, 2) / np.sqrt(WIDTH / HEADS), axis=-1) @ v).swapaxes(0, 1).reshape(x.shape)
    x = norm(x + dense(mixed, "attention.output.dense"), f"{LAYER}attention.output")
    inner = dense(x, "intermediate.dense")
    return norm(x + dense(inner * (1 + erf(inner / np.sqrt(2))) / 2, "output.dense"), f"{LAYER}output")


def test_eight_bits_stay_close_to_the_float_model(encoder, weights):
    expected = textbook_bert(weights, [PIECES.index(piece) for piece in ["<s>", *"▁ola▁mar", "</s>"]])
    encoded = encoder.encode([["ola", "mar"]])
    assert encoded.sentences[0, -1] == pytest.approx(expected.mean(axis=0), abs=0.03)
    assert encoded.words[1, -1] == pytest.approx(unit(expected[5:9].mean(axis=0)), abs=0.02)


def test_a_sentence_is_the_same_in_any_batch(encoder):
    sentences = [["ola", "mar"], ["zzz", "qqq"], ["um", "texto", "maior"]] * 9
    assert (encoder.encode(sentences).sentences[0] == encoder.encode(sentences[:1]).sentences[0]).all()


def test_words_past_the_window_count(encoder):
    one, other = (encoder.encode([["palavra"] * 200 + [last]]) for last in ("fim", "xyz"))
    assert len(one.words) == 201
    assert (one.sentences != other.sentences).any()


def test_other_scripts_encode_by_their_letters(encoder):
    assert len(encoder.pieces("мир")) > 2
    assert encoder.pieces("м") != encoder.pieces("я")
