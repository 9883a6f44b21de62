"""Fetch one entry of sources.yaml."""

import tempfile
from pathlib import Path

from parecido.errors import ParecidoError
from parecido.files import written_whole
from parecido.resources.download import extract, fetch
from pipeline.stage import mirror, read_yaml, run


def main(name: str) -> None:
    source = read_yaml("sources.yaml")["sources"][name]
    target = Path(source["into"])
    try:
        if "member" in source:
            ((file, routes),) = source["files"].items()
            with tempfile.TemporaryDirectory() as scratch:
                extract(fetch(file, routes, Path(scratch), mirror()), source["member"], target)
        else:
            with written_whole(target) as folder:
                for file, routes in source["files"].items():
                    fetch(file, routes, folder, mirror())
    except ParecidoError as error:
        hint = "" if "member" in source else "\nTo try the pipeline without it, run `make demo`."
        raise ParecidoError(f"{error}{hint}") from None


if __name__ == "__main__":
    run(main)
