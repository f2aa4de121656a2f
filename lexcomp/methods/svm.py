"""The papers' classifier: a linear SVM set up like WEKA's SMO, with class probabilities."""

from itertools import combinations
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from lexcomp.errors import LexcompError, check_positive
from lexcomp.methods import hinge

FLOATS = [np.float64, np.float32]


class SegmentSVM(ClassifierMixin, BaseEstimator):
    """Hinge loss, one class against one, on inputs scaled to a range of 1 (2013, Sec. V-A).

    A sigmoid turns each pair's margin into a probability (Platt 1999), and the pairs are
    coupled into one distribution (Wu, Lin and Weng 2004).

    Parameters
    ----------
    C : float
        The penalty for a row on the wrong side of its margin.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
    coef_ : ndarray of shape (pairs, K)
        With `intercept_`, the log odds of each pair's first class against its second.
    """

    def __init__(self, C: float = 0.1) -> None:
        self.C = C

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        """Train a classifier for each pair of classes.

        Parameters
        ----------
        X : ndarray of shape (rows, K)
        y : array of shape (rows,)

        Returns
        -------
        self
        """
        check_positive("C", self.C)
        X, y = validate_data(self, X, y, dtype=FLOATS)
        check_classification_targets(y)
        self.classes_, y = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise LexcompError(
                f"Training needs two classes, and has one class: {self.classes_[0]}."
            )
        centre, width = unit_range(X)
        rows = [X[y == k] for k in range(len(self.classes_))]
        for block in rows:
            block -= centre
            block /= width
        planes = hinge.solve(rows, self.C)
        pairs = [_log_odds(*plane, *pair) for plane, pair in zip(planes, combinations(rows, 2))]
        self.coef_ = np.array([weights for weights, _ in pairs]) / width
        self.intercept_ = np.array([bias for _, bias in pairs]) - self.coef_ @ centre
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The probability of each class.

        Parameters
        ----------
        X : ndarray of shape (rows, K)

        Returns
        -------
        ndarray of shape (rows, classes)
            In the order of `classes_`.
        """
        check_is_fitted(self)
        X = validate_data(self, X, dtype=FLOATS, reset=False)
        blocks = np.array_split(X, 1 + X.size // 100_000)  # a float64 copy of all would be slow
        odds = np.vstack([block @ self.coef_.T for block in blocks]) + self.intercept_
        return couple(expit(odds), len(self.classes_))

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The likeliest class.

        Parameters
        ----------
        X : ndarray of shape (rows, K)

        Returns
        -------
        ndarray of shape (rows,)
        """
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]


def _log_odds(w: np.ndarray, b: float, first: np.ndarray, second: np.ndarray) -> hinge.Plane:
    """Rescale a plane, so that it gives the log odds of `first` against `second`."""
    margins = np.concatenate([rows @ w.astype(rows.dtype) for rows in (first, second)])
    slope, offset = platt(margins + b, np.arange(len(margins)) < len(first))
    return slope * w, slope * b + offset


def unit_range(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the scaling to a range of 1. Centring leaves an SVM as it is, and speeds its solver.

    Parameters
    ----------
    X : ndarray of shape (rows, K)

    Returns
    -------
    centre, width : ndarray of shape (K,)
        A constant column gets the width 1.
    """
    width = np.ptp(X, axis=0)
    return X.mean(axis=0), np.where(width > 0, width, 1.0)


def platt(margins: np.ndarray, positive: np.ndarray) -> np.ndarray:
    """Fit a sigmoid to an SVM's margins, by Newton's method (Platt 1999).

    Parameters
    ----------
    margins : ndarray of shape (rows,)
    positive : ndarray of bool, of shape (rows,)
        The truth. It is softened, which keeps the result finite.

    Returns
    -------
    ndarray of shape (2,)
        The slope and the offset.
    """
    n = positive.sum()
    targets = np.where(positive, (n + 1) / (n + 2), 1 / (len(positive) - n + 2))
    design = np.vstack([margins, np.ones_like(margins)], dtype=float)
    theta = np.zeros(2)
    for _ in range(50):
        p = expit(theta @ design)
        hessian = (design * (p * (1 - p))) @ design.T
        step = np.linalg.lstsq(hessian, design @ (targets - p))[0]
        theta += step
        if np.abs(step).max() < 1e-3:
            break
    return theta


def couple(wins: np.ndarray, n_classes: int) -> np.ndarray:
    """Find the p that best meets r_ji p_i = r_ij p_j (Wu, Lin and Weng 2004, second method).

    Parameters
    ----------
    wins : ndarray of shape (rows, pairs)
        r_ij, the probability of class i against class j, for each i < j.
    n_classes : int

    Returns
    -------
    ndarray of shape (rows, classes)
    """
    i, j = np.triu_indices(n_classes, 1)
    r = np.zeros((len(wins), n_classes, n_classes))
    r[:, i, j] = wins.clip(1e-7, 1 - 1e-7)
    r[:, j, i] = 1 - r[:, i, j]
    Q = np.eye(n_classes) * (r**2).sum(axis=1, keepdims=True) - r * r.transpose(0, 2, 1)
    # The minimum of p'Qp over sum(p) = 1. Adding 1 leaves it in place, and makes Q invertible.
    p = np.linalg.solve(Q + 1, np.ones(n_classes)).clip(1e-12)
    return p / p.sum(axis=1, keepdims=True)
