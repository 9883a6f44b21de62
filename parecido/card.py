"""The card that describes a model, in Markdown."""

import json
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from typing import Any

_LIBRARIES = ["numpy", "scikit-learn", "skl2onnx", "onnxruntime"]
_MEASURES = ["pearson", "mse", "accuracy", "macro_f1"]


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def with_interval(row: Mapping[str, Any], measure: str) -> str:
    value, low, high = (row.get(measure + end, float("nan")) for end in ("", "_low", "_high"))
    return "" if value != value else f"{value:.3f}" + (f" ({low:.3f} to {high:.3f})" if low == low else "")


def _weaknesses(manifest: Mapping[str, Any]) -> list[str]:
    found = ["Scores are less sure on text unlike the training pairs, and on texts of more than a sentence or two."]
    if not any(name.startswith("contextual") for name in manifest["families"]):
        found.append("With no encoder, it underrates paraphrases that share few words and misses word senses.")
    if not manifest["recipe"]["derived_weight"]:
        found.append("It may misjudge identical, unrelated or negated texts where the training pairs have few.")
    found.append("It knows no facts and does no arithmetic: 'half an hour' and '30 minutes' differ in a number.")
    return found


def model_card(manifest: Mapping[str, Any], metrics: Sequence[Mapping[str, Any]]) -> str:
    data = [[part[key] for key in ("name", "pairs", "sha256", "credit", "licence")] for part in manifest["training"]]
    figures = [[row["test"], row["pairs"], *(with_interval(row, m) for m in _MEASURES)] for row in metrics]
    sections = {
        "Figures": "Brackets hold 95% intervals.\n\n" + markdown_table(["test", "pairs", *_MEASURES], figures),
        "Recipe": f"```json\n{json.dumps(manifest['recipe'], indent=1)}\n```\n",
        "Training data": "The folder holds none of these sentences.\n\n"
        + markdown_table(["data", "pairs", "SHA-256", "credit", "licence"], data),
        "Resources": markdown_table(["resource", "credit", "licence"], manifest["credits"]),
        "Known weaknesses": "".join(f"- {weakness}\n" for weakness in _weaknesses(manifest)),
        "Trained with": ", ".join(f"{name} {version(name)}" for name in _LIBRARIES) + "\n",
    }
    low, high = manifest["scale"]
    opening = f"# {manifest['name']}\n\n"
    opening += f"A Parecido model for `{manifest['language']}` text, scoring from {low:g} to {high:g}.\n"
    return opening + "".join(f"\n## {title}\n\n{body}" for title, body in sections.items())
