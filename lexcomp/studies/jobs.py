"""The pieces of a study, and running them side by side so that an interrupted run resumes."""

import functools
import io
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from lexcomp import cache, scores
from lexcomp.corpus.corpus import Corpus
from lexcomp.corpus.loading import fingerprint, load_corpus, locate
from lexcomp.errors import LexcompError
from lexcomp.parallel import parallel_map

TASKS = {"ravdess4": "4 emotions", "ravdess": "8 emotions"}
DRAWS = 10  # of every arm that depends on a random choice
ARM = ["corpus", "method", "variant"]
Outputs = dict[Any, pd.DataFrame]
Rows = list[tuple[tuple, pd.DataFrame]]
Settings = dict[str, Any]


@dataclass(frozen=True)
class Job:
    """A piece of a study, which runs once for each of its corpora and draws.

    Parameters
    ----------
    name : str
        What it does, in a few words. Jobs may share a name if their `args` differ.
    run : callable
        `run(corpus, seed, *args)` returns a dict of data frames. The key (method, variant)
        names an arm, and holds its held-out predictions. A job that loops over the draws by
        itself uses (method, variant, draw). Any other key names a table. If the job does not
        apply to the corpus, it raises a `LexcompError` that says why.
    args : tuple
        Further arguments of `run`.
    draws : int
        How often to run it. Draw k gets the study's seed plus k, and the same corpus.
    corpora : sequence of str, optional
        Corpora of its own, in place of the study's.
    params : mapping
        Parameters with which its corpora are loaded.
    """

    name: str
    run: Callable[..., Outputs]
    args: tuple = ()
    draws: int = 1
    corpora: Sequence[str] = ()
    params: Mapping[str, Any] = field(default_factory=dict)


def joined(rows: Rows) -> Outputs:
    """Put the folds of each arm together, as a job returns them.

    Parameters
    ----------
    rows : list of tuple
        Each is an arm, with one fold's predictions.

    Returns
    -------
    dict of DataFrame
    """
    folds = defaultdict(list)
    for arm, predictions in rows:
        folds[arm].append(predictions)
    return {arm: pd.concat(parts) for arm, parts in folds.items()}


def run_jobs(
    jobs: Sequence[Job], corpora: Mapping[str, Settings], seed: int, n_jobs: int, title: str
) -> dict[str, pd.DataFrame]:
    """Run the jobs with a progress bar. Each finished draw is cached, and never runs twice.

    Parameters
    ----------
    jobs : sequence of Job
    corpora : mapping
        The study's corpora: for each name, the arguments of `load_corpus`.
    seed, n_jobs : int
    title : str
        The label of the progress bar.

    Returns
    -------
    dict of DataFrame
        `arms` has each speaker's `right` and `total`, averaged over the draws, and `draws` has
        the accuracy of each draw. `skipped` says which jobs did not apply, and why. The jobs'
        own tables follow. All have a column `corpus`.
    """
    pieces = [
        (name, job, draw)
        for job in jobs
        for name in job.corpora or corpora
        for draw in range(job.draws)
    ]
    pieces.sort(key=lambda piece: piece[0])  # so that a worker seldom has to change its corpus
    stamp = functools.cache(_stamp)  # looking at all of a corpus's files is slow
    tasks = []
    for name, job, draw in pieces:
        usual = corpora.get(name, {"corpus": name, "seed": seed})
        settings = tuple({**usual, **job.params}.items())
        tasks.append((job, seed + draw, settings, stamp(settings)))
    # Under papermill, that stream reaches the terminal too.
    with redirect_stderr(sys.__stderr__), warnings.catch_warnings():
        # joblib replaces a worker that has grown, as ours do on a large corpus. No job is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        outcomes = parallel_map(_finish, tasks, n_jobs, "processes", title)
    _corpus.cache_clear()
    return _gather(pieces, outcomes)


def _stamp(settings: tuple) -> str:
    """Text that changes with the corpus's files, its parameters, and the studies' source."""
    manifest, params, root = locate(**dict(settings))
    return fingerprint(manifest, params, root) + repr(params) + _source_digest()


def _source_digest() -> str:
    return cache.file_digest(*sorted(Path(__file__).parent.glob("*.py")))


@functools.lru_cache(1)
def _corpus(settings: tuple, stamp: str) -> Corpus:
    return load_corpus(**dict(settings))


def _finish(job: Job, seed: int, settings: tuple, stamp: str) -> Outputs | str:
    """One draw's counts and tables, or the reason why the job does not apply."""

    def run() -> Outputs | str:
        corpus = _corpus(settings, stamp)
        try:
            with redirect_stderr(io.StringIO()):  # the job's own progress bars would hide ours
                outputs = job.run(corpus, seed, *job.args)
        except LexcompError as error:
            return str(error)
        return {
            key: scores.tally(rows).reset_index() if isinstance(key, tuple) else rows
            for key, rows in outputs.items()
        }

    return cache.cached(("job", job.name, repr(job.args), seed, stamp), run)


def _gather(
    pieces: Sequence[tuple[str, Job, int]], outcomes: Sequence[Outputs | str]
) -> dict[str, pd.DataFrame]:
    reasons = {
        (corpus, job.name): outcome
        for (corpus, job, _), outcome in zip(pieces, outcomes)
        if isinstance(outcome, str)
    }
    counts = [pd.DataFrame(columns=[*ARM, "draw", "speaker", "right", "total"])]
    parts = defaultdict(list)
    for (corpus, job, draw), outcome in zip(pieces, outcomes):
        if isinstance(outcome, str) or (corpus, job.name) in reasons:  # part of an arm is no arm
            continue
        for key, rows in outcome.items():
            if isinstance(key, tuple):
                method, variant, number = (*key, draw)[:3]
                counts.append(
                    rows.assign(corpus=corpus, method=method, variant=variant, draw=number)
                )
            else:
                parts[key].append(rows.assign(corpus=corpus))
    skipped = [(corpus, name, reason) for (corpus, name), reason in reasons.items()]
    return {
        **_summarise(pd.concat(counts).astype({"right": float, "total": float})),
        "skipped": pd.DataFrame(skipped, columns=["corpus", "job", "reason"]),
        **{name: pd.concat(rows, ignore_index=True) for name, rows in parts.items()},
    }


def _summarise(counts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    by_draw = counts.groupby([*ARM, "draw"])[["right", "total"]].sum()
    by_speaker = counts.groupby([*ARM, "speaker"])[["right", "total"]].sum()
    n_draws = by_draw.groupby(ARM).size()
    accuracy = 100 * by_draw.right / by_draw.total
    return {
        "arms": by_speaker.div(n_draws, axis=0).reset_index(),
        "draws": accuracy.rename("accuracy").reset_index(),
    }
