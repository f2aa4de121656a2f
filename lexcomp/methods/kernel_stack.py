"""Kernel ridge classifiers, one per view of the data, joined into calibrated probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

N_FOLDS = 5
ALL_FOLDS = -1


@dataclass(eq=False)
class KernelRidge:
    """Least squares on the Gaussian similarities to m of the n training rows, the centres Z.

        k(x, z) = exp(-gamma |x - z|^2 / d),   d = the mean squared distance between rows
        f(x) = k(x, Z) A,   A = (K_XZ' K_XZ + ridge K_ZZ)^-1 K_XZ' Y

    With m = n this is kernel ridge regression; with m capped, the cost is linear in n. Both
    products are sums over rows, so leaving a fold out is a subtraction.
    """

    gamma: float
    ridge: float

    def fit(self, X: np.ndarray, Y: np.ndarray, folds: np.ndarray, centres: np.ndarray) -> Self:
        """X (n, D), targets Y (n, classes), `folds` (n,) below `N_FOLDS`, and the rows of Z."""
        self.mean_ = X.mean(axis=0)
        self.scale_ = float(np.sqrt(2 * X.var(axis=0).sum() / self.gamma)) + 1e-3
        self.centres_ = ((X[centres] - self.mean_) / self.scale_).astype(np.float32)
        self.norms_ = np.square(self.centres_).sum(axis=1)
        K = self._kernel(X).astype(float)
        parts = [(K[folds == fold], Y[folds == fold]) for fold in range(N_FOLDS)]
        grams, moments = [k.T @ k for k, _ in parts], [k.T @ y for k, y in parts]
        # The diagonal covers repeated centres, and the rounding of a single-precision kernel.
        gram = sum(grams) + self.ridge * (K[centres] + 1e-3 * np.eye(len(centres)))
        self.coefs_ = [
            cho_solve(cho_factor((gram - g).T, check_finite=False), sum(moments) - m)
            for g, m in zip([*grams, 0], [*moments, 0])
        ]
        self.held_out_ = np.empty_like(Y)
        for fold, (k, _) in enumerate(parts):
            self.held_out_[folds == fold] = k @ self.coefs_[fold]
        return self

    def predict(self, X: np.ndarray, without: int = ALL_FOLDS) -> np.ndarray:
        """Scores (n, classes), learnt from all folds or from all but the fold `without`."""
        return self._kernel(X) @ self.coefs_[without]

    def _kernel(self, X: np.ndarray) -> np.ndarray:
        X = ((X - self.mean_) / self.scale_).astype(np.float32)
        distances = np.square(X).sum(axis=1)[:, None] + self.norms_ - 2 * X @ self.centres_.T
        return np.exp(-distances.clip(0, 50))


@dataclass(eq=False)
class KernelStack:
    """One `KernelRidge` f_v per view, under a softmax.

        p(class | views) = softmax(log prior + (sum_v w_v f_v(x_v)) M)

    The weights w >= 0 and the (classes, classes) matrix M are fitted to the scores of held-out
    folds. That one step chooses among the views and calibrates the probabilities. With
    `stacking` off, all views share one weight.
    """

    gamma: float
    ridge: float
    n_centres: int
    stacking: bool = True
    seed: int = 0

    def fit(self, views: Sequence[np.ndarray], y: np.ndarray, folds: np.ndarray) -> Self:
        """Each view is (n, D_v); the classes y and the `folds` are (n,)."""
        Y = (y[:, None] == np.unique(y)).astype(float)
        self.prior_ = Y.mean(axis=0)
        centres = np.random.default_rng(self.seed).permutation(len(y))[: self.n_centres]
        self.experts_ = [
            KernelRidge(self.gamma, self.ridge).fit(X, Y - self.prior_, folds, centres)
            for X in views
        ]
        scores = np.array([expert.held_out_ for expert in self.experts_])
        shares = np.eye(len(views)) if self.stacking else np.full((1, len(views)), 1 / len(views))
        weights, self.mixing_ = calibrate(np.tensordot(shares, scores, 1), Y)
        self.weights_ = weights @ shares
        return self

    def predict_proba(self, views: Sequence[np.ndarray], without: int = ALL_FOLDS) -> np.ndarray:
        """Probabilities (n, classes), for the sorted classes."""
        experts = zip(self.weights_, self.experts_, views)
        score = sum(w * expert.predict(X, without) for w, expert, X in experts)
        return softmax(np.log(self.prior_) + score @ self.mixing_, axis=1)


def calibrate(scores: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The most probable w and M, given `scores` (views, n, classes) and one-hot Y (n, classes).

    Gaussian priors hold w near equal weights and M near the identity while rows are few.
    """
    n_views, _, n_classes = scores.shape
    usual = np.r_[np.full(n_views, 8 / n_views), np.eye(n_classes).ravel()]
    precision = np.r_[np.full(n_views, 1.5), np.full(n_classes**2, 100)]

    def unpack(theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return theta[:n_views], theta[n_views:].reshape(n_classes, n_classes)

    def loss(theta: np.ndarray) -> tuple[float, np.ndarray]:
        w, M = unpack(theta)
        score = np.tensordot(w, scores, 1)
        log_p = log_softmax(np.log(Y.mean(axis=0)) + score @ M, axis=1)
        error, pull = np.exp(log_p) - Y, precision * (theta - usual)
        gradient = np.r_[np.tensordot(scores, error @ M.T, 2), (score.T @ error).ravel()]
        return pull @ (theta - usual) / 2 - (Y * log_p).sum(), gradient + pull

    bounds = [(0, np.inf)] * n_views + [(-np.inf, np.inf)] * n_classes**2
    return unpack(minimize(loss, usual, jac=True, bounds=bounds, tol=1e-6).x)
