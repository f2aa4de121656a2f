"""The three factors of a turn: x = emotion + speaker + words + noise (journal Sec. 2.2)."""

from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import eigh

WORD_PRIOR = 7  # turns' worth of belief that a viseme has no effect
CONFOUNDED_RIDGE = 300  # how fast the ridge grows as emotion and speaker become hard to tell apart


class Parts(NamedTuple):
    """Turns split into their factors.

    Parameters
    ----------
    emotions, speakers : ndarray of shape (classes or speakers, features)
    words, noise : ndarray of shape (turns, features)
    noise_leak, speaker_leak : float
        The shares of those variances that end up in an emotion's mean. The first grows when the
        words go with the emotion, and the second when the speakers do.
    """

    emotions: np.ndarray
    speakers: np.ndarray
    words: np.ndarray
    noise: np.ndarray
    noise_leak: float
    speaker_leak: float


def decompose(X: np.ndarray, y: np.ndarray, speakers: np.ndarray, shares: np.ndarray) -> Parts:
    """Split each turn into its factors, by one least-squares fit of all three together.

    Parameters
    ----------
    X : ndarray of shape (turns, features)
    y, speakers : ndarray of shape (turns,)
        Each turn's emotion and speaker.
    shares : ndarray of shape (turns, visemes)
        What was said: each viseme's share of the turn's phones, less its mean. It may be empty.

    Returns
    -------
    Parts
    """
    blocks = [y[:, None] == np.unique(y), speakers[:, None] == np.unique(speakers), shares]
    widths = [block.shape[1] for block in blocks]
    word_penalty = WORD_PRIOR * np.square(shares).sum() / max(shares.size, 1) + 1e-9
    # The penalty on the speakers leaves what they all share to the emotions.
    penalties = np.repeat([0, 1, word_penalty], widths)
    design = np.hstack(blocks, dtype=float)
    weights = np.linalg.solve(design.T @ design + np.diag(penalties), design.T)
    effects = weights @ X
    emotions, offsets, visemes = np.split(effects, np.cumsum(widths)[:-1])
    contrasts = weights[: len(emotions)] - weights[: len(emotions)].mean(axis=0)
    leaks = [np.square(m).sum(axis=1).mean() for m in (contrasts, contrasts @ blocks[1])]
    return Parts(emotions, offsets, shares @ visemes, X - design @ effects, *leaks)


class Spreads(NamedTuple):
    """What the training turns show of each factor, on their principal axes.

    Parameters
    ----------
    centre : ndarray of shape (features,)
    basis : ndarray of shape (features, axes)
    emotions : ndarray of shape (classes, axes)
    speakers, words, noise : ndarray of shape (axes, axes)
        Covariances.
    strangeness : float
        The speakers' variance over the noise's.
    noise_leak, speaker_leak : float
        As for `Parts`.
    confounding : float
        How many times less sure the means are because the words go with the emotions.
    prior : ndarray of shape (classes,)
        The turns' mix of emotions.
    """

    centre: np.ndarray
    basis: np.ndarray
    emotions: np.ndarray
    speakers: np.ndarray
    words: np.ndarray
    noise: np.ndarray
    strangeness: float
    noise_leak: float
    speaker_leak: float
    confounding: float
    prior: np.ndarray


def measure(
    X: np.ndarray, y: np.ndarray, speakers: np.ndarray, shares: np.ndarray, n_axes: int
) -> Spreads:
    """Find how far each factor moves a turn. This is the slow part, and it serves every ridge.

    Parameters
    ----------
    X, y, speakers, shares
        As for `decompose`.
    n_axes : int
        The most principal axes to keep.

    Returns
    -------
    Spreads
    """
    centre = X.mean(axis=0)
    X = X - centre
    basis = _principal_axes(X, n_axes)
    parts = decompose(X @ basis, y, speakers, shares)
    # A few speakers cannot show every way in which people differ. So a stranger may also differ
    # in each feature by itself.
    by_feature = decompose(X, y, speakers, shares).speakers.var(axis=0)
    wordless = decompose(X[:, :0], y, speakers, shares[:, :0])
    return Spreads(
        centre=centre,
        basis=basis,
        emotions=parts.emotions,
        speakers=_covariance(parts.speakers) + (basis.T * by_feature) @ basis,
        words=_covariance(parts.words),
        noise=_covariance(parts.noise),
        strangeness=parts.speakers.var(axis=0).sum() / (parts.noise.var(axis=0).sum() + 1e-6),
        noise_leak=parts.noise_leak,
        speaker_leak=parts.speaker_leak,
        confounding=parts.noise_leak / wordless.noise_leak,
        prior=np.unique(y, return_counts=True)[1] / len(y),
    )


