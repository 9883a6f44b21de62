"""Semantic similarity and entailment for Portuguese."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

from parecido.errors import ParecidoError

if TYPE_CHECKING:
    from parecido.model import Model

__all__ = ["ParecidoError", "load"]


def load(model: str | PathLike[str]) -> Model:
    """Open a model folder, or a released model given as `REPOSITORY#name@v1.0.0`."""
    from parecido.model import Model
    from parecido.releases import locate

    return Model(locate(model))
