"""The two-layer system taken apart, so that arms can share a first layer or a run of the EM."""

import copy
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lexcomp.classifiers.reuse import fit_copy, turn_digests
from lexcomp.corpus.corpus import Corpus
from lexcomp.evaluation import prediction_rows, speaker_folds
from lexcomp.methods.base import require_visemes, segment_labels, segment_turns, segment_visemes
from lexcomp.methods.baseline import Baseline
from lexcomp.methods.bilinear import AsymmetricBilinear
from lexcomp.methods.fast_em import Batch, make_batches
from lexcomp.methods.svm import SegmentSVM
from lexcomp.studies.jobs import Rows
from lexcomp.turns import Turn, learnable
from lexcomp.visemes import UNKNOWN

Turns = Sequence[Turn]


def of_speakers(turns: Turns, speakers: Collection[str]) -> list[Turn]:
    """Pick some speakers' labelled turns.

    Parameters
    ----------
    turns : sequence of Turn
    speakers : collection of str

    Returns
    -------
    list of Turn
    """
    return [turn for turn in turns if turn.label and turn.speaker in speakers]


def splits(corpus: Corpus, turns: Turns) -> Iterator[tuple[list[Turn], list[Turn]]]:
    """Divide turns by the corpus's folds.

    Parameters
    ----------
    corpus : Corpus
    turns : sequence of Turn

    Yields
    ------
    train, test : list of Turn
    """
    for speakers in speaker_folds(corpus):
        if test := of_speakers(turns, speakers):
            yield learnable([turn for turn in turns if turn.speaker not in speakers]), test


class Fold:
    """One fold's turns, and the meta-features that a second layer could be given.

    Each meta-feature is an array with a row for each turn of `b`, and then of `tests`.

    Parameters
    ----------
    a, b : sequence of Turn
        The partitions that train the first layer and the second.
    tests : mapping
        The test turns of each variant.
    """

    def __init__(self, a: Turns, b: Turns, tests: Mapping[str, Turns]) -> None:
        self.a, self.b, self.tests = a, b, tests
        self.turns = [*b, *(turn for test in tests.values() for turn in test)]

    @cached_property
    def segments(self) -> np.ndarray:
        """The feature vectors of all segments of `b` and `tests`, (segments, K)."""
        return np.vstack([turn.statistics for turn in self.turns])

    @cached_property
    def mean(self) -> np.ndarray:
        """The plain mean of each turn's feature vectors, (turns, K)."""
        return np.array([turn.statistics.mean(axis=0) for turn in self.turns])

    @cached_property
    def l_bas(self) -> np.ndarray:
        """The `likelihoods` of the usual first layer."""
        return self.likelihoods()

    def likelihoods(self, smooth: bool = False) -> np.ndarray:
        """Train the first layer, and sum up its opinions of each turn's segments.

        Parameters
        ----------
        smooth : bool
            Whether to smooth the tracks first.

        Returns
        -------
        ndarray, (turns, 3 * classes)
            The paper's l_bas.
        """
        first: Any = Baseline(smooth=smooth)
        first = fit_copy(first, self.a, turn_digests(first, self.a))  # other folds have the same A
        p = first.segment_proba(self.turns)
        lengths = np.array([len(turn.bounds) for turn in self.turns])
        starts = np.cumsum(lengths) - lengths
        mean = np.add.reduceat(p, starts) / lengths[:, None]
        return np.hstack([mean, np.minimum.reduceat(p, starts), np.maximum.reduceat(p, starts)])

    def bilinear(self, J: int, sigma: float, named: Turns = ()) -> AsymmetricBilinear:
        """Train the bilinear model on partition A.

        Parameters
        ----------
        J : int
        sigma : float
        named : sequence of Turn, optional
            Copies of the partition's turns, whose visemes replace the true ones.

        Returns
        -------
        AsymmetricBilinear
        """
        model = self._fit_bilinear(named) if named else copy.copy(self._bilinear)
        return model.set_params(n_components=J, sigma=sigma).factorise()

    @cached_property
    def _bilinear(self) -> AsymmetricBilinear:
        """Its sums serve every J and sigma."""
        return self._fit_bilinear(self.a)

    def _fit_bilinear(self, named: Turns) -> AsymmetricBilinear:
        require_visemes(named, "The bilinear model")
        X, visemes = np.vstack([turn.statistics for turn in self.a]), segment_visemes(named)
        known = visemes != UNKNOWN
        return AsymmetricBilinear().fit(X[known], segment_labels(self.a)[known], visemes[known])

    @cached_property
    def _batches(self) -> list[Batch]:
        return list(make_batches(self.segments, segment_turns(self.turns)))

    def blind(self, model: AsymmetricBilinear) -> tuple[np.ndarray, np.ndarray]:
        """Run the EM, which is not told the visemes.

        Parameters
        ----------
        model : AsymmetricBilinear

        Returns
        -------
        d : ndarray, (turns, classes)
        styles : ndarray, (turns, K * J)
            Each turn's A*.
        """
        adapted = model.adapt_batches(self._batches, len(self.turns), [model.sigma])[0]
        return model.distances(adapted), adapted.reshape(len(adapted), -1)

    def told(self, model: AsymmetricBilinear) -> np.ndarray:
        """Find the A* that the EM would if it were told every viseme (journal Eq. 4).

        Parameters
        ----------
        model : AsymmetricBilinear

        Returns
        -------
        ndarray, (turns, K * J)
        """
        contents = dict(zip(model.content_labels_, model.contents_))
        unseen = model.contents_.mean(axis=0)
        styles = []
        for turn in self.turns:
            B = np.array([contents.get(viseme, unseen) for viseme in turn.visemes])
            styles.append((np.linalg.pinv(B) @ turn.statistics).T.ravel())
        return np.array(styles)

    def decide(self, *features: np.ndarray) -> dict[str, pd.DataFrame]:
        """Train a second layer on partition B, and predict with it.

        Parameters
        ----------
        *features : ndarray
            Meta-features.

        Returns
        -------
        dict of DataFrame
            The predictions for each variant's test turns.
        """
        edges = np.cumsum([len(self.b), *map(len, self.tests.values())])
        train, *blocks = np.split(np.hstack(features), edges[:-1])
        svm = SegmentSVM().fit(train, np.array([turn.label for turn in self.b]))
        return {
            variant: prediction_rows(test, svm.classes_, svm.predict_proba(block))
            for (variant, test), block in zip(self.tests.items(), blocks)
        }

    def rivals(self, d: np.ndarray, styles: np.ndarray) -> Rows:
        """Predict by the blind method, by its reference, and by the plain mean.

        Parameters
        ----------
        d, styles : ndarray
            From `blind`.

        Returns
        -------
        list of tuple
            Each (method, variant), with its predictions.
        """
        features = {
            "two-layer": [self.l_bas],
            "bilinear": [self.l_bas, d, styles],
            "pooled-mean": [self.l_bas, self.mean],
        }
        return [
            ((method, variant), predictions)
            for method, blocks in features.items()
            for variant, predictions in self.decide(*blocks).items()
        ]
