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

    `relevance` pulls each viseme's classifier toward the shared one, as if that many segments
    spoke for the shared one. The papers use none.
    """

    def __init__(self, fusion: str = "sum", relevance: float = 0.0) -> None:
        super().__init__(fusion)
        self.relevance = relevance

    def fit(self, turns: Sequence[Turn]) -> Self:
        super().fit(turns)
        X, y, visemes = self.features(turns), segment_labels(turns), segment_visemes(turns)
        self.experts_ = {}
        for viseme in np.setdiff1d(visemes, [UNKNOWN]).tolist():
            rows = visemes == viseme
            if (y[rows, None] == self.classes_).sum(axis=0).min() >= MIN_PER_CLASS:
                expert = self.experts_[viseme] = SegmentSVM().fit(X[rows], y[rows])
                shared = self.relevance / (self.relevance + rows.sum())
                expert.coef_ += shared * (self.svm_.coef_ - expert.coef_)
                expert.intercept_ += shared * (self.svm_.intercept_ - expert.intercept_)
        return self

    def segment_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        X, visemes = self.features(turns), segment_visemes(turns)
        p = np.empty((len(X), len(self.classes_)))
        for viseme in np.unique(visemes):
            rows = visemes == viseme
            p[rows] = self.experts_.get(viseme, self.svm_).predict_proba(X[rows])
        return p
