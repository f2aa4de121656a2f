"""Small operations on a turn's frames, once they lie on a regular time grid."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from lexcomp.turns import Turn

# Seconds: the time grid, the longest hole that is kept open, and two smoothing widths.
STEP, LONGEST_GAP, FAST, SLOW = 0.04, 0.4, 0.035, 0.1
QUANTILES = np.array([0.05, 0.25, 0.5, 0.75, 0.95])
N_AXES = 48


def on_grid(turn: Turn) -> np.ndarray:
    """The frames at one per `STEP`, (T, channels): slower tracks interpolated, faster averaged."""
    clock, frames = _clock(turn), turn.frames
    n_steps, per_step = round(clock[-1]) + 1, max(round((len(clock) - 1) / max(clock[-1], 1)), 1)
    ticks = (np.arange(n_steps * per_step) - (per_step - 1) / 2) / per_step
    before, share = np.divmod(np.interp(ticks, clock, np.arange(len(clock))), 1)
    left, right = (frames.take(before.astype(int) + i, axis=0, mode="clip") for i in (0, 1))
    between = left + share[:, None].astype(np.float32) * (right - left)
    return between.reshape(n_steps, per_step, -1).mean(axis=1)


def grid_rows(turn: Turn) -> np.ndarray:
    """The row of `on_grid(turn)` that is nearest to each frame, (F,)."""
    return _clock(turn).round().astype(int)


def _clock(turn: Turn) -> np.ndarray:
    """Each frame's time in steps, with long holes closed so that little is invented."""
    return np.r_[0, np.diff(turn.times).clip(max=LONGEST_GAP).cumsum()] / STEP


def shifted(x: np.ndarray, seconds: float | np.ndarray) -> np.ndarray:
    """The rows of x that come `seconds` later; the first and last rows stand in beyond the ends."""
    rows = np.add.outer(np.arange(len(x)), np.round(seconds / STEP).astype(int))
    return x.take(rows, axis=0, mode="clip")


def smooth(x: np.ndarray, seconds: float) -> np.ndarray:
    return gaussian_filter1d(x, seconds / STEP, axis=0)


def change(x: np.ndarray) -> np.ndarray:
    return shifted(x, STEP) - shifted(x, -STEP)


def movement(velocity: np.ndarray) -> np.ndarray:
    """How surely the face moves at each step, (T,): from 0 to 1, against the turn's own average."""
    energy = smooth(np.square(velocity[:, :4]).sum(axis=1), SLOW)
    return energy / (energy + 0.5 * energy.mean() + 1e-9)


def quantiles(x: np.ndarray) -> np.ndarray:
    return np.sort(x, axis=0)[np.round(QUANTILES * (len(x) - 1)).astype(int)]


def log_covariance(x: np.ndarray) -> np.ndarray:
    """The lower triangle of the matrix logarithm of x's covariance, given a floor."""
    x = x - x.mean(axis=0)
    values, vectors = np.linalg.eigh(x.T @ x / len(x))
    return ((vectors * np.log(values.clip(0) + 0.03)) @ vectors.T)[np.tri(len(values), dtype=bool)]


def half_whiten(covariance: np.ndarray) -> np.ndarray:
    """The leading principal axes, each divided by the fourth root of its variance.

    Unscaled, the jaw would drown every subtle movement; fully whitened, the tracker's noise would.
    """
    values, vectors = np.linalg.eigh(covariance)
    values, vectors = values[::-1][:N_AXES].clip(0), vectors[:, ::-1][:, :N_AXES]
    values = values + 1e-4 * values[0] + 1e-4
    return (vectors / (values * values.mean()) ** 0.25).astype(np.float32)
