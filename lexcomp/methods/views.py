"""Two vectors that describe a whole turn, from its frames alone: its posture and its movement."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.fft import dct, idct
from scipy.ndimage import gaussian_filter1d

from lexcomp.errors import LexcompError
from lexcomp.methods.base import rows_by_speaker
from lexcomp.segments import interpolate
from lexcomp.turns import Turn

WEIGHTS = {"posture": 1.0, "rhythm": 1.2, "coupling": 0.8, "ends": 0.6}
VIEWS = tuple(WEIGHTS)
STEP = 0.04  # seconds between the rows of the time grid
LONGEST_GAP = 0.4  # seconds; a longer hole in a track is closed to this
WIDTHS = (0.03, 0.06, 0.12, 0.24)  # seconds: smoothing widths, which part five rates of movement
QUANTILES = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
END_STEPS = 4
N_AXES = 48


class Views:
    """Describe turns by how the face is held and how it moves.

    Parameters
    ----------
    names : sequence of str
        Any of `posture` (where the face is: five quantiles on each of its axes), `rhythm` (each
        channel's movement at five rates), `coupling` (what moves with what) and `ends` (how the
        start and end differ from the rest). Only the first depends on the face's shape, so it
        stands apart, and the others are joined as the movement.
    """

    def __init__(self, names: Sequence[str] = VIEWS) -> None:
        if not len(names) or set(names) - set(VIEWS):
            raise LexcompError(f"The views must be some of {', '.join(VIEWS)}, not {names!r}.")
        self.names = list(names)

    def fit_transform(self, turns: Sequence[Turn]) -> list[np.ndarray]:
        """Learn the axes and each view's spread, and describe the same turns.

        Parameters
        ----------
        turns : sequence of Turn

        Returns
        -------
        list of ndarray of shape (turns, features)
            The posture and the movement, or the one that `names` asks for.
        """
        tracks = [on_grid(turn) for turn in turns]
        self._fit_axes(tracks, rows_by_speaker(turns).values())
        blocks = self._blocks(tracks)
        spreads = np.array([np.sqrt(block.var(axis=0).sum()) for block in blocks])
        self.gains_ = [WEIGHTS[name] for name in self.names] / np.maximum(spreads, 0.15)
        return self._join(blocks)

    def transform(self, turns: Sequence[Turn]) -> list[np.ndarray]:
        """Describe other turns.

        Parameters
        ----------
        turns : sequence of Turn

        Returns
        -------
        list of ndarray of shape (turns, features)
        """
        return self._join(self._blocks([on_grid(turn) for turn in turns]))

    def _fit_axes(self, tracks: list[np.ndarray], speakers: Iterable[np.ndarray]) -> None:
        """Scale the channels, and find the axes of variation between turns and within them."""
        lengths = [len(x) for x in tracks]
        means = np.array([x.mean(axis=0, dtype=float) for x in tracks])
        self.mean_ = np.average(means, axis=0, weights=lengths)
        overall = np.average(np.square(means - self.mean_), axis=0, weights=lengths)
        own = means.copy()
        for rows in speakers:  # the axes must suit a stranger as well as they suit these speakers
            own[rows] -= means[rows].mean(axis=0)
        between = np.atleast_2d(np.cov(own, rowvar=False, aweights=lengths, ddof=0))
        between += np.diag(overall) / 30  # or directions that only faces' shapes use would dominate
        within = sum((x - mean).T @ (x - mean) for x, mean in zip(tracks, means)) / sum(lengths)
        spread = np.sqrt(overall + np.diag(within))
        self.scale_ = np.where(spread > 1e-6 * abs(self.mean_), spread, np.inf)  # mutes constants
        units = np.outer(self.scale_, self.scale_)
        self.pose_axes_ = _half_whiten(between / units)
        self.motion_axes_ = _half_whiten(within / units)

    def _blocks(self, tracks: list[np.ndarray]) -> list[np.ndarray]:
        rows = [self._describe((x - self.mean_) / self.scale_) for x in tracks]
        return [np.array([row[name].ravel() for row in rows]) for name in self.names]

    def _join(self, blocks: list[np.ndarray]) -> list[np.ndarray]:
        scaled = {name: gain * block for name, gain, block in zip(self.names, self.gains_, blocks)}
        posture = [scaled.pop("posture")] if "posture" in scaled else []
        return posture + ([np.hstack(list(scaled.values()))] if scaled else [])

    def _describe(self, x: np.ndarray) -> dict[str, np.ndarray]:
        motion = (x - x.mean(axis=0)) @ self.motion_axes_
        ranks = np.round(QUANTILES * (len(x) - 1)).astype(int)
        power = np.square(dct(x, axis=0, norm="ortho"))
        movement = np.sqrt(_bands(len(x)) @ power[1:] / len(x))  # each band's deviation
        return {
            "posture": np.sort(x @ self.pose_axes_, axis=0)[ranks],
            "rhythm": np.log(movement + 0.01),
            "coupling": _log_covariance(motion),
            "ends": np.mean([motion[:END_STEPS], motion[-END_STEPS:]], axis=1),
        }


def on_grid(turn: Turn) -> np.ndarray:
    """Resample a turn to 25 frames a second: slower tracks are interpolated, faster ones averaged.

    Parameters
    ----------
    turn : Turn

    Returns
    -------
    ndarray of shape (steps, channels)
    """
    clock = np.append(0, np.diff(turn.times).clip(max=LONGEST_GAP).cumsum()) / STEP
    n_steps = round(clock[-1]) + 1
    per_step = max(round((len(clock) - 1) / max(clock[-1], 1)), 1)
    ticks = (np.arange(n_steps * per_step) - (per_step - 1) / 2) / per_step
    samples = interpolate(turn.frames, np.interp(ticks, clock, np.arange(len(clock))))
    return samples.reshape(n_steps, per_step, -1).mean(axis=1)


@functools.lru_cache(1000)
def _bands(n_steps: int) -> np.ndarray:
    """The share of each frequency's power, from the first on, that each rate of movement gets.

    A rate is what one smoothing keeps and the next one removes.
    """
    flat = idct(np.ones(n_steps), norm="ortho")
    smooth = [flat, *(gaussian_filter1d(flat, width / STEP) for width in WIDTHS)]
    return np.square(dct(np.diff(smooth, axis=0, append=0), norm="ortho"))[:, 1:]


def _log_covariance(x: np.ndarray) -> np.ndarray:
    """The lower triangle of the logarithm of the covariance of centred rows, given a floor."""
    values, vectors = np.linalg.eigh(x.T @ x / len(x))
    logarithm = (vectors * np.log(values.clip(0) + 0.01)) @ vectors.T
    return logarithm[np.tri(len(values), dtype=bool)]


def _half_whiten(covariance: np.ndarray) -> np.ndarray:
    """The leading principal axes, each divided by the fourth root of its variance.

    Unscaled, the jaw would drown every subtle movement; fully whitened, the tracker's noise would.
    """
    values, vectors = np.linalg.eigh(covariance)
    values, vectors = values[::-1][:N_AXES].clip(0), vectors[:, ::-1][:, :N_AXES]
    values = values + 1e-4 * values[0] + 1e-4
    return vectors / (values * values.mean()) ** 0.25
