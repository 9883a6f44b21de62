"""Saving a benchmark's figures, with the hardware that gave them."""

import platform
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from parecido.card import markdown_table
from parecido.cores import core_count
from parecido.files import write_json, write_text

RESULTS = Path("benchmarks/results")


def _hardware() -> str:
    listing = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    name = re.search(r"model name\s*: (.*)", listing)
    return (
        f"{core_count()} cores of {name[1] if name else platform.machine()}{', with VNNI' if 'vnni' in listing else ''}"
    )


def record(name: str, tables: Mapping[str, Sequence[Mapping[str, Any]]]) -> None:
    write_json(RESULTS / f"{name}.json", {"hardware": _hardware(), **tables})
    text = f"# {name.capitalize()}\n\nWritten by `python -m benchmarks.{name}` on {_hardware()}.\n"
    for title, rows in tables.items():
        keys = [key for key in rows[0] if key != "ours"]
        body = markdown_table([key.replace("_", " ") for key in keys], [[row[key] for key in keys] for row in rows])
        text += f"\n## {title.replace('_', ' ').capitalize()}\n\n{body}"
    write_text(RESULTS / f"{name}.md", text)
    print(text)
