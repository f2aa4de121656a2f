"""Solving a two-class linear SVM: minimise |w|^2 / 2 + C sum_i max(0, 1 - t_i (w'x_i + b))."""

import numpy as np
from scipy.optimize import brentq
from sklearn import config_context
from sklearn.svm import SVC

TOLERANCE, MAX_STEPS = 0.01, 200  # the tolerance is a share of the objective
SHORT = 0.25  # a step cut to less than this share of its length has misjudged the curvature
BIAS_SCALE = 10.0  # b is the weight of a constant input; a large one leaves it almost unpenalised


def solve(first: np.ndarray, second: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Separate two classes, with whichever solver is quicker for their shape.

    Parameters
    ----------
    first, second : ndarray of shape (rows, K)
        The rows to score above zero, and those to score below.
    C : float
        The penalty.

    Returns
    -------
    w : ndarray of shape (K,)
    b : float
    """
    few_rows = len(first) + len(second) <= 2 * first.shape[1] + 100
    return (by_smo if few_rows else by_newton)(first, second, C)


@config_context(assume_finite=True, skip_parameter_validation=True)
def by_smo(first: np.ndarray, second: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """The papers' algorithm. It has one unknown for each row.

    Parameters
    ----------
    first, second, C
        As for `solve`.

    Returns
    -------
    w : ndarray of shape (K,)
    b : float
    """
    X = np.vstack([first, second], dtype=float)
    svm = SVC(C=C, kernel="precomputed").fit(X @ X.T, np.arange(len(X)) < len(first))
    return svm.dual_coef_[0] @ X[svm.support_], svm.intercept_[0]


def by_newton(first: np.ndarray, second: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """Newton's method on a hinge with a rounded corner (Chapelle 2007): one unknown a column.

    Only the rows in the corner have curvature, and a sample of them usually estimates it well
    enough, so the Hessian is cheap. The corner narrows as the steps converge.

    Parameters
    ----------
    first, second, C
        As for `solve`.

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

    width, size = 4.0, 1.0  # so wide that the first step is plain least squares

    def pull(margins: np.ndarray) -> np.ndarray:  # minus the slope of the rounded loss
        return np.clip((1 - margins) / width + 0.5, 0, 1)

    def slope(size: float) -> float:  # of the objective, along the step
        return (w + size * step) @ step - C * pull(margins + size * change) @ change

    for _ in range(MAX_STEPS):
        force = pull(margins)
        gradient = w - C * (force @ Z)
        corner = np.flatnonzero((force > 0) & (force < 1))
        every = 1 if size < SHORT else 1 + len(corner) // (8 * len(w))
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
            width /= 4
    return w[:-1], w[-1] * BIAS_SCALE
