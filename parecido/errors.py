"""The one exception that users are meant to see."""

import importlib
from types import ModuleType


class ParecidoError(ValueError):
    """Bad input. The message names the cause and the remedy."""


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ParecidoError(
            f"This needs {module}, which is in Parecido's '{extra}' extra. "
            f'In a clone of Parecido, run: pip install ".[{extra}]"'
        ) from error
