"""Solving a two-class linear SVM: minimise |w|^2 / 2 + C sum_i max(0, 1 - t_i (w'x_i + b))."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.optimize import brentq
from sklearn import config_context
from sklearn.svm import SVC

TOLERANCE, MAX_STEPS = 0.01, 200  # the tolerance is a share of the objective
SHORT = 0.25  # a step cut to less than this share of its length has misjudged the curvature
BIAS_SCALE = 10.0  # b is the weight of a constant input; a large one leaves it almost unpenalised
Plane = tuple[np.ndarray, float]


def solve(rows: Sequence[np.ndarray], C: float) -> list[Plane]:
    """Separate each pair of classes, with whichever solver is quicker for their shape.

    Parameters
    ----------
    rows : sequence of ndarray of shape (rows, K)
        Those of each class.
    C : float
        The penalty.

    Returns
    -------
    list of tuple
        For each pair, the w and b that score its first class above zero.
    """
    if sum(sorted(map(len, rows))[-2:]) <= 2 * rows[0].shape[1] + 100:
        return by_smo(rows, C)
    if len(rows) == 2:
        return [by_newton(rows[0], rows[1], C)]
    return [solve(pair, C)[0] for pair in combinations(rows, 2)]


@config_context(assume_finite=True, skip_parameter_validation=True)
def by_smo(rows: Sequence[np.ndarray], C: float) -> list[Plane]:
    """The papers' algorithm. It has one unknown for each row.

    Parameters
    ----------
    rows, C
        As for `solve`.

    Returns
    -------
    list of tuple
        As for `solve`.
    """
    X, y = np.vstack(rows, dtype=float), np.repeat(np.arange(len(rows)), list(map(len, rows)))
    svm = SVC(C=C, kernel="precomputed").fit(X @ X.T, y)
    supports = [y[svm.support_] == k for k in range(len(rows))]
    # pulls[i][j] is the part of w that class i gives against the j-th of the other classes.
    pulls = [svm.dual_coef_[:, own] @ X[svm.support_[own]] for own in supports]
    sign = -1 if len(rows) == 2 else 1  # of just two classes, scikit-learn favours the second
    return [
        (sign * (pulls[i][j - 1] + pulls[j][i]), sign * b)
        for (i, j), b in zip(combinations(range(len(rows)), 2), svm.intercept_)
    ]


def by_newton(first: np.ndarray, second: np.ndarray, C: float) -> Plane:
    """Newton's method on a hinge with a rounded corner (Chapelle 2007): one unknown a column.

    Only the rows in the corner have curvature, and a sample of them estimates it well
    enough, so the Hessian is cheap. The corner narrows as the steps converge.

    Parameters
    ----------
    first, second : ndarray of shape (rows, K)
        The rows to score above zero, and those to score below.
    C : float

    Returns
    -------
    w : ndarray of shape (K,)
    b : float
    """
    Z = np.empty((len(first) + len(second), first.shape[1] + 1), np.float32)  # rows t_i (x_i, 1)
    Z[: len(first), :-1] = first
    Z[: len(first), -1] = BIAS_SCALE
    np.negative(second, out=Z[len(first) :, :-1])
    Z[len(first) :, -1] = -BIAS_SCALE
    w, margins = np.zeros(Z.shape[1]), np.zeros(len(Z), np.float32)

    rng = np.random.default_rng(0)
    width, size = 4.0, 1.0  # so wide that the first step is plain least squares

    def pull(margins: np.ndarray) -> np.ndarray:  # minus the slope of the rounded loss
        return np.clip((1 - margins) / width + 0.5, 0, 1)

    def slope(size: float) -> float:  # of the objective, along the step
        return (w + size * step) @ step - C * pull(margins + size * change) @ change

    for _ in range(MAX_STEPS):
        force = pull(margins)
        gradient = w - C * (force @ Z)
        corner = np.flatnonzero((force > 0) & (force < 1))
        if size < SHORT:  # the sample misled, as an even one does when rows repeat in a cycle
            rng.shuffle(corner)
        every = 1 + len(corner) // (8 * len(w))
        sample = Z[corner[::every]]
        hessian = np.eye(len(w)) + C * every / width * (sample.T @ sample)
        step = -np.linalg.solve(hessian, gradient)
        change = Z @ step.astype(np.float32)
        if slope(0) < 0:
            size = 1.0 if slope(1) <= 0 else brentq(slope, 0, 1, rtol=0.01)
            w += size * step
            margins += size * change
        # Two things keep us from the optimum: unfinished steps, and the rounding itself.
        loss = C * np.maximum(0, 1 - margins).sum()
        unfinished = -gradient @ step
        rounding = loss - C * pull(margins) @ (1 - margins)
        if max(unfinished, rounding) < TOLERANCE * (w @ w / 2 + loss):
            break
        if (unfinished < rounding and size >= SHORT) or width == 4:
            if width < 4 and force.max() < 1:  # no row is past the corner, so keep them in it
                shrink = (1 + width / 8) / (1 + width / 2)
                w, margins = shrink * w, shrink * margins
            width /= 4
    return w[:-1], w[-1] * BIAS_SCALE
