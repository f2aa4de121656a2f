"""Running folds side by side, with the same results for any number of jobs."""

import functools
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

T = TypeVar("T")
_libraries = functools.cache(ThreadpoolController)  # looks for the loaded BLAS only once


def one_blas_thread() -> AbstractContextManager[Any]:
    """Within this, jobs do not compete for cores, and sums always come out the same."""
    return _libraries().limit(limits=1)


def side_by_side(
    work: Callable[..., T], tasks: Sequence[tuple], n_jobs: int, workers: str, title: str
) -> list[T]:
    """Each `work(*task)`. Unless a backend is set, `workers` are threads or processes."""
    run = Parallel(
        n_jobs, prefer=workers, return_as="generator", max_nbytes=None, pre_dispatch="n_jobs"
    )
    with one_blas_thread():  # here too, or the first thread to finish would lift the others' limit
        results = run(delayed(_alone)(work, task) for task in tasks)
        return list(tqdm(results, title, len(tasks), leave=False, delay=1))


def _alone(work: Callable[..., T], task: tuple) -> T:
    with one_blas_thread(), parallel_config(n_jobs=1):
        return work(*task)
