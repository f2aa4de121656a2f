"""A disk cache keyed on the inputs, on lexcomp's source and on its libraries' versions."""

import functools
import hashlib
import pickle
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import joblib
import numpy as np

from lexcomp.paths import MANIFESTS, PACKAGE, cache_home

T = TypeVar("T")
LIBRARIES = ("lexcomp", "numpy", "scipy", "scikit-learn", "pandas", "praatio", "pydantic")
SIZE_LIMIT = "10G"


def versions() -> dict[str, str]:
    """The versions on which a result can depend."""
    return {name: version(name) for name in LIBRARIES}


def file_digest(*files: Path) -> str:
    return "sha256:" + hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@functools.cache
def code_digest() -> str:
    """A hash of all that shapes a result: source, manifests and library versions."""
    files = {*PACKAGE.rglob("*.py"), *MANIFESTS.rglob("*.yml"), *MANIFESTS.glob("*.csv")}
    files -= {*PACKAGE.glob("book/*.py"), *PACKAGE.glob("studies/*.py")}  # they only call the rest
    return file_digest(*sorted(files)) + repr(versions())


def array_digest(arrays: Iterable[np.ndarray]) -> str:
    """A short key for arrays, which is quicker to take than joblib's own."""
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(repr((array.shape, array.dtype)).encode())
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def _result(key: Any, compute: Callable[[], Any]) -> bytes:
    return pickle.dumps(compute(), protocol=5)  # joblib's own pickler is slow on many small arrays


def _memory() -> joblib.Memory:
    home = cache_home() / "results"
    home.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may hold licensed data
    return joblib.Memory(home, verbose=0)


def cached(key: Any, compute: Callable[[], T]) -> T:
    """Return `compute()`, from disk if it has run before. `key` must cover all of its inputs."""
    return pickle.loads(_memory().cache(_result, ignore=["compute"])((code_digest(), key), compute))


@functools.cache
def trim() -> None:
    """Once per process, drop the least recently used results beyond the size limit."""
    _memory().reduce_size(bytes_limit=SIZE_LIMIT)
