"""Feature-level compensation: whiten each viseme's trajectories (journal Eq. 14)."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from lexcomp.errors import LexcompError
from lexcomp.methods.base import segment_visemes
from lexcomp.methods.baseline import Baseline
from lexcomp.segments import N_POINTS, block_statistics
from lexcomp.turns import Turn
from lexcomp.visemes import UNKNOWN

MIN_SEGMENTS = 2 * N_POINTS  # a rarer viseme is whitened by the model of all neutral speech
FLOOR = 1e-3  # no eigenvalue counts as less than this share of the mean one


class TrajectoryModel:
    """The mean and covariance of each channel's trajectory, from `paths` (n, 10, channels)."""

    def __init__(self, paths: np.ndarray, symmetric: bool = True) -> None:
        self.mean = paths.mean(axis=0, dtype=float)
        centred = (paths - self.mean).T  # (channels, 10, n)
        variances, U = np.linalg.eigh(centred @ centred.mT / len(paths))
        typical = variances.mean(axis=1, keepdims=True)
        variances = np.where(typical > 1e-12, np.maximum(variances, FLOOR * typical), 1.0)
        self.matrix = U.mT / np.sqrt(variances)[:, :, None]  # Eq. 14
        if symmetric:  # rotate back, so that point k means the same instant in every viseme
            self.matrix = U @ self.matrix

    def whiten(self, paths: np.ndarray) -> np.ndarray:
        return (self.matrix @ np.ascontiguousarray((paths - self.mean).T)).T


class Whitening(Baseline):
    """The baseline, on trajectories whitened by models of neutral speech."""

    def __init__(self, fusion: str = "sum", form: str = "symmetric", neutral: str = "neutral"):
        super().__init__(fusion)
        self.form = form
        self.neutral = neutral

    def describe(self, turn: Turn) -> np.ndarray:
        return turn.trajectories

    def fit(self, turns: Sequence[Turn]) -> Self:
        neutral = [turn for turn in turns if turn.label == self.neutral]
        if not neutral:
            raise LexcompError(
                f"Whitening learns from neutral speech, and no training turn is {self.neutral!r}. "
                "Name the neutral label in the manifest: `neutral: LABEL`."
            )
        paths, visemes = super().features(neutral), segment_visemes(neutral)
        symmetric = self.form == "symmetric"
        self.pooled_ = TrajectoryModel(paths, symmetric)
        self.models_ = {
            str(viseme): TrajectoryModel(paths[visemes == viseme], symmetric)
            for viseme, count in zip(*np.unique(visemes, return_counts=True))
            if count >= MIN_SEGMENTS and viseme != UNKNOWN
        }
        return super().fit(turns)

    def features(self, turns: Sequence[Turn]) -> np.ndarray:
        paths, visemes = super().features(turns), segment_visemes(turns)
        for viseme in np.unique(visemes):
            rows = visemes == viseme
            paths[rows] = self.models_.get(viseme, self.pooled_).whiten(paths[rows])
        return block_statistics(paths, turns[0].n_statistics)
