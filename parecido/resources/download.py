"""Fetching a pinned file from a mirror folder or from its addresses."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

import pooch
import zstandard

from parecido.errors import ParecidoError
from parecido.files import sha256, written_whole


def fetch(name: str, routes: Sequence[Mapping[str, str]], folder: Path, mirror: Path | None) -> Path:
    """Put the file in `folder`, from the first route that gives the route's own `sha256`.

    A route's `url` is an address, `pip:<requirement>` or `conda:<package>`. Its `file`, if any, replaces `name`.
    """
    failures = []
    local = [(route, mirror / route.get("file", name)) for route in routes] if mirror else []
    sources: list[tuple[Mapping[str, str], Path | str]] = [(route, path) for route, path in local if path.is_file()]
    for route, source in sources + [(route, route["url"]) for route in routes]:
        target = folder / route.get("file", name)
        try:
            with written_whole(target) as partial:
                _transfer(source, partial)
                if "sha256" in route and (found := sha256(partial)) != route["sha256"]:
                    raise ValueError(f"its SHA-256 is {found}, not {route['sha256']}")
        except (OSError, ValueError) as error:
            failures.append(f"  {source}: {str(error)[:200]}")
        else:
            return target
    files = " or ".join(dict.fromkeys(route.get("file", name) for route in routes))
    raise ParecidoError(
        f"Could not get {name}. Tried:\n" + "\n".join(failures) + "\n"
        f"To supply it yourself, put {files} in a folder and set PARECIDO_MIRROR to that folder."
    )


def _transfer(source: Path | str, target: Path) -> None:
    if isinstance(source, Path):
        shutil.copyfile(source, target)
    elif source.startswith("pip:"):
        options = ["--no-deps", "--only-binary=:all:", "--dest", str(target.parent)]
        _run([sys.executable, "-m", "pip", "download", *options, source.removeprefix("pip:")])
        next(target.parent.iterdir()).rename(target)
    elif source.startswith("conda:"):
        program = shutil.which("micromamba") or "conda"
        options = ["--yes", "--no-deps", "--download-only", "--override-channels", "--channel", "conda-forge"]
        prefix = ["--prefix", str(target.parent.resolve() / "environment")]
        packages = target.parent.resolve() / "packages"
        _run([program, "create", *options, *prefix, source.removeprefix("conda:")], CONDA_PKGS_DIRS=str(packages))
        next(packages.rglob(target.name), packages / target.name).rename(target)
    else:
        pooch.HTTPDownloader(progressbar=True, timeout=60)(source, str(target), None)


def _run(command: list[str], **environment: str) -> None:
    print(f"Fetching {command[-1]}", file=sys.stderr)
    finished = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)
    if finished.returncode:
        raise OSError(finished.stderr.strip().rpartition("\n")[2])


def extract(archive: Path, member: str, target: Path) -> None:
    """Take the one file or folder called `member` out of a wheel or a conda package."""
    with tempfile.TemporaryDirectory(dir=archive.parent) as scratch, zipfile.ZipFile(archive) as opened:
        if archive.suffix == ".conda":
            payload = next(name for name in opened.namelist() if name.startswith("pkg-"))
            with (
                zstandard.open(opened.extract(payload, scratch)) as stream,
                tarfile.open(fileobj=stream, mode="r|") as package,
            ):
                package.extractall(scratch, filter="data")
        else:
            opened.extractall(scratch, [name for name in opened.namelist() if member in PurePosixPath(name).parts])
        with written_whole(target) as partial:
            shutil.move(next(Path(scratch).rglob(member)), partial)
