"""Chapter 11's test with a script: RAVDESS cut into words, so that words can go with emotions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lexcomp import controls
from lexcomp.corpus.corpus import Corpus
from lexcomp.evaluation import prediction_rows, speaker_folds
from lexcomp.methods.base import Method
from lexcomp.methods.recommended import Recommended
from lexcomp.studies.contenders import the_papers, with_confidence
from lexcomp.studies.jobs import Outputs, Rows, joined
from lexcomp.turns import Turn, prepare

# The words of each sentence that make a short turn, with their phones counted from its ends.
SENTENCES = {
    "01": ("kids", "talking", "by the", "door"),
    "02": ("dogs", "sitting", "by the", "door"),
}
PHONES = (slice(0, 4), slice(-12, -7), slice(-7, -3), slice(-3, None))
SCRIPTS = {  # the words of each of four emotions
    "A": (("kids", "sitting"), ("dogs", "talking"), ("by the",), ("door",)),
    "B": (("kids", "dogs"), ("talking", "sitting"), ("by the",), ("door",)),
    "C": (("kids", "by the"), ("dogs", "door"), ("talking",), ("sitting",)),
}
RHOS = (0, 0.5, 0.8, 0.95)
RHO = 0.8  # for the other scripts and the controls
CASES = [*(("A", rho) for rho in RHOS), ("B", RHO), ("C", RHO)]
CONTROLS: dict[str, dict[str, Any]] = {
    "position": {},
    "shuffled": {},
    "no word covariance": {"word_weight": 0},
}


def short_turns(corpus: Corpus, turn: Turn, names: np.ndarray | None = None) -> dict[str, Turn]:
    """Cut one of RAVDESS's turns into four short ones.

    Parameters
    ----------
    corpus : Corpus
    turn : Turn
    names : ndarray of shape (segments,), optional
        What to call the turn's segments, in place of their visemes.

    Returns
    -------
    dict
        Each short turn, by its words.
    """
    spoken = corpus.recordings[turn.name].phones.spoken.bounds
    whole = turn if names is None else replace(turn, visemes=names)
    parts = {}
    for words, phones in zip(SENTENCES[turn.name.split("-")[3]], PHONES):
        start, end = spoken[phones][0, 0], spoken[phones][-1, 1]
        inside = (whole.bounds[:, 0] >= start) & (whole.bounds[:, 1] <= end)
        part = whole.between(start, end - 1e-9).cut(whole.bounds[inside], whole.visemes[inside])
        parts[words] = replace(part, name=f"{turn.name} {words}")
    return parts


def scripted_folds(
    corpus: Corpus, seed: int, script: str, rho: float, by_position: bool = False
) -> Iterator[tuple[list[Turn], list[Turn]]]:
    """Divide the short turns by the corpus's folds, and keep one from each training clip.

    Parameters
    ----------
    corpus : Corpus
        `ravdess4`.
    seed : int
        It also rotates the scripts among the emotions.
    script : str
        One of `SCRIPTS`.
    rho : float
        The probability that a training clip gives words of its emotion's script, if it has any.
    by_position : bool
        Whether each segment is named by its place in the sentence, and not by its viseme.

    Yields
    ------
    train, test : list of Turn
    """
    turns, rng = prepare(corpus), np.random.default_rng(seed)
    named = controls.time_bins(turns) if by_position else turns
    clips = [short_turns(corpus, turn, other.visemes) for turn, other in zip(turns, named)]
    labels, kept = sorted({turn.label for turn in turns}), []
    for turn, parts in zip(turns, clips):
        assigned = SCRIPTS[script][(labels.index(turn.label) + seed) % len(labels)]
        own = [words for words in parts if words in assigned]
        kept.append(parts[rng.choice(own if rng.random() < rho and own else list(parts))])
    for speakers in speaker_folds(corpus):
        test = [turn for parts in clips for turn in parts.values() if turn.speaker in speakers]
        yield [turn for turn in kept if turn.speaker not in speakers], test


def every_method(corpus: Corpus, seed: int, script: str, rho: float) -> Outputs:
    """Score all methods under one script.

    Parameters
    ----------
    corpus : Corpus
    seed : int
    script, rho
        As for `scripted_folds`.

    Returns
    -------
    dict
        Predictions by arm, as for any `Job`.
    """
    rows: Rows = []
    for train, test in scripted_folds(corpus, seed, script, rho):
        models = {name: model for name, _, model in the_papers(train, [seed])}
        models["recommended"] = Recommended(seed=seed).fit(train)
        models["uncompensated"] = Recommended(compensate=False, seed=seed).fit(train)
        rows += _scored(models, test, f"script {script}, rho {rho}")
    return with_confidence(joined(rows))


def control(corpus: Corpus, seed: int, name: str) -> Outputs:
    """Score a control of `recommended` under the first script.

    Parameters
    ----------
    corpus : Corpus
    seed : int
    name : str
        One of `CONTROLS`.

    Returns
    -------
    dict
        Predictions by arm, as for any `Job`.
    """
    rows: Rows = []
    for train, test in scripted_folds(corpus, seed, "A", RHO, by_position=name == "position"):
        if name == "shuffled":  # each turn is said to hold the phones of another
            others = np.random.default_rng(seed).permutation(len(train))
            train = [
                turn.cut(turn.bounds, _resized(train[k], turn)) for turn, k in zip(train, others)
            ]
        model = Recommended(seed=seed, **CONTROLS[name]).fit(train)
        rows += _scored({"recommended": model}, test, f"script A, {name}")
    return joined(rows)


def _resized(donor: Turn, turn: Turn) -> np.ndarray:
    return np.resize(donor.visemes, len(turn.visemes))


def _scored(models: dict[str, Method], test: Sequence[Turn], variant: str) -> Rows:
    return [
        ((name, variant), prediction_rows(test, model.classes_, model.predict_proba(test)))
        for name, model in models.items()
    ]
