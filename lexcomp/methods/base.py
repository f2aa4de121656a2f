"""What every turn classifier offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

import numpy as np

from lexcomp.turns import Turn


class Method(ABC):
    """A classifier of turns."""

    classes_: np.ndarray
    # Threads share one copy of the corpus, but pay only if `fit` spends its time on large arrays.
    workers = "processes"

    def describe(self, turn: Turn) -> np.ndarray:
        """What the method reads from a turn before it learns anything."""
        return turn.frames

    @abstractmethod
    def fit(self, turns: Sequence[Turn]) -> Self:
        """Learn from labelled, aligned turns, and set the sorted `classes_`."""

    @abstractmethod
    def predict_proba(self, turns: Sequence[Turn]) -> np.ndarray:
        """Class probabilities, (turns, classes)."""

    def predict(self, turns: Sequence[Turn]) -> np.ndarray:
        return self.classes_[self.predict_proba(turns).argmax(axis=1)]


def segment_labels(turns: Sequence[Turn]) -> np.ndarray:
    """Each segment takes the label of its turn."""
    return np.array([turn.label for turn in turns])[segment_turns(turns)]


def segment_turns(turns: Sequence[Turn]) -> np.ndarray:
    """The position in `turns` of each segment's turn."""
    return np.repeat(np.arange(len(turns)), [len(turn.bounds) for turn in turns])


def segment_visemes(turns: Sequence[Turn]) -> np.ndarray:
    return np.concatenate([turn.visemes for turn in turns])


def split_by_turn(rows: np.ndarray, turns: Sequence[Turn]) -> list[np.ndarray]:
    """Rows that stand for segments, as one block per turn."""
    return np.split(rows, np.cumsum([len(turn.bounds) for turn in turns])[:-1])
