"""What commands print."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from parecido.text import for_terminal

Item = TypeVar("Item")


def progress(items: Iterable[Item], total: int, unit: str) -> Iterable[Item]:
    """A bar on standard error, only if that is a terminal."""
    from tqdm import tqdm

    return tqdm(items, total=total, unit=f" {unit}", disable=None, leave=False, delay=0.5)


def warn(message: str) -> None:
    print(for_terminal(f"parecido: warning: {message}"), file=sys.stderr)


def print_figures(figures: Mapping[str, Any], as_json: bool) -> None:
    """A figure that is missing or undefined is null in JSON, and left out of the table."""
    defined = {name: None if value != value or value == "" else value for name, value in figures.items()}
    if as_json:
        print(json.dumps(defined, ensure_ascii=sys.stdout.isatty()))
        return
    width = max(map(len, defined))
    for name, value in defined.items():
        if value is not None:
            print(f"{name:<{width}}  {f'{value:.4f}' if isinstance(value, float) else value}")
