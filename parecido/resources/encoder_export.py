"""Turning a published transformer into a folder that runs without torch."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from parecido.errors import ParecidoError
from parecido.files import read_json, write_json, write_text
from parecido.resources.encoder_graph import ARCHITECTURES, MAX_TOKENS, build_graph

SOURCE_FILES = ["config.json", "tokenizer.json", "model.safetensors"]
_PORTUGUESE_PIECE = re.compile(r"▁?[ -~áàâãçéêíóôõúüÁÀÂÃÇÉÊÍÓÔÕÚÜºª]*|▁?.", re.DOTALL)


def export_encoder(source: Path, layers: Sequence[int], folder: Path) -> None:
    """`source` holds SOURCE_FILES. The folder keeps the states after `layers`, and any classifier head."""
    config = read_json(source / "config.json")
    if config["model_type"] not in ARCHITECTURES or max(layers) > config["num_hidden_layers"]:
        raise ParecidoError(
            f"The encoder is a {config['model_type']} of {config['num_hidden_layers']} layers, and layers "
            f"{list(layers)} were asked for. Choose layers that it has, and one of: {', '.join(ARCHITECTURES)}."
        )
    weights = {
        re.sub(r"^(bert|roberta|deberta)\.", "", name): array.astype(np.float32, copy=False)
        for name, array in load_file(source / "model.safetensors").items()
    }
    tokenizer = {**read_json(source / "tokenizer.json"), "truncation": None, "padding": None}
    start, separator = Tokenizer.from_str(json.dumps(tokenizer)).encode("").ids
    kept = _prune(tokenizer, len(weights["embeddings.word_embeddings.weight"]))
    write_text(folder / "tokenizer.json", json.dumps({**tokenizer, "post_processor": None, "added_tokens": []}))

    embeddings = weights["embeddings.word_embeddings.weight"][kept]
    steps = np.maximum(np.abs(embeddings).max(axis=1, keepdims=True), 1e-9) / 127
    np.save(folder / "embeddings.npy", np.round(embeddings / steps).astype(np.int8))
    np.save(folder / "embedding_steps.npy", steps)
    (folder / "layers.onnx").write_bytes(build_graph(weights, config, layers).SerializeToString())
    if "classifier.weight" in weights:
        for name in ("pooler.dense", "classifier"):
            np.save(folder / f"{name}.npy", np.vstack([weights[f"{name}.weight"].T, weights[f"{name}.bias"]]))
    settings = {
        "layers": list(layers),
        "width": config["hidden_size"],
        "max_tokens": MAX_TOKENS,
        "start": kept.index(start),
        "separator": kept.index(separator),
        "labels": list(config.get("id2label", {}).values()),
    }
    write_json(folder / "encoder.json", settings)


def _prune(tokenizer: dict[str, Any], size: int) -> list[int]:
    """Drop the pieces that Portuguese can't spell. Single characters stay, so other scripts still encode."""
    model = tokenizer["model"]
    if model["type"] != "Unigram":
        return list(range(size))
    kept = [row for row, (piece, _) in enumerate(model["vocab"]) if _PORTUGUESE_PIECE.fullmatch(piece)]
    model["unk_id"] = kept.index(model["unk_id"])
    model["vocab"] = [model["vocab"][row] for row in kept]
    return kept
