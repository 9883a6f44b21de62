"""A model folder's manifest: its format version, its description, and a checksum of every file."""

from pathlib import Path
from typing import Any

from parecido.errors import ParecidoError
from parecido.files import read_json, sha256, write_json

FORMAT = 1
MANIFEST = "model.json"
CARD = "README.md"


def write_manifest(folder: Path, description: dict[str, Any]) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path != folder / CARD)
    files = {path.relative_to(folder).as_posix(): sha256(path) for path in paths}
    write_json(folder / MANIFEST, {"format": FORMAT, **description, "files": files})


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a folder that is whole and in a format that this release reads."""
    if not (folder / MANIFEST).is_file():
        problem = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise ParecidoError(
            f"No model at {folder}: {problem}. Give a model's folder, or build one with `make model NAME=fast`."
        )
    remedy = "Copy or pull the model again."
    try:
        manifest: dict[str, Any] = read_json(folder / MANIFEST)
        newer = manifest["format"] > FORMAT
        files = {} if newer else dict(manifest["files"])
    except (ValueError, KeyError, TypeError):
        raise ParecidoError(f"{folder / MANIFEST} is cut short or damaged. {remedy}") from None
    if newer:
        raise ParecidoError(
            f"{folder} is in the newer model format {manifest['format']}, and this release reads format {FORMAT}. "
            "Upgrade Parecido."
        )
    for name, checksum in files.items():
        if not (folder / name).is_file():
            raise ParecidoError(f"The model is incomplete: {folder / name} is missing. {remedy}")
        if sha256(folder / name) != checksum:
            raise ParecidoError(f"{folder / name} is cut short or damaged: its checksum is wrong. {remedy}")
    return manifest
