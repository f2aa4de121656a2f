"""The EM of `bilinear.em`, rearranged to run on many turns and values of sigma at once.

Every M step gives A = (W Y)' for a small matrix W (J x segments), and the E step needs only A'Y'
and A'A. With the turn's Gram matrix Y Y' those are W Y Y' and W Y Y' W', so the loop never
touches the K features. The shapes below count T turns, S sigmas and n segments.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import assert_all_finite, check_array, check_consistent_length

BATCH_ROWS = 2048


class Batch(NamedTuple):
    """Turns of similar length, padded to the longest.

    Parameters
    ----------
    positions : ndarray of shape (T,)
        Their places among all turns.
    Y : ndarray of shape (T, n, K)
        Their feature vectors.
    real : ndarray of shape (T, n)
        False for the padding.
    gram : ndarray of shape (T, n, n) or None
        Y Y', unless that would be larger than Y.
    """

    positions: np.ndarray
    Y: np.ndarray
    real: np.ndarray
    gram: np.ndarray | None


def make_batches(X: np.ndarray, turn: ArrayLike) -> Iterator[Batch]:
    """Sort the turns by length and take a few thousand rows at a time, so padding stays small.

    Parameters
    ----------
    X : ndarray of shape (rows, K)
    turn : array of shape (rows,)
        The turn to which each row belongs.

    Yields
    ------
    Batch
    """
    X = check_array(X, ensure_all_finite=False)  # checking the far smaller result is enough
    turn = np.asarray(turn)
    check_consistent_length(X, turn)
    lengths = np.unique(turn, return_counts=True)[1]
    rows = np.argsort(turn, kind="stable")
    starts = np.cumsum(lengths) - lengths
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        n = lengths[waiting[0]]
        room = max(1, BATCH_ROWS // n)
        size = np.count_nonzero(lengths[waiting[:room]] > n / 2)
        group, waiting = waiting[:size], waiting[size:]
        real = np.arange(n) < lengths[group, None]
        padded = starts[group, None] + np.arange(n) * real  # padding repeats a turn's first row
        Y = X[rows[padded]].astype(float, copy=False)
        yield Batch(group, Y, real, gram=Y @ Y.mT if n <= X.shape[1] else None)


def adapt(
    batches: Iterable[Batch],
    n_turns: int,
    A: np.ndarray,
    B: np.ndarray,
    sigmas: Sequence[float],
    n_steps: int,
) -> np.ndarray:
    """Run the EM on every turn, for every sigma.

    Parameters
    ----------
    batches : iterable of Batch
    n_turns : int
        The number of turns in them.
    A : ndarray of shape (K, J)
        The style to start from.
    B : ndarray of shape (contents, J)
    sigmas : sequence of float
    n_steps : int

    Returns
    -------
    ndarray of shape (S, turns, K, J)
    """
    K, J = A.shape
    adapted = np.empty((len(sigmas), n_turns, J, K)).mT  # as W Y lies, so it copies quickly
    if n_steps == 0:
        adapted[:] = A
        return adapted
    variances = np.square(sigmas)[:, None, None]
    for batch in batches:
        styles = _em(batch, A, B, variances, n_steps)
        assert_all_finite(styles, input_name="X")
        adapted[:, batch.positions] = styles.swapaxes(0, 1)
    return adapted


def inverse(M: np.ndarray) -> np.ndarray:
    """The pseudo-inverse, since a turn with few segments makes the matrix of Eq. 11 singular.

    Parameters
    ----------
    M : ndarray of shape (..., J, J)
        Symmetric matrices.

    Returns
    -------
    ndarray of the same shape
    """
    size = np.trace(M, axis1=-2, axis2=-1)[..., None, None] + 1e-200
    result = np.linalg.inv(M + 1e-15 * size * np.eye(M.shape[-1]))  # quicker, and mostly the same
    nearly_singular = (np.abs(result) * size).max(axis=(-2, -1)) > 1e6
    result[nearly_singular] = np.linalg.pinv(M[nearly_singular], rtol=1e-10, hermitian=True)
    return result


def _em(
    batch: Batch, A: np.ndarray, B: np.ndarray, variances: np.ndarray, n_steps: int
) -> np.ndarray:
    """The styles of one batch, (T, S, K, J)."""
    Y = batch.Y
    AY = np.stack([Y @ column for column in A.T], axis=1)[:, None]  # quicker than Y @ A
    AA = (A.T @ A)[None, None]
    for step in range(1, n_steps + 1):
        R = _e_step(AY / variances, AA / variances, B, batch.real)
        W = _m_step(R, B)
        if step < n_steps:
            AY = _each(_each(W, Y), Y.mT) if batch.gram is None else _each(W, batch.gram)
            AA = AY @ W.mT
    return _each(W, Y).mT


def _e_step(AY: np.ndarray, AA: np.ndarray, B: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Eq. 7 and 8 as (contents, T, S, n), from A'Y' (T, S, J, n) and A'A (T, S, J, J).

    Both come divided by sigma^2. Up to a constant, -|y - Ab|^2 / 2 = b'A'y - b'A'Ab / 2.
    """
    flat = AA.reshape(*AA.shape[:2], -1, 1)
    p = _times(B, AY.transpose(2, 0, 1, 3))
    p -= _times(_outer(B) / 2, flat.transpose(2, 0, 1, 3))
    p -= p.max(axis=0)
    np.maximum(p, -300, out=p)  # subnormal numbers would be slow
    np.exp(p, out=p)
    p *= real[:, None] / p.sum(axis=0)
    return p


def _m_step(R: np.ndarray, B: np.ndarray) -> np.ndarray:
    """W (T, S, J, n), from the responsibilities (contents, T, S, n)."""
    counts = np.einsum("ctsn->tsc", R)  # Eq. 9
    BR = _times(B.T, R).transpose(1, 2, 0, 3)  # Eq. 10, but for the factor Y
    weight = (counts @ _outer(B)).reshape(*BR.shape[:3], -1)
    return inverse(weight) @ BR  # Eq. 11


def _outer(B: np.ndarray) -> np.ndarray:
    """b b' for each content, flattened, (contents, J * J)."""
    return (B[:, :, None] * B[:, None]).reshape(len(B), -1)


def _times(M: np.ndarray, stack: np.ndarray) -> np.ndarray:
    """M applied to the first axis of `stack`, as a single matrix product."""
    product = M @ stack.reshape(len(stack), -1)
    return product.reshape(len(M), *stack.shape[1:])


def _each(W: np.ndarray, M: np.ndarray) -> np.ndarray:
    """W (T, S, J, n) times its turn's M (T, n, m), as one product for each turn."""
    product = W.reshape(len(W), -1, W.shape[-1]) @ M
    return product.reshape(*W.shape[:-1], -1)
