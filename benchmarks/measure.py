"""Timing a call or a command, from an empty cache."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import psutil

Row = tuple[str, str, str]  # the work, what was measured, the target
ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
sys.path.append(str(ROOT / "tests"))  # for the textbook EM and the replicas


@contextlib.contextmanager
def cold() -> Iterator[Path]:
    """An empty cache, and a scratch folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXCOMP_CACHE"] = str(Path(folder, "cache"))
        yield Path(folder)


def seconds(work: Callable[..., Any], *args: Any, repeats: int = 1) -> float:
    """The median wall time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(*args)
        times.append(time.perf_counter() - start)
    return sorted(times)[repeats // 2]


def peak_mb(work: Callable[..., Any], *args: Any) -> float:
    """The most memory that a call allocates at once."""
    tracemalloc.start()
    work(*args)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def command(program: str, *args: object) -> tuple[float, float]:
    """A command's wall time, and the peak memory in GB of it and its workers together."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        run = psutil.Popen([BIN / program, *map(str, args)], stdout=log, stderr=log, cwd=ROOT)
        while run.poll() is None:
            with contextlib.suppress(psutil.Error, psutil.TimeoutExpired):
                peak = max(peak, sum(p.memory_info().rss for p in [run, *run.children(True)]))
                run.wait(0.25)
        if run.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(log.read().decode()[-2000:])
    return time.perf_counter() - start, peak / 1e9
