"""Read the lips first, then compare like with like: our own blind method."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.ndimage import gaussian_filter1d
from sklearn.cluster import kmeans_plusplus
from sklearn.metrics import pairwise_distances_argmin

from lexcomp.methods.base import Method
from lexcomp.methods.kernel_stack import KernelStack
from lexcomp.turns import Turn
from lexcomp.visemes import UNKNOWN

STEP = 0.04
LONGEST_GAP = 0.4
N_FOLDS = 5
N_AXES = 48
N_READER_AXES = 16
N_READER_FRAMES = 15_000
READER = (1.0, 0.3, 500)
JUDGE = (0.5, 0.4, 1200)
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)
VIEWS = ("range", "fine range", "rhythm", "coupling", "shape", "velocity", "duration")


@dataclass(eq=False)
class Recommended(Method):
    compensate: bool = True
    seed: int = 0
    views: Sequence[str] = VIEWS
    stacking: bool = True
    context: float = 0.2
    n_clusters: int = 10

    def fit(self, turns: Sequence[Turn]) -> Self:
        rng = np.random.default_rng(self.seed)
        self.classes_, labels = np.unique([turn.label for turn in turns], return_inverse=True)
        folds = _folds(turns, rng)
        tracks = [_resample(turn) for turn in turns]
        self._fit_axes(tracks)
        tracks = [self._standardise(track) for track in tracks]
        self._fit_reader(turns, tracks, folds, rng)
        views = self._views(tracks, [self._read(x, fold) for x, fold in zip(tracks, folds)])
        self.judge_ = KernelStack(*JUDGE, self.stacking).fit(views, labels, folds, rng)
        return self

    def predict_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        tracks = [self._standardise(_resample(turn)) for turn in turns]
        return self.judge_.predict_proba(self._views(tracks, [self._read(x) for x in tracks]))

    def viseme_posteriors(self, turn: Turn) -> np.ndarray:
        return self._read(self._standardise(_resample(turn)))[_steps(turn)]

    def emotion_evidence(self, turn: Turn, window: float = 1.0) -> np.ndarray:
        x = self._standardise(_resample(turn))
        q, half = self._read(x), round(window / 2 / STEP)
        spans = [slice(max(step - half, 0), step + half + 1) for step in range(len(x))]
        views = self._views([x[span] for span in spans], [q[span] for span in spans])
        return self.judge_.predict_proba(views)[_steps(turn)]

    def _fit_axes(self, tracks: Sequence[np.ndarray]) -> None:
        lengths = [len(x) for x in tracks]
        means = np.array([x.mean(axis=0, dtype=float) for x in tracks])
        self.mean_ = np.average(means, axis=0, weights=lengths)
        between = np.atleast_2d(np.cov(means.T, aweights=lengths, ddof=0))
        within = sum((x - m).T @ (x - m) for x, m in zip(tracks, means)) / sum(lengths)
        spread = np.sqrt(np.diag(between + within))
        self.scale_ = np.where(spread > 1e-6 * abs(self.mean_), spread, np.inf)
        units = np.outer(self.scale_, self.scale_)
        self.motion_axes_, self.pose_axes_ = _axes(within / units), _axes(between / units)

    def _standardise(self, track: np.ndarray) -> np.ndarray:
        return ((track - self.mean_) / self.scale_).astype(np.float32)

    def _windows(self, x: np.ndarray) -> np.ndarray:
        motion = (x - x.mean(axis=0)) @ self.motion_axes_[:, :N_READER_AXES]
        lags = np.round(np.array([-1, -0.6, -0.4, -0.2, 0, 0.2, 0.4, 0.6, 1]) * self.context / STEP)
        rows = (np.arange(len(x))[:, None] + lags.astype(int)).clip(0, len(x) - 1)
        return motion[rows].reshape(len(x), -1)

    def _fit_reader(self, turns, tracks, folds, rng) -> None:
        share = N_READER_FRAMES / sum(len(turn.times) for turn in turns)
        kept = [rng.random(len(turn.times)) < share for turn in turns]
        X = np.vstack([self._windows(x)[_steps(t)[k]] for t, x, k in zip(turns, tracks, kept)])
        folds = np.repeat(folds, [k.sum() for k in kept])
        if self.compensate:
            units = np.concatenate([turn.frame_visemes[k] for turn, k in zip(turns, kept)])
            known = units != UNKNOWN
            X, units, folds = X[known], units[known], folds[known]
        else:
            from sklearn.cluster import KMeans

            units = KMeans(min(self.n_clusters, len(X)), random_state=self.seed).fit_predict(X)
        self.visemes_ = np.unique(units)
        self.reader_ = KernelStack(*READER).fit([X], units, folds, rng)

    def _read(self, x: np.ndarray, without: int = -1) -> np.ndarray:
        return self.reader_.predict_proba([self._windows(x)], without)

    def _views(self, tracks, posteriors) -> list[np.ndarray]:
        rows = [self._summarise(x, q) for x, q in zip(tracks, posteriors)]
        return [np.array([row[view].ravel() for row in rows], np.float32) for view in self.views]

    def _summarise(self, x: np.ndarray, q: np.ndarray) -> dict[str, np.ndarray]:
        fast, slow = (gaussian_filter1d(x, s / STEP, axis=0) for s in (0.035, 0.1))
        h = x @ self.motion_axes_
        padded = np.vstack([fast[:1], fast, fast[-1:]])
        velocity = (padded[2:] - padded[:-2]) @ self.motion_axes_
        counts = q.sum(axis=0)[:, None] + 1

        def by_viseme(a):
            return (a.mean(axis=0) + q.T @ (a - a.mean(axis=0)) / counts) * self.reader_.prior_[
                :, None
            ] ** 0.25

        return {
            "range": _quantiles(x),
            "fine range": _quantiles(x @ self.pose_axes_),
            "rhythm": np.log(np.std([x, x - fast, fast - slow, slow], axis=1) + 0.01),
            "coupling": _log_covariance(h),
            "shape": by_viseme(h),
            "velocity": by_viseme(velocity),
            "duration": np.log(counts),
        }


def _quantiles(x):
    return np.sort(x, axis=0)[np.round(np.multiply(QUANTILES, len(x) - 1)).astype(int)]


def _log_covariance(h):
    h = h - h.mean(axis=0)
    values, vectors = np.linalg.eigh(h.T @ h / len(h))
    return ((vectors * np.log(values.clip(0) + 0.03)) @ vectors.T)[np.tri(len(values), dtype=bool)]


def _axes(covariance: np.ndarray) -> np.ndarray:
    values, vectors = np.linalg.eigh(covariance)
    values, vectors = values[::-1][:N_AXES].clip(0), vectors[:, ::-1][:, :N_AXES]
    values = values + 1e-4 * values[0] + 1e-9
    return (vectors / (values * values.mean()) ** 0.25).astype(np.float32)


def _clock(turn: Turn) -> np.ndarray:
    return np.r_[0, np.diff(turn.times).clip(max=LONGEST_GAP).cumsum()] / STEP


def _steps(turn: Turn) -> np.ndarray:
    return np.round(_clock(turn)).astype(int)


def _resample(turn: Turn) -> np.ndarray:
    clock, frames = _clock(turn), turn.frames
    n = round(clock[-1]) + 1
    k = max(round((len(clock) - 1) / max(clock[-1], 1)), 1)
    at = np.interp((np.arange(n * k) - (k - 1) / 2) / k, clock, np.arange(len(clock)))
    before = at.astype(int)
    after = np.minimum(before + 1, len(clock) - 1)
    x = frames[before] + (at - before)[:, None].astype(np.float32) * (
        frames[after] - frames[before]
    )
    return x.reshape(n, k, -1).mean(axis=1)


def _folds(turns: Sequence[Turn], rng: np.random.Generator) -> np.ndarray:
    speakers, speaker = np.unique([turn.speaker for turn in turns], return_inverse=True)
    if len(speakers) > 1:
        return rng.permutation(len(speakers))[speaker] % N_FOLDS
    return rng.permutation(len(turns)) % N_FOLDS