class Factors:
    """Learn the emotions' means, and how far speakers, words and noise move a turn from them.

    The result is a set of axes on which words and noise together have variance 1, and on which a
    speaker's offset has the variances `offsets_`, with no correlation between axes.

    Parameters
    ----------
    n_axes : int
        The most principal axes to keep.
    ridge : float
        The share of the noise's total variance that is added to every axis.
    word_weight : float
        How much the variance due to words counts.
    steady : float
        The share of the noise that counts as part of a person's offset.

    Attributes
    ----------
    means_ : ndarray of shape (classes, axes)
    offsets_ : ndarray of shape (axes,)
    prior_, confounding_
        As for `Spreads`.
    """

    def __init__(self, n_axes: int, ridge: float, word_weight: float, steady: float) -> None:
        self.n_axes = n_axes
        self.ridge = ridge
        self.word_weight = word_weight
        self.steady = steady

    def fit(self, X: np.ndarray, y: np.ndarray, speakers: np.ndarray, shares: np.ndarray) -> Self:
        """Learn from the training turns.

        Parameters
        ----------
        X, y, speakers, shares
            As for `decompose`.

        Returns
        -------
        self
        """
        return self.solve(measure(X, y, speakers, shares, self.n_axes))

    def solve(self, spreads: Spreads) -> Self:
        """Learn from what has been measured of the training turns already.

        Parameters
        ----------
        spreads : Spreads

        Returns
        -------
        self
        """
        self.centre_, self.basis_, self.prior_ = spreads.centre, spreads.basis, spreads.prior
        self.strangeness_, self.confounding_ = spreads.strangeness, spreads.confounding

        harder = 1 + CONFOUNDED_RIDGE * spreads.speaker_leak
        self.floor_ = harder * self.ridge * np.trace(spreads.noise) + 1e-6
        noise = (spreads.noise + self.floor_ * np.eye(len(spreads.noise))) / np.sqrt(harder)
        within = (1 - self.steady) * noise + self.word_weight * spreads.words
        # A stranger may also differ from the training speakers as turns differ from one another.
        between = spreads.speakers + (self.strangeness_ + self.steady) * noise

        self.offsets_, self.axes_ = eigh(between, within)
        chance = spreads.noise_leak * (self.axes_ * (spreads.noise @ self.axes_)).sum()
        self.means_ = _shrink(spreads.emotions @ self.axes_, chance)
        return self

    def project(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Place turns on the axes.

        Parameters
        ----------
        X : ndarray of shape (turns, features)

        Returns
        -------
        Z : ndarray of shape (turns, axes)
        distances : ndarray of shape (turns,)
            The squared distance to the nearest emotion, in units of a stranger's variance. It
            counts what the axes leave out too.
        """
        X = X - self.centre_
        kept = X @ self.basis_
        Z = kept @ self.axes_
        inside = [np.square(Z - mean) @ (1 / (1 + self.offsets_)) for mean in self.means_]
        outside = np.square(X).sum(axis=1) - np.square(kept).sum(axis=1)
        return Z, np.min(inside, axis=0) + outside / self.floor_ / (1 + self.strangeness_)


def _covariance(rows: np.ndarray) -> np.ndarray:
    return rows.T @ rows / len(rows)


def _shrink(means: np.ndarray, chance: float) -> np.ndarray:
    """Draw the means together, by the share of their variance that chance would give."""
    centre, variance = means.mean(axis=0), means.var(axis=0).sum()
    return centre + (means - centre) * max(1 - chance / (variance + 1e-12), 0.05)


def _principal_axes(X: np.ndarray, count: int) -> np.ndarray:
    """Orthonormal columns, by way of whichever Gram matrix is smaller."""
    if X.shape[1] <= len(X):
        return np.linalg.eigh(X.T @ X)[1][:, -count:]
    values, vectors = np.linalg.eigh(X @ X.T)
    return X.T @ vectors[:, -count:] / np.sqrt(values[-count:].clip(1e-9))
