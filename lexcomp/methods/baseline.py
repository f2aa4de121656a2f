"""No compensation: classify each segment, then fuse the segments of a turn (2013, Sec. V)."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.special import softmax

from lexcomp.cache import array_digest, cached
from lexcomp.methods.base import Method, segment_labels, split_by_turn
from lexcomp.methods.svm import SegmentSVM
from lexcomp.turns import Turn


def fuse(probabilities: np.ndarray, rule: str) -> np.ndarray:
    """One distribution over the classes, from those of a turn's segments, (n, classes)."""
    mean = probabilities.mean(axis=0)
    if rule == "sum":
        return mean
    if rule == "product":
        return softmax(np.log(probabilities).sum(axis=0))
    if rule == "majority":
        votes = np.bincount(probabilities.argmax(axis=1), minlength=len(mean)) + 1e-6 * mean
        return votes / votes.sum()  # the small second term lets the sum rule break a tie
    raise ValueError(f"Parameter fusion cannot be {rule!r}.")


class Baseline(Method):
    """One SVM for all segments. With `smooth`, on tracks averaged over 300 ms."""

    workers = "threads"

    def __init__(self, fusion: str = "sum", smooth: bool = False) -> None:
        self.fusion = fusion
        self.smooth = smooth

    def describe(self, turn: Turn) -> np.ndarray:
        return (turn.smoothed if self.smooth else turn).statistics

    def features(self, turns: Sequence[Turn]) -> np.ndarray:
        """The SVM's input, (segments, K)."""
        return np.vstack([self.describe(turn) for turn in turns])

    def fit(self, turns: Sequence[Turn]) -> Self:
        X, y = self.features(turns), segment_labels(turns)
        # Several methods, and every J and sigma, start from this same classifier.
        self.svm_ = cached(("svm", array_digest([X, y])), lambda: SegmentSVM().fit(X, y))
        self.classes_ = self.svm_.classes_
        return self

    def segment_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        """Class probabilities, (segments, classes)."""
        return self.svm_.predict_proba(self.features(turns))

    def predict_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        return np.array(
            [fuse(p, self.fusion) for p in split_by_turn(self.segment_proba(turns), turns)]
        )
