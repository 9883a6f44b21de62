"""Independent pieces of training work, spread over processes."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from joblib import Parallel, delayed, parallel_config

from parecido.cores import core_count, one_thread

# Below this many pairs, starting worker processes costs more than it saves.
_WORTH_WORKERS = 2000


def _on_one_thread(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    with one_thread():
        return function(*arguments)


def run_jobs(function: Callable[..., Any], jobs: Iterable[Sequence[Any]], pairs: int) -> list[Any]:
    """One thread each keeps results the same on any number of cores."""
    with parallel_config("loky", inner_max_num_threads=1), warnings.catch_warnings():
        # loky mistakes a worker that has loaded a model for one that leaks, and restarts it harmlessly.
        warnings.filterwarnings("ignore", "A worker stopped")
        workers = Parallel(core_count() if pairs >= _WORTH_WORKERS else 1, batch_size=1)
        return list(workers(delayed(_on_one_thread)(function, job) for job in jobs))
