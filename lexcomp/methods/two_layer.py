"""Blind compensation: a second SVM on a turn's meta-features (journal Sec. 4.4 and 5.1.1)."""

import copy
from collections.abc import Sequence
from typing import Self

import numpy as np

from lexcomp.errors import LexcompError
from lexcomp.methods.base import (
    Method,
    segment_labels,
    segment_turns,
    segment_visemes,
    split_by_turn,
)
from lexcomp.methods.baseline import Baseline
from lexcomp.methods.bilinear import AsymmetricBilinear
from lexcomp.methods.search import nested_search
from lexcomp.methods.svm import SegmentSVM
from lexcomp.turns import Turn
from lexcomp.visemes import UNKNOWN

SHARE_A = 4 / 9
TABLE_5 = ["l_bas", "d", "A*", "l_bas, d", "l_bas, A*", "d, A*", "l_bas, d, A*"]


def partition(turns: Sequence[Turn], seed: int) -> tuple[list[Turn], list[Turn]]:
    """Split the speakers at random into partitions A and B, with every class in both."""
    speakers, labels = sorted({t.speaker for t in turns}), {t.label for t in turns}
    rng = np.random.default_rng(seed)
    for _ in range(100):
        chosen = set(rng.permutation(speakers)[: round(SHARE_A * len(speakers))])
        a, b = (
            [t for t in turns if t.speaker in chosen],
            [t for t in turns if t.speaker not in chosen],
        )
        if {t.label for t in a} == {t.label for t in b} == labels:
            return a, b
    rarest = min(sorted(labels), key=lambda c: len({t.speaker for t in turns if t.label == c}))
    raise LexcompError(
        f"Two layers need two groups of training speakers that both show {rarest!r}. Add speakers."
    )


class TwoLayer(Method):
    """`features` lists any of l_bas, d, A* and mean (our control: the mean feature vector)."""

    workers = "threads"

    def __init__(
        self,
        features: str = TABLE_5[-1],
        n_components: int = 2,
        sigma: float = 2.0,
        search: bool = False,
        smooth: bool = False,
        seed: int = 0,
    ) -> None:
        self.features = features
        self.first_ = Baseline(smooth=smooth)
        self.bilinear_ = AsymmetricBilinear(n_components, sigma)
        self.search = search
        self.seed = seed

    def describe(self, turn: Turn) -> np.ndarray:
        return self.first_.describe(turn)

    def fit(self, turns: Sequence[Turn]) -> Self:
        a, b = partition(turns, self.seed)
        self.classes_ = self.first_.fit(a).classes_
        known = (visemes := segment_visemes(a)) != UNKNOWN
        self.bilinear_.fit(self.first_.features(a)[known], segment_labels(a)[known], visemes[known])
        self.meta_b_ = self.meta_features(b, ["l_bas", "mean"])
        if self.search:
            l_bas = self.meta_b_["l_bas"]
            self.grid_ = nested_search(self.bilinear_, self.first_.features(b), l_bas, b)
            J, sigma = max(self.grid_, key=self.grid_.__getitem__)
            self.bilinear_.set_params(n_components=J, sigma=sigma).factorise()
        self.meta_b_ |= self.meta_features(b, ["d", "A*"])
        self.labels_b_ = np.array([turn.label for turn in b])
        self.second_: SegmentSVM = self.with_features(self.features).second_
        return self

    def with_features(self, features: str) -> Self:
        """A copy that keeps the first layer, and trains its second on other meta-features."""
        other = copy.copy(self)
        other.features = features
        other.second_ = SegmentSVM().fit(other._chosen(self.meta_b_), self.labels_b_)
        return other

    def meta_features(self, turns: Sequence[Turn], names: Sequence[str]) -> dict[str, np.ndarray]:
        """The named meta-features, each with one row per turn."""
        meta = {}
        if "l_bas" in names:
            blocks = split_by_turn(self.first_.segment_proba(turns), turns)
            meta["l_bas"] = np.array([np.hstack([p.mean(0), p.min(0), p.max(0)]) for p in blocks])
        if "d" in names or "A*" in names:
            adapted = self.bilinear_.adapt(self.first_.features(turns), segment_turns(turns))
            meta["d"] = self.bilinear_.distances(adapted)
            meta["A*"] = adapted.reshape(len(turns), -1)
        if "mean" in names:
            meta["mean"] = np.array([self.describe(turn).mean(axis=0) for turn in turns])
        return {name: meta[name] for name in names}

    def decide(self, meta: dict[str, np.ndarray]) -> np.ndarray:
        """The second layer's probabilities, from meta-features that include its own."""
        return self.second_.predict_proba(self._chosen(meta))

    def predict_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        return self.decide(self.meta_features(turns, self.features.split(", ")))

    def _chosen(self, meta: dict[str, np.ndarray]) -> np.ndarray:
        return np.hstack([meta[name] for name in self.features.split(", ")])
