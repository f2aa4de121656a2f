"""The blind EM as the journal paper writes it, one turn at a time."""

import numpy as np
from scipy.special import softmax


def adapt_one(Y, styles, B, sigma):
    A = styles.mean(axis=0)
    for _ in range(10):
        distances = ((Y[:, None, :] - (B @ A.T)[None]) ** 2).sum(axis=2)
        p = softmax(-distances / (2 * sigma**2), axis=1)  # Eq. 7 and 8
        n, m = p.sum(axis=0), p.T @ Y  # Eq. 9 and 10
        A = m.T @ B @ np.linalg.pinv(B.T @ np.diag(n) @ B, rtol=1e-10)  # Eq. 11
    return A


def adapt(model, X, turn):
    order = np.argsort(turn, kind="stable")
    groups = np.split(order, np.cumsum(np.unique(turn, return_counts=True)[1])[:-1])
    return np.array([adapt_one(X[g], model.styles_, model.contents_, model.sigma) for g in groups])
