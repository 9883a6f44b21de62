"""Calling DVC and Git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from parecido.errors import ParecidoError


def call(*command: str, cwd: Path | None = None, environment: Mapping[str, str] = {}, capture: bool = False) -> str:
    """Run a command that must succeed. With `capture`, return what it printed."""
    finished = subprocess.run(command, cwd=cwd, env={**os.environ, **environment}, capture_output=capture, text=True)
    if finished.returncode:
        raise ParecidoError(f"`{' '.join(command)}` failed. {finished.stderr or ''}".strip())
    return finished.stdout or ""
