"""Kernel ridge classifiers, one per view of the data, joined into calibrated probabilities."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax


class KernelRidge:
    """Least squares on Gaussian similarities to m of the n training rows, the centres Z.

        k(x, z) = exp(-gamma |x - z|^2 / d),   d = mean squared distance between rows
        A = (K_XZ' K_XZ + ridge K_ZZ)^-1 K_XZ' Y,   f(x) = k(x, Z) A

    With m = n this is exact kernel ridge regression; with m capped, the cost is linear in n.
    Both products are sums over rows, so leaving a fold out is a subtraction.
    """

    def __init__(self, gamma: float, ridge: float) -> None:
        self.gamma, self.ridge = gamma, ridge

    def fit(self, X: np.ndarray, Y: np.ndarray, folds: np.ndarray, centres: np.ndarray) -> Self:
        """X (n, D), targets Y (n, classes), each row's fold from 0, and the centres' rows."""
        self.mean_ = X.mean(axis=0)
        self.scale_ = float(np.sqrt(2 * X.var(axis=0).sum() / self.gamma)) + 1e-3
        self.centres_ = ((X[centres] - self.mean_) / self.scale_).astype(np.float32)
        self.norms_ = np.square(self.centres_).sum(axis=1)
        K = self._kernel(X).astype(np.float64)
        parts = [(K[folds == fold], Y[folds == fold]) for fold in range(folds.max() + 1)]
        grams, moments = [k.T @ k for k, _ in parts], [k.T @ y for k, y in parts]
        # The jitter covers the rounding of a single-precision kernel, and repeated centres.
        gram = sum(grams) + self.ridge * (K[centres] + 1e-3 * np.eye(len(centres)))
        self.coefs_ = [
            cho_solve(cho_factor(gram - g, check_finite=False), sum(moments) - m)
            for g, m in zip([*grams, 0], [*moments, 0])
        ]
        self.held_out_ = np.empty_like(Y)
        for fold, (k, _) in enumerate(parts):
            self.held_out_[folds == fold] = k @ self.coefs_[fold]
        return self

    def predict(self, X: np.ndarray, without: int = -1) -> np.ndarray:
        """Scores (n, classes), learnt from all folds or from all but the fold `without`."""
        return self._kernel(X) @ self.coefs_[without]

    def _kernel(self, X: np.ndarray) -> np.ndarray:
        X = ((X - self.mean_) / self.scale_).astype(np.float32)
        distances = np.square(X).sum(axis=1)[:, None] + self.norms_ - 2 * X @ self.centres_.T
        return np.exp(-distances.clip(0, 50))


class KernelStack:
    """p(class | views) = softmax(b + sum_v w_v f_v(x_v)), with one `KernelRidge` f_v per view.

    The weights w >= 0 and the offsets b maximise the likelihood of scores for held-out folds.
    That one step chooses among the views and calibrates the probabilities. With `stacking` off,
    all views share one weight.
    """

    def __init__(self, gamma: float, ridge: float, n_centres: int, stacking: bool = True) -> None:
        self.gamma, self.ridge, self.n_centres, self.stacking = gamma, ridge, n_centres, stacking

    def fit(
        self,
        views: Sequence[np.ndarray],
        y: np.ndarray,
        folds: np.ndarray,
        rng: np.random.Generator,
    ) -> Self:
        """Each view is (n, D_v); y (n,) holds the classes, and `folds` (n,) counts from 0."""
        Y = (y[:, None] == np.unique(y)).astype(float)
        self.prior_ = Y.mean(axis=0)
        centres = rng.permutation(len(y))[: self.n_centres]
        self.experts_ = [
            KernelRidge(self.gamma, self.ridge).fit(X, Y - self.prior_, folds, centres)
            for X in views
        ]
        scores = np.array([expert.held_out_ for expert in self.experts_])
        if not self.stacking:
            scores = scores.mean(axis=0, keepdims=True)
        weights = stacking_weights(scores, Y)
        self.weights_ = weights if self.stacking else np.repeat(weights / len(views), len(views))
        return self

    def predict_proba(self, views: Sequence[np.ndarray], without: int = -1) -> np.ndarray:
        """Probabilities (n, classes), for the sorted classes."""
        scores = [expert.predict(X, without) for expert, X in zip(self.experts_, views)]
        return softmax(np.log(self.prior_) + np.tensordot(self.weights_, scores, 1), axis=1)


def stacking_weights(scores: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """The most probable w >= 0 for `scores` (views, n, classes) and one-hot Y (n, classes)."""
    usual = np.full(len(scores), 6 / len(scores))  # where a weak prior holds w if rows are few
    log_prior = np.log(Y.mean(axis=0))

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        log_p = log_softmax(log_prior + np.tensordot(w, scores, 1), axis=1)
        gradient = np.tensordot(scores, np.exp(log_p) - Y, 2)
        return np.square(w - usual).sum() / 4 - (Y * log_p).sum(), gradient + (w - usual) / 2

    return minimize(loss, usual, jac=True, bounds=[(0, None)] * len(usual)).x
