"""Judging the clips of one new person, whose offset and mix of emotions are both unknown."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import softmax, xlogy

N_STEPS = 3
# How much a person's clips share beyond their offset, as a share of its variance. However many
# clips there are, this much stays unknown. It is less for enrolled clips, whose labels are sure.
QUIRK, ENROLLED_QUIRK = 0.3, 0.25
CLIPS_PER_CLASS = 3  # the prior on a person's mix is worth this many clips of each emotion
# The noise's variance is 1 only after the ridge, so each iteration assumes less.
ANY_NOISE, USUAL_NOISE, MIX_NOISE = 0.6, 0.8, 0.2
MIX_TOLERANCE, MIX_CHANCE = 0.2, 0.4  # nats: for any number of clips, and per class and clip


@dataclass(frozen=True)
class Person:
    """What is believed about a person before their unlabelled clips are seen.

    Clips `Z`, of shape (clips, axes), lie on the axes of `Factors`. Scores are log probabilities
    up to a constant, of shape (clips, classes).

    Parameters
    ----------
    means : ndarray of shape (classes, axes)
        Where each emotion is expected.
    offsets : ndarray of shape (axes,)
        The variance of the person's offset from there.
    prior : ndarray of shape (classes,)
        The usual mix of emotions.
    habit : float
        The variance of a person's own way of showing an emotion.
    """

    means: np.ndarray
    offsets: np.ndarray
    prior: np.ndarray
    habit: float

    def enrol(self, Z: np.ndarray, y: np.ndarray, doubt: float = 1.0) -> "Person":
        """Learn from labelled clips.

        Parameters
        ----------
        Z : ndarray of shape (clips, axes)
        y : ndarray of shape (clips,)
            The position of each clip's class.
        doubt : float
            Above 1 for a face that is far from all those seen, whose offset may be larger.

        Returns
        -------
        Person
        """
        gain, unknown = _posterior((1 + self.offsets) * doubt - 1, len(Z), ENROLLED_QUIRK)
        offset = gain * (Z - self.means[y]).sum(axis=0)
        return replace(self, means=self.means + offset, offsets=unknown)

    def alone(self, Z: np.ndarray) -> np.ndarray:
        """Score each clip by itself, with the offset as more noise.

        Parameters
        ----------
        Z : ndarray of shape (clips, axes)

        Returns
        -------
        ndarray of shape (clips, classes)
        """
        return self._fit(Z, 1 + self.offsets) + np.log(self.prior)

    def any_mix(self, Z: np.ndarray, quirk: float = QUIRK) -> np.ndarray:
        """Infer the offset and the mix together, each from the other clips.

        Parameters
        ----------
        Z : ndarray of shape (clips, axes)
        quirk : float
            The larger it is, the less of the offset is removed.

        Returns
        -------
        ndarray of shape (clips, classes)
            Probabilities.
        """
        gain, unknown = _posterior(self.offsets, len(Z) - 1, quirk)
        expected = CLIPS_PER_CLASS * len(self.prior) * self.prior
        q = softmax(self.alone(Z), axis=1)
        for _ in range(N_STEPS):
            offset = gain * _others(Z - q @ self.means)
            fit = self._fit(Z - offset, 1 + unknown) / ANY_NOISE
            q = softmax(fit + np.log(_others(q) + expected), axis=1)
        return q

    def usual_mix(self, Z: np.ndarray) -> np.ndarray:
        """Assume the training mix, and infer the person's own mean for each emotion.

        Parameters
        ----------
        Z : ndarray of shape (clips, axes)

        Returns
        -------
        ndarray of shape (clips, classes)
            Probabilities.
        """
        q = np.tile(self.prior, (len(Z), 1))
        for habit in [0] + [self.habit] * (N_STEPS - 1):
            centred, counts = self._centred(Z, q), q.sum(axis=0)
            pull = habit / (1 + habit * counts)
            own = self.means + pull[:, None] * (q.T @ centred - counts[:, None] * self.means)
            squares = np.square(centred).sum(axis=1, keepdims=True) + np.square(own).sum(axis=1)
            distances = (squares - 2 * centred @ own.T) / (1 - pull * q) ** 2  # without the clip
            room = self.prior * (len(Z) * self.prior + 1) / (_others(q) + 1)
            q = softmax(np.log(room) - distances / 2 / USUAL_NOISE, axis=1)
        return q

    def spread(self, Z: np.ndarray) -> float:
        """Measure how much the clips differ in emotion, whatever the offset.

        Parameters
        ----------
        Z : ndarray of shape (clips, axes)

        Returns
        -------
        float
            About 1 for the usual mix, and near 0 for clips of one emotion.
        """
        emotions = (self.means - self.prior @ self.means) * np.sqrt(self.prior)[:, None]
        expected = np.square(emotions @ emotions.T).sum()
        return float((Z @ emotions.T).var(axis=0).sum() / (expected + 1e-9))

    def centred_mix(self, Z: np.ndarray) -> np.ndarray:
        """Label the clips from their differences alone, to see what mix they hold.

        Parameters
        ----------
        Z : ndarray of shape (clips, axes)

        Returns
        -------
        ndarray of shape (clips, classes)
            Probabilities.
        """
        q = np.tile(self.prior, (len(Z), 1))
        for _ in range(N_STEPS - 1):
            fit = self._fit(self._centred(Z, q), 1.0) / MIX_NOISE
            q = softmax(fit + np.log(self.prior), axis=1)
        return q

    def _fit(self, Z: np.ndarray, variance: np.ndarray | float) -> np.ndarray:
        """The log likelihood of each class, less what they share."""
        weights = self.means / variance
        return Z @ weights.T - (weights * self.means).sum(axis=1) / 2

    def _centred(self, Z: np.ndarray, q: np.ndarray) -> np.ndarray:
        """The clips less the offset that the class probabilities `q` imply."""
        return Z - (Z.mean(axis=0) - q.mean(axis=0) @ self.means)


def imbalance(q: np.ndarray, prior: np.ndarray) -> float:
    """Compare one person's mix of emotions with the usual one.

    Parameters
    ----------
    q : ndarray of shape (clips, classes)
        Class probabilities, or indicators.
    prior : ndarray of shape (classes,)

    Returns
    -------
    float
        The Kullback-Leibler divergence, scaled so that a usual mix of as many clips is below 1.
    """
    mix = q.mean(axis=0)
    tolerance = MIX_TOLERANCE + MIX_CHANCE * min((len(prior) - 1) / len(q), 1)
    return float(xlogy(mix, mix / prior).sum() / tolerance)


def _posterior(offsets: np.ndarray, n_clips: int, quirk: float) -> tuple[np.ndarray, np.ndarray]:
    """The weight of each clip's residual in the offset's estimate, and the variance left."""
    shared = 1 + n_clips * quirk * offsets
    gain = offsets / (shared + n_clips * offsets)
    return gain, gain * shared


def _others(rows: np.ndarray) -> np.ndarray:
    """For each row, the sum of all the others."""
    return rows.sum(axis=0) - rows
