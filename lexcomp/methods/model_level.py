"""Model-level compensation: one classifier for each viseme (2013, Sec. IV-B)."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from lexcomp.methods.base import segment_labels, segment_visemes
from lexcomp.methods.baseline import Baseline
from lexcomp.methods.svm import SegmentSVM
from lexcomp.turns import Turn
from lexcomp.visemes import UNKNOWN

MIN_PER_CLASS = 5


class ModelLevel(Baseline):
    """A viseme that is rare in some class, unseen or unknown goes to the shared classifier.

    `shared_weight` mixes the shared classifier into every viseme's own; the papers use none.
    """

    blind = False

    def __init__(self, fusion: str = "sum", shared_weight: float = 0.0) -> None:
        super().__init__(fusion)
        self.shared_weight = shared_weight

    def fit(self, turns: Sequence[Turn]) -> Self:
        super().fit(turns)
        X, y, visemes = self.features(turns), segment_labels(turns), segment_visemes(turns)
        self.experts_ = {}
        for viseme in np.setdiff1d(visemes, [UNKNOWN]).tolist():
            rows = visemes == viseme
            if (y[rows, None] == self.classes_).sum(axis=0).min() >= MIN_PER_CLASS:
                self.experts_[viseme] = SegmentSVM().fit(X[rows], y[rows])
        return self

    def segment_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        X, visemes = self.features(turns), segment_visemes(turns)
        p = self.svm_.predict_proba(X)
        for viseme, expert in self.experts_.items():
            if (rows := visemes == viseme).any():
                p[rows] += (1 - self.shared_weight) * (expert.predict_proba(X[rows]) - p[rows])
        return p
