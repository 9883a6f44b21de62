"""What every stage shares: where things are, the parameters, and how a stage starts."""

import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from ruamel.yaml import YAML

from parecido.errors import ParecidoError
from parecido.files import written_whole

RAW = Path("data/raw")
TRIPLES = RAW / "triples.txt"
CORPORA = Path("data/corpora")
PAIRS = Path("data/pairs.parquet")
RESOURCES = Path("data/resources")
FEATURES = Path("data/features")
HEADS = Path("data/heads")
RESULTS = Path("data/results")
# Outside FEATURES and RESULTS, so that building `best` makes nothing else stale.
OPT_IN = Path("data/opt_in")
OPT_IN_FAMILIES = ("contextual_large", "inference")
MODELS = Path("models")
REPORTS = Path("reports")
KEY = ["corpus", "split", "id"]


@cache
def read_yaml(path: str) -> Any:
    """Read as DVC does, in YAML 1.2, where `1e-3` is a number and `no` is a word."""
    return YAML(typ="safe", pure=True).load(Path(path))


def params() -> Any:
    return read_yaml("params.yaml")


def with_opt_in(section: str) -> dict[str, Any]:
    return {**params()[section], **params().get("opt_in", {}).get(section, {})}


def in_training(pairs: pd.DataFrame, training: str) -> np.ndarray:
    """Marks the pairs of a training combination."""
    parts = params()["training"][training].items()
    return np.logical_or.reduce([(pairs["corpus"] == corpus) & pairs["split"].isin(splits) for corpus, splits in parts])


def feature_table(family: str) -> Path:
    return (OPT_IN if family in OPT_IN_FAMILIES else FEATURES) / f"{family}.parquet"


def model_results(model: str, kind: str = "model") -> Path:
    """A model's test predictions, or with `kind` "out-of-fold" those for its training pairs."""
    return (RESULTS if model in params()["models"] else OPT_IN) / f"{kind}-{model}.parquet"


def mirror() -> Path:
    # A queued experiment runs in a copy of the checkout; DVC_ROOT is the original.
    return Path(os.environ.get("PARECIDO_MIRROR") or Path(os.environ.get("DVC_ROOT", ".")) / "../shared/data")


def write_parquet(table: pd.DataFrame, path: Path) -> None:
    with written_whole(path) as partial:
        table.to_parquet(partial, index=False, write_page_checksum=True)


def read_parquet(path: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(path, page_checksum_verification=True)
    except (OSError, ValueError) as error:
        raise ParecidoError(f"{path} is missing or damaged ({error}). `make run` makes it again.") from None


def write_csv(table: pd.DataFrame, path: Path) -> None:
    with written_whole(path) as partial:
        table.round(4).to_csv(partial, index=False, lineterminator="\n")


def run(main: Callable[..., None]) -> None:
    """Call a stage with its command-line arguments, ending on a plain message if it can't finish."""
    try:
        main(*sys.argv[1:])
    except (ParecidoError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
