"""How far to believe each opinion of a person's clips, as learnt from held-out speakers."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.special import entr, expit, log_softmax, softmax

from lexcomp.methods.person import QUIRK, Person, imbalance

UNFAMILIAR, FAR = 1.35, 1.5  # multiples of a held-out speaker's distance; doubt starts at FAR
LEAST_SPREAD = 0.45  # below this, the clips seem to show one emotion
BROAD = 4.0  # so many emotions average out, even if they are not all of them
LET_THROUGH = 0.1  # the share of the held-out lopsided sets that may pass for the usual mix
CAUTIONS = (1, 2, 4, 8, 16)  # multiples of the quirk, and of the spread that the usual mix needs
PURE = 5  # about so many clips of one emotion make a set that tests for harm
ALLOWED = 0.01  # the accuracy that judging them together may cost
FEW = 7  # clips in each of the small sets that calibration tries
TEMPERATURES = np.geomspace(0.1, 20, 80)
SHARPEN = (1.0, 0.92, 0.88)  # the final model knows more speakers than the held-out ones did
ENROLLED = 1.35  # one more temperature: other emotions differ from the enrolled ones


class Clips(NamedTuple):
    """One person's clips, on the axes of the models.

    Parameters
    ----------
    person : Person
    Z : ndarray of shape (clips, axes)
    distances : ndarray of shape (clips, models)
        How far each lies from the nearest emotion.
    enrolled : bool
        Whether `person` has learnt from labelled clips.
    """

    person: Person
    Z: np.ndarray
    distances: np.ndarray
    enrolled: bool = False

    def take(self, rows: np.ndarray) -> "Clips":
        """Keep the clips at the positions `rows`."""
        return self._replace(Z=self.Z[rows], distances=self.distances[rows])


HeldOut = list[tuple[Clips, np.ndarray]]  # each speaker's clips, and their classes' positions


def surprise(held_out: HeldOut) -> float:
    """Score a model by held-out speakers' single clips. Accuracy would be too coarse.

    Parameters
    ----------
    held_out : list of tuple
        As for `Judge.fit`.

    Returns
    -------
    float
        The mean of minus the log probability of the right class, at the best temperature.
    """
    scores = np.vstack([clips.person.alone(clips.Z) for clips, _ in held_out])
    y = np.concatenate([y for _, y in held_out])
    return float(-_tempered(scores, y).mean(axis=1).max())


class Judge:
    """Weigh the usual mix against any mix, and turn scores into honest probabilities.

    Parameters
    ----------
    usual_share : float
        The share of the training speakers who show the usual mix. If they seldom do, a new one
        seldom will.

    Attributes
    ----------
    typical_ : ndarray of shape (models,)
        A held-out speaker's median distance.
    least_spread_, most_uneven_ : float
        The limits that few held-out sets of one emotion, or of mostly one, would pass.
    quirk_, bar_ : float
        The quirk of `Person.any_mix`, and a multiple of the spread that the usual mix needs. Each
        is raised until held-out sets of one emotion lose little by being judged together.
    temperatures_ : ndarray of shape (3,)
        What divides the scores of one clip, of a few, and of all.
    """

    def __init__(self, usual_share: float) -> None:
        self.usual_share = usual_share

    def fit(self, held_out: HeldOut, seed: int, flattery: float) -> Self:
        """Learn from speakers whom their models have not seen.

        Parameters
        ----------
        held_out : list of tuple
            Each speaker's clips, and the positions of their classes.
        seed : int
        flattery : float
            It multiplies the temperatures, if those speakers are easier than new ones will be.

        Returns
        -------
        self
        """
        self.typical_, self.temperatures_ = np.inf, np.full(3, 3.0)
        self.least_spread_, self.most_uneven_ = LEAST_SPREAD, 1.0
        self.quirk_, self.bar_ = QUIRK, 1
        if not held_out:  # every class has a single speaker, so nothing can be checked
            return self
        distances = np.concatenate([clips.distances for clips, _ in held_out])
        self.typical_ = np.median(distances, axis=0) + 1e-9

        pure, lopsided = [], []
        for (person, Z, *_), y in held_out:
            classes, one_of_each = np.unique(y, return_index=True)
            for label in classes:
                mostly = Z[np.union1d(one_of_each, np.flatnonzero(y == label))]
                mixes = person.centred_mix(mostly), person.any_mix(mostly)
                lopsided.append(_unevenness(person, mixes))
                pure.append(person.spread(Z[y == label]))
        self.least_spread_ = min(float(np.quantile(pure, 1 - LET_THROUGH)), 1.0)
        self.most_uneven_ = float(np.quantile(lopsided, LET_THROUGH).clip(0.5, 1.2))
        self._take_care(held_out)

        rng, few = np.random.default_rng(seed), []
        for clips, y in held_out:
            for order in (rng.permutation(len(y)), np.argsort(y, kind="stable")):
                for rows in np.array_split(order, max(len(y) // FEW, 1)):
                    few.append((self._together(clips.take(rows))[0], y[rows]))
        alone = [(self._alone(clips), y) for clips, y in held_out]
        whole = [(self._together(clips)[0], y) for clips, y in held_out]
        found = np.array([_temperature(cases) for cases in (alone, few, whole)])
        self.temperatures_ = found * SHARPEN * flattery
        return self

    def proba(self, clips: Clips, adapt: bool | str) -> np.ndarray:
        """Give the probability of each class.

        Parameters
        ----------
        clips : Clips
        adapt : {True, False, "any mix", "usual mix"}
            As for `Recommended`.

        Returns
        -------
        ndarray of shape (clips, classes)
        """
        alone, few, usual = self.temperatures_ * (ENROLLED if clips.enrolled else 1)
        if len(clips.Z) == 1 or not adapt:
            return softmax(self._alone(clips) / alone, axis=1)
        forced = None if adapt is True else float(adapt == "usual mix")
        scores, weight = self._together(clips, forced)
        return softmax(scores / (usual**weight * few ** (1 - weight)), axis=1)

    def usual(self, clips: Clips, free: np.ndarray) -> float:
        """Say how far to believe that the clips hold the usual mix.

        Parameters
        ----------
        clips : Clips
        free : ndarray of shape (clips, classes)
            What `Person.any_mix` makes of them.

        Returns
        -------
        float
            From 0 to 1.
        """
        person, Z, distances, _ = clips
        spread, centred = person.spread(Z) / self.bar_, person.centred_mix(Z)
        uneven = _unevenness(person, (centred, free))
        even = _above(spread, self.least_spread_) * _above(self.most_uneven_, uneven)
        # Where an unfamiliar face lies tells little, so it need only show a broad mix.
        unfamiliar = _above(np.median(distances / self.typical_, axis=0).max(), UNFAMILIAR)
        n_shown = np.exp(entr(centred.mean(axis=0)).sum())
        broad = _above(spread, LEAST_SPREAD) * _above(n_shown, min(BROAD, 0.85 * len(person.prior)))
        return self.usual_share * max(even, unfamiliar * broad)

    def doubt(self, distances: np.ndarray) -> np.ndarray:
        """Say by how much to flatten each clip's scores.

        Parameters
        ----------
        distances : ndarray of shape (clips, models)

        Returns
        -------
        ndarray of shape (clips,)
            1 for a face like those seen in training, and more for a far one.
        """
        return np.maximum((distances / self.typical_).max(axis=1) / FAR, 1) ** 3

    def _take_care(self, held_out: HeldOut) -> None:
        """Adapt less boldly, for as long as adapting harms people who show only one emotion."""
        sets = [
            (clips.take(rows), label)
            for clips, y in held_out
            for label in np.unique(y)
            for rows in np.array_split(np.flatnonzero(y == label), max(sum(y == label) // PURE, 1))
        ]
        labels = np.concatenate([np.full(len(clips.Z), label) for clips, label in sets])
        alone = np.vstack([clips.person.alone(clips.Z) for clips, _ in sets])
        for caution in CAUTIONS:
            self.quirk_ = caution * QUIRK
            free = [clips.person.any_mix(clips.Z, self.quirk_) for clips, _ in sets]
            right = [np.mean(q.argmax(axis=1) == labels) for q in (alone, np.vstack(free))]
            if right[1] >= right[0] - ALLOWED:
                break
        for caution in CAUTIONS:
            self.bar_ = caution
            if np.mean([self.usual(clips, q) for (clips, _), q in zip(sets, free)]) <= LET_THROUGH:
                break

    def _alone(self, clips: Clips) -> np.ndarray:
        return clips.person.alone(clips.Z) / self.doubt(clips.distances)[:, None]

    def _together(self, clips: Clips, weight: float | None = None) -> tuple[np.ndarray, float]:
        """The scores, and the weight that the usual mix has in them."""
        free = clips.person.any_mix(clips.Z, self.quirk_)
        weight = self.usual(clips, free) if weight is None else weight
        proba = weight * clips.person.usual_mix(clips.Z) + (1 - weight) * free
        return np.log(proba + 1e-30) / np.median(self.doubt(clips.distances)), weight


def _above(value: float, limit: float) -> float:
    """Whether a value is above a limit, from 0 to 1, with a soft edge."""
    return float(expit(12 * (value - limit)))


def _unevenness(person: Person, mixes: Sequence[np.ndarray]) -> float:
    return float(np.mean([imbalance(q, person.prior) for q in mixes]))


def _temperature(cases: list[tuple[np.ndarray, np.ndarray]]) -> float:
    """What to divide the scores by, so that their mean confidence is their accuracy."""
    scores = np.vstack([scores for scores, _ in cases])
    right = scores.argmax(axis=1) == np.concatenate([y for _, y in cases])
    accuracy = (right.sum() + 1) / (len(right) + 2)
    confidence = np.exp(_tempered(scores, scores.argmax(axis=1))).mean(axis=1)
    return float(TEMPERATURES[np.abs(confidence - accuracy).argmin()])


def _tempered(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The log probability of each clip's class `y`, of shape (temperatures, clips)."""
    by_class = np.ascontiguousarray(scores.T)  # sums over a short last axis would be slow
    logs = log_softmax(by_class / TEMPERATURES[:, None, None], axis=1)
    return logs[:, y, np.arange(len(y))]
