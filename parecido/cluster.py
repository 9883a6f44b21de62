"""Scoring on Dask. Every worker must be able to open the model by the same path or release."""

import json
import tempfile
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from parecido.commands.console import progress
from parecido.cores import one_thread
from parecido.corpora.pairs import PREDICTIONS
from parecido.corpora.reading import read_table
from parecido.corpora.writing import write_table
from parecido.errors import ParecidoError, require
from parecido.model import load_once
from parecido.scoring import ScoredTable

# Parquet readers skip names that start with an underscore or a dot.
_RECORD = "_parecido.json"


def _shared_name(model: str | Path) -> str:
    return str(Path(model).resolve()) if Path(model).exists() else str(model)


def _score_frame(frame: Any, model: str, columns: Sequence[str] | None) -> Any:
    with one_thread():
        return load_once(model).score(frame, columns)


def score_dask(frame: Any, model: str | Path, columns: Sequence[str]) -> Any:
    """`Model.score` over each partition of a Dask DataFrame, lazily. `columns` names the two text columns."""
    meta = frame._meta.assign(**dict(zip(PREDICTIONS, (0.0, "", 0.0), strict=True)))
    return frame.map_partitions(_score_frame, _shared_name(model), list(columns), meta=meta)


def _score_file(model: str, fingerprint: str, source: str, target: str, columns: Sequence[str] | None) -> int:
    loaded = load_once(model)
    if loaded.fingerprint != fingerprint:
        raise ParecidoError(f"A worker has another model at {model}. Give every worker the same one.")
    fsspec = require("fsspec", "dask")
    (reader, source_path), (writer, target_path) = fsspec.url_to_fs(source), fsspec.url_to_fs(target)
    with tempfile.TemporaryDirectory() as scratch, one_thread():
        local, scored_file = Path(scratch) / "in.parquet", Path(scratch) / "out.parquet"
        reader.get_file(source_path, str(local))
        table = read_table(local)
        table.source = source
        scored = ScoredTable(table, columns)
        write_table(scored_file, scored.output(loaded))
        # The final name appears only once the file is whole, so it marks a finished partition.
        folder = target_path.rpartition("/")[0]
        partial = f"{folder}/.partial-{uuid.uuid4().hex}"
        writer.makedirs(folder, exist_ok=True)
        writer.put_file(str(scored_file), partial)
        writer.mv(partial, target_path)
    return scored.empty


def _unfinished(source: str, target: str, job: dict[str, Any]) -> list[tuple[str, str]]:
    """The partitions left to score. Refuses a target that holds anything but this same job's results."""
    fsspec = require("fsspec", "dask")
    (reader, root), (writer, folder) = fsspec.url_to_fs(source), fsspec.url_to_fs(target)
    if type(reader) is type(writer) and (f"{folder}/".startswith(f"{root}/") or f"{root}/".startswith(f"{folder}/")):
        raise ParecidoError(f"{target} overlaps the input. Give another folder to -o.")
    files = {path.removeprefix(f"{root}/") if path != root else Path(path).name: path for path in reader.find(root)}
    files = {n: p for n, p in sorted(files.items()) if not any(part.startswith(("_", ".")) for part in n.split("/"))}
    if not files:
        raise ParecidoError(f"{source} has no Parquet files. Give a folder of partitions.")
    versions = {name: reader.ukey(path) for name, path in files.items()}
    existing = {path.removeprefix(f"{folder}/") for path in writer.find(folder)}
    if existing:
        earlier = json.loads(writer.cat_file(f"{folder}/{_RECORD}")) if _RECORD in existing else {}
        if not (earlier.pop("inputs", {}).items() <= versions.items() and earlier == job):
            raise ParecidoError(f"{target} holds results of another model or input, or other files. Give a new folder.")
    writer.makedirs(folder, exist_ok=True)
    writer.pipe_file(f"{folder}/{_RECORD}", json.dumps(job | {"inputs": versions}).encode())
    return [
        (reader.unstrip_protocol(path), writer.unstrip_protocol(f"{folder}/{name}"))
        for name, path in files.items()
        if name not in existing
    ]


def score_partitions(scheduler: str, model: str, source: str, target: str | None, columns: Sequence[str] | None) -> int:
    """Score each Parquet file under `source` into `target`, and return how many rows had an empty text."""
    if not target:
        raise ParecidoError("With --scheduler, give a folder for the results with -o.")
    distributed = require("distributed", "dask")
    model = _shared_name(model)
    fingerprint = load_once(model).fingerprint
    try:
        client = distributed.Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise ParecidoError(
            f"No Dask scheduler answers at {scheduler} ({error}). Start one, or check the address."
        ) from None
    with client:
        jobs = _unfinished(source, target, {"model": fingerprint, "columns": columns and list(columns)})
        futures = [client.submit(_score_file, model, fingerprint, *job, columns, pure=False) for job in jobs]
        try:
            return sum(
                future.result() for future in progress(distributed.as_completed(futures), len(jobs), "partitions")
            )
        except distributed.KilledWorker:
            raise ParecidoError("Workers keep dying on one partition. Give them more memory, and run again.") from None
