"""Our own blind method: it treats the words and the speaker as nuisances."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from lexcomp.errors import LexcompError, check_choice, check_count, check_positive
from lexcomp.methods.base import Method, rows_by_speaker, segment_visemes, with_labels
from lexcomp.methods.factors import Factors, Spreads, measure
from lexcomp.methods.judge import Clips, HeldOut, Judge, surprise
from lexcomp.methods.person import Person, imbalance
from lexcomp.methods.views import VIEWS, Views
from lexcomp.turns import Turn
from lexcomp.visemes import SILENCE, UNKNOWN

N_FOLDS = 4  # of training speakers, held out in turn to calibrate the probabilities
# A multiple of the ridge, and `steady`: posture has fewer features, and varies less in a person.
POSTURE, MOVEMENT = (1 / 3, 0.5), (1.0, 0.0)
STIFFER = (5, 25)  # multiples of the ridge, which held-out speakers may prefer
ADAPTING = (True, False, "any mix", "usual mix")


class _Fold(NamedTuple):
    """What most training speakers show, and the views and labels of each of the others."""

    spreads: list[Spreads]
    people: list[tuple[list[np.ndarray], np.ndarray]]


class Recommended(Method):
    """A linear model of a turn, x = emotion + speaker + words + noise.

    Training reads phones, to learn in which directions the words move a turn. Prediction reads
    none, and discounts those directions. The turns of one speaker are judged together, because
    they share that speaker's offset.

    Parameters
    ----------
    compensate : bool
        False gives the twin, which differs only in knowing nothing of the words.
    seed : int
        Seeds the folds and sets on which the probabilities are calibrated.
    views : sequence of str
        What describes a turn. See `Views`.
    adapt : {True, False, "any mix", "usual mix"}
        Whether a speaker's turns are judged together. True weighs the two kinds of mix.
    n_axes, ridge, word_weight
        See `Factors`. The ridge is raised if held-out training speakers are better served so.
    habit : float
        See `Person`.

    Attributes
    ----------
    views_ : Views
    factors_ : list of Factors
        Those of the posture and of the movement.
    judge_ : Judge
    visemes_ : list of str
        Those whose effect was learnt. It is empty if the words are not compensated.
    """

    prediction_settings = ("adapt",)

    def __init__(
        self,
        compensate: bool = True,
        seed: int = 0,
        views: Sequence[str] = VIEWS,
        *,
        adapt: bool | str = True,
        n_axes: int = 200,
        ridge: float = 0.003,
        word_weight: float = 3.0,
        habit: float = 0.12,
    ) -> None:
        self.compensate = compensate
        self.seed = seed
        self.views = views
        self.adapt = adapt
        self.n_axes = n_axes
        self.ridge = ridge
        self.word_weight = word_weight
        self.habit = habit

    def fit(self, turns: Sequence[Turn], y: ArrayLike | None = None) -> Self:
        """Learn the three factors, and calibrate on held-out speakers. See `Method.fit`."""
        self._check_settings()
        turns = with_labels(turns, y)
        self.classes_, labels = np.unique([turn.label for turn in turns], return_inverse=True)
        if len(self.classes_) < 2:
            raise LexcompError(f"Training needs two classes, and has one: {self.classes_[0]}.")
        said = np.setdiff1d(segment_visemes(turns), [SILENCE, UNKNOWN])
        self.visemes_ = said.tolist() if self.compensate else []
        self.views_ = Views(self.views)
        X, shares = self.views_.fit_transform(turns), viseme_shares(turns, self.visemes_)
        speakers = np.array([turn.speaker for turn in turns])
        ridge, held_out = self._choose_ridge(list(self._folds(X, labels, speakers, shares)))
        spreads = [measure(x, labels, speakers, shares, self.n_axes) for x in X]
        self.factors_ = self._fit_factors(spreads, ridge)

        shown, prior = np.eye(len(self.classes_))[labels], self.factors_[0].prior_
        usual = [imbalance(shown[rows], prior) < 1 for rows in rows_by_speaker(turns).values()]
        # Held-out turns follow the same script as the rest, if there is one, and so flatter.
        flattery = self.factors_[0].confounding_ ** 0.25
        self.judge_ = Judge(float(np.mean(usual))).fit(held_out, self.seed, flattery)
        return self

    def predict_proba(self, turns: Sequence[Turn], enrolled: Sequence[Turn] = ()) -> np.ndarray:
        """Judge each speaker's turns together. Their labels and visemes are not read.

        Parameters
        ----------
        turns : sequence of Turn
        enrolled : sequence of Turn
            Labelled turns of the same speakers.

        Returns
        -------
        ndarray of shape (turns, classes)
        """
        check_is_fitted(self)
        self._check_settings()
        proba = np.empty((len(turns), len(self.classes_)))
        enrolments = rows_by_speaker(enrolled)
        for speaker, rows in rows_by_speaker(turns).items():
            known = [enrolled[row] for row in enrolments.get(speaker, [])]
            clips = self._clips([turns[row] for row in rows], known)
            proba[rows] = self.judge_.proba(clips, self.adapt)
        return proba

    def looks_usual(self, turns: Sequence[Turn]) -> float:
        """Tell whether one speaker's turns hold about the training mix of emotions.

        Parameters
        ----------
        turns : sequence of Turn

        Returns
        -------
        float
            From 0 to 1.
        """
        clips = self._clips(turns)
        return self.judge_.usual(clips, clips.person.any_mix(clips.Z, self.judge_.quirk_))

    def _score_parts(
        self, parts: Sequence[Turn], others: Sequence[Turn], enrolled: Sequence[Turn]
    ) -> np.ndarray:
        clips = self._clips([*parts, *others], enrolled)
        rest = np.arange(len(parts), len(clips.Z))
        sets = [clips.take(np.append(part, rest)) for part in range(len(parts))]
        return np.array([self.judge_.proba(each, self.adapt)[0] for each in sets])

    def _clips(self, turns: Sequence[Turn], enrolled: Sequence[Turn] = ()) -> Clips:
        clips = self._stranger(self.factors_, self.views_.transform(turns))
        if not enrolled:
            return clips
        known = self._stranger(self.factors_, self.views_.transform(enrolled))
        labels = self.classes_.searchsorted([turn.label for turn in enrolled])
        doubt = float(np.median(self.judge_.doubt(known.distances)))
        person = clips.person.enrol(known.Z, labels, doubt)
        # However far the face is, the enrolled clips account for that much.
        return Clips(person, clips.Z, clips.distances / np.cbrt(doubt), enrolled=True)

    def _folds(
        self, X: list[np.ndarray], labels: np.ndarray, speakers: np.ndarray, shares: np.ndarray
    ) -> Iterator[_Fold]:
        """Hold out each training speaker once."""
        groups = np.unique(speakers, return_inverse=True)[1]
        if groups.max() == 0:  # one speaker, so hold out turns instead
            groups = np.arange(len(labels))
        folds = np.random.default_rng(self.seed).permutation(groups.max() + 1)[groups] % N_FOLDS
        for fold in np.unique(folds):
            rest = folds != fold
            if len(np.unique(labels[rest])) < len(self.classes_):
                continue
            causes = labels[rest], speakers[rest], shares[rest]
            people = [~rest & (speakers == speaker) for speaker in np.unique(speakers[~rest])]
            yield _Fold(
                [measure(x[rest], *causes, self.n_axes) for x in X],
                [([x[rows] for x in X], labels[rows]) for rows in people],
            )

    def _choose_ridge(self, folds: list[_Fold]) -> tuple[float, HeldOut]:
        """Raise the ridge for as long as that makes the held-out speakers' labels likelier."""
        ridge, held_out = self.ridge, self._held_out(folds, self.ridge)
        for multiple in STIFFER if folds else ():
            trial = self._held_out(folds, multiple * self.ridge)
            if surprise(trial) >= surprise(held_out):
                break
            ridge, held_out = multiple * self.ridge, trial
        return ridge, held_out

    def _held_out(self, folds: list[_Fold], ridge: float) -> HeldOut:
        """Each training speaker's clips and labels, under a model that has not seen them."""
        held_out = []
        for spreads, people in folds:
            factors = self._fit_factors(spreads, ridge)
            held_out += [(self._stranger(factors, X), labels) for X, labels in people]
        return held_out

    def _fit_factors(self, spreads: list[Spreads], ridge: float) -> list[Factors]:
        """A model of the posture and one of the movement, taken to be independent."""
        kinds = [POSTURE, MOVEMENT] if "posture" in self.views else [MOVEMENT]
        return [
            Factors(self.n_axes, scale * ridge, self.word_weight, steady).solve(spread)
            for (scale, steady), spread in zip(kinds, spreads)
        ]

    def _stranger(self, factors: list[Factors], X: list[np.ndarray]) -> Clips:
        """The clips of a person of whom nothing is known, on the axes of both models."""
        Z, distances = zip(*(model.project(x) for model, x in zip(factors, X)))
        means = np.hstack([model.means_ for model in factors])
        offsets = np.hstack([model.offsets_ for model in factors])
        person = Person(means, offsets, factors[0].prior_, self.habit)
        return Clips(person, np.hstack(Z), np.column_stack(distances))

    def _check_settings(self) -> None:
        check_choice("compensate", self.compensate, (True, False))
        check_choice("adapt", self.adapt, ADAPTING)
        check_count("n_axes", self.n_axes)
        for name in ("ridge", "word_weight", "habit"):
            check_positive(name, getattr(self, name), or_zero=True)


def viseme_shares(turns: Sequence[Turn], visemes: Sequence[str]) -> np.ndarray:
    """Describe what was said. Phones are counted and not timed, as their timing shows emotion.

    Parameters
    ----------
    turns : sequence of Turn
    visemes : sequence of str

    Returns
    -------
    ndarray of shape (turns, visemes)
        Each viseme's share of a turn's phones, less its mean. A turn without phones gets zeros.
    """
    counts = np.zeros((len(turns), len(visemes)))
    for column, viseme in enumerate(visemes):
        counts[:, column] = [np.count_nonzero(turn.visemes == viseme) for turn in turns]
    aligned = counts.any(axis=1, keepdims=True)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return aligned * (shares - shares.sum(axis=0) / max(aligned.sum(), 1))
