"""Kernel ridge classifiers, one per view of the data, joined into calibrated probabilities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

N_FOLDS = 5
ALL_FOLDS = -1
JOINT_GAMMA, JOINT_RIDGE = 0.1, 0.05  # so wide a kernel is nearly linear
FAR = 20  # times the mean squared distance
TOTAL_WEIGHT = 8  # roughly what turns least-squares scores into log odds


@dataclass(eq=False)
class KernelStack:
    """One expert f_v per view, under a softmax.

        f_v(x) = exp(-gamma d_v(x, centres)) A_v
        p(class | views) = softmax(log prior + (sum_v w_v f_v(x)) M)

    The weights w >= 0 and the (classes, classes) matrix M are fitted to the scores of held-out
    folds. That one step chooses among the experts and calibrates the probabilities. With
    `stacking` off, all experts share one weight. With `joint`, a last expert is a discriminant on
    the mean of the views' distances d_v: it can use one view to cancel a nuisance in another.
    """

    gamma: float
    ridge: float
    n_centres: int
    joint: bool = False
    stacking: bool = True
    seed: int = 0

    def fit(self, views: Sequence[np.ndarray], y: np.ndarray, folds: np.ndarray) -> Self:
        """Each view is (n, D_v); the classes y and the `folds`, below `N_FOLDS`, are (n,)."""
        Y = (y[:, None] == np.unique(y)).astype(float)
        self.prior_ = Y.mean(axis=0)
        centres = np.random.default_rng(self.seed).permutation(len(y))[: self.n_centres]
        self.distances_ = [Distances(X, centres) for X in views]
        ridges = [self.ridge] * len(views) + [JOINT_RIDGE] * self.joint
        experts = [
            kernel_ridge(K, Y - self.prior_, folds, centres, ridge)
            for K, ridge in zip(self._kernels(views), ridges)
        ]
        self.coefs_, scores = (np.array(part) for part in zip(*experts))
        self.offsets_ = np.zeros((len(experts), len(self.prior_)))
        if self.joint:
            W, self.offsets_[-1] = discriminant(scores[-1], Y)
            self.coefs_[-1], scores[-1] = self.coefs_[-1] @ W, scores[-1] @ W + self.offsets_[-1]
        shares = (
            np.eye(len(scores)) if self.stacking else np.full((1, len(scores)), 1 / len(scores))
        )
        weights, self.mixing_ = calibrate(np.tensordot(shares, scores, 1), Y)
        self.weights_ = weights @ shares
        return self

    def predict_proba(self, views: Sequence[np.ndarray], without: int = ALL_FOLDS) -> np.ndarray:
        """(n, sorted classes), from experts that learnt from all folds but the one `without`."""
        experts = zip(self.weights_, self._kernels(views), self.coefs_[:, without], self.offsets_)
        score = sum(w * (K @ A + offset) for w, K, A, offset in experts)
        return softmax(np.log(self.prior_) + score @ self.mixing_, axis=1)

    def _kernels(self, views: Sequence[np.ndarray]) -> Iterator[np.ndarray]:
        total = np.zeros(1, np.float32)
        for distances, X in zip(self.distances_, views):
            d = distances(X)
            total = total + d
            yield np.exp(-self.gamma * d)
        if self.joint:
            yield np.exp(-JOINT_GAMMA * total / len(views))


class Distances:
    """Squared distances to some rows of X, in units of the mean squared distance between rows."""

    def __init__(self, X: np.ndarray, centres: np.ndarray) -> None:
        self.mean, self.scale = X.mean(axis=0), float(np.sqrt(2 * X.var(axis=0).sum())) + 1e-3
        self.centres = ((X[centres] - self.mean) / self.scale).astype(np.float32)
        self.norms = np.square(self.centres).sum(axis=1)

    def __call__(self, X: np.ndarray) -> np.ndarray:
        """(n, centres), below `FAR` so that one strange view cannot silence the joint expert."""
        X = ((X - self.mean) / self.scale).astype(np.float32)
        d = np.square(X).sum(axis=1)[:, None] + self.norms - 2 * X @ self.centres.T
        return d / (1 + d / FAR)  # unlike a clip, this keeps the kernel positive definite


def kernel_ridge(
    K: np.ndarray, Y: np.ndarray, folds: np.ndarray, centres: np.ndarray, ridge: float
) -> tuple[np.ndarray, np.ndarray]:
    """A = (K'K + ridge K[centres])^-1 K'Y, for the kernel K (n, m) between rows and centres.

    With m = n this is kernel ridge regression; with m capped, the cost is linear in n. Both
    products are sums over rows, so leaving a fold out is a subtraction. Returns A without each
    fold and then with all, (N_FOLDS + 1, m, classes), and the held-out scores, (n, classes).
    """
    parts = [(K[folds == fold].astype(float), Y[folds == fold]) for fold in range(N_FOLDS)]
    grams, moments = [k.T @ k for k, _ in parts], [k.T @ y for k, y in parts]
    # The diagonal covers repeated centres, and the rounding of a single-precision kernel.
    gram = sum(grams) + ridge * (K[centres] + 1e-3 * np.eye(len(centres)))
    coefs = [
        cho_solve(cho_factor((gram - g).T, check_finite=False), sum(moments) - m)
        for g, m in zip([*grams, 0], [*moments, 0])
    ]
    held_out = np.empty_like(Y)
    for fold, (k, _) in enumerate(parts):
        held_out[folds == fold] = k @ coefs[fold]
    return np.array(coefs), held_out


def discriminant(scores: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """W and b of a shrunken linear discriminant, scores W + b, on the other experts' scale.

    Least squares lets a class that lies between two others be masked by them; this unmasks it.
    """
    means = Y.T @ scores / Y.sum(axis=0)[:, None]
    residuals = scores - Y @ means
    floor = 0.15 * residuals.var() + 1 / len(Y)
    covariance = residuals.T @ residuals / len(Y) + floor * np.eye(len(means))
    W = np.linalg.solve(covariance, means.T) / TOTAL_WEIGHT
    b = -(means.T * W).sum(axis=0) / 2
    return W - W.mean(axis=1, keepdims=True), b - b.mean()


def calibrate(scores: np.ndarray, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The most probable w and M, given `scores` (experts, n, classes) and one-hot Y (n, classes).

    Gaussian priors hold w near equal weights and M near the identity while rows are few.
    """
    n_experts, _, n_classes = scores.shape
    usual = np.r_[np.full(n_experts, TOTAL_WEIGHT / n_experts), np.eye(n_classes).ravel()]
    precision = np.r_[np.full(n_experts, 1.5), np.full(n_classes**2, 100)]

    def unpack(theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return theta[:n_experts], theta[n_experts:].reshape(n_classes, n_classes)

    def loss(theta: np.ndarray) -> tuple[float, np.ndarray]:
        w, M = unpack(theta)
        score = np.tensordot(w, scores, 1)
        log_p = log_softmax(np.log(Y.mean(axis=0)) + score @ M, axis=1)
        error, pull = np.exp(log_p) - Y, precision * (theta - usual)
        gradient = np.r_[np.tensordot(scores, error @ M.T, 2), (score.T @ error).ravel()]
        return pull @ (theta - usual) / 2 - (Y * log_p).sum(), gradient + pull

    bounds = [(0, np.inf)] * n_experts + [(-np.inf, np.inf)] * n_classes**2
    return unpack(minimize(loss, usual, jac=True, bounds=bounds, tol=1e-6).x)
