"""How many cores to use, and a map over them."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController, threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

# Set where something else already spreads work over the cores, so that pools never nest.
single_threaded: ContextVar[bool] = ContextVar("single_threaded", default=False)


@cache
def core_count() -> int:
    """Usable cores: joblib obeys CPU affinity and a container's quota."""
    from joblib import cpu_count

    return int(os.environ.get("PARECIDO_CORES") or cpu_count())


@cache
def _native_pools() -> Any:
    return ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    token = single_threaded.set(True)
    try:
        with threadpool_limits(1):
            yield
    finally:
        single_threaded.reset(token)


def thread_map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Map work that mostly runs outside the interpreter lock over the cores, keeping its order."""
    if len(items) < 2 or single_threaded.get():
        return [function(item) for item in items]
    pool = ThreadPoolExecutor(core_count(), initializer=single_threaded.set, initargs=(True,))
    with _native_pools().limit(limits=1):
        try:
            return list(pool.map(function, items))
        finally:
            pool.shutdown(cancel_futures=True)
