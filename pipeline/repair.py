"""Remove corrupt entries from DVC's cache, so that `dvc repro` makes them again.

DVC trusts a cache file that is read-only, and would restore a damaged one as if it were whole.
"""

import hashlib
from pathlib import Path

from pipeline.stage import read_yaml, run
from pipeline.tools import call


def _md5(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "md5").hexdigest()


def main() -> None:
    cache = Path(call("dvc", "cache", "dir", capture=True).strip()) / "files" / "md5"
    damaged = set()
    for entry in cache.glob("??/*"):
        if (found := _md5(entry)) != entry.parent.name + entry.stem:
            print(f"Removing the corrupt cache entry {entry}")
            damaged.add(found)
            entry.unlink()
    # A damaged entry may already have been checked out.
    stages = read_yaml("dvc.lock")["stages"].values() if damaged and Path("dvc.lock").exists() else []
    for output in (Path(entry["path"]) for stage in stages for entry in stage.get("outs", [])):
        for path in [output, *output.rglob("*")]:
            if path.is_file() and _md5(path) in damaged:
                path.unlink()


if __name__ == "__main__":
    run(main)
