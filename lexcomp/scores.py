"""Scores in percent, pooled over all test turns, and the uncertainty of their differences."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from lexcomp.errors import LexcompError

COMPARED_WITH = {
    **dict.fromkeys(["whitening", "model-level", "smoothing"], "baseline"),
    **dict.fromkeys(["bilinear", "pooled-mean", "two-layer-smoothed"], "two-layer"),
    "recommended": "uncompensated",
}


class Effect(NamedTuple):
    """A difference in points, with its 95% interval over speakers."""

    gain: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.gain:+z.1f} ({self.low:+z.1f} to {self.high:+z.1f})"

    @property
    def reading(self) -> str:
        """What the interval allows us to say."""
        if self.low > 0 or self.high < 0:
            return "a clear gain" if self.low > 0 else "a clear loss"
        return "no clear difference"


def confusion(predictions: pd.DataFrame) -> pd.DataFrame:
    """Counts of turns, with the true class down and the predicted class across."""
    classes = sorted({*predictions.label, *predictions.predicted})
    counts = predictions.value_counts(["label", "predicted"]).unstack(fill_value=0)
    return counts.reindex(index=classes, columns=classes, fill_value=0)


def scores(matrix: pd.DataFrame | np.ndarray) -> dict[str, float]:
    """Accuracy, mean precision, mean recall, and their harmonic mean F (journal Eq. 13)."""
    counts = np.asarray(matrix)
    right, shown = np.diag(counts), counts.sum(axis=1) > 0
    precision = (right / np.maximum(counts.sum(axis=0), 1))[shown].mean()
    recall = (right[shown] / counts.sum(axis=1)[shown]).mean()
    f_score = 2 * precision * recall / (precision + recall) if right.any() else 0.0
    values = [right.sum() / counts.sum(), precision, recall, f_score]
    return {
        n: 100 * float(v) for n, v in zip(["accuracy", "precision", "recall", "f_score"], values)
    }


def accuracy(predictions: pd.DataFrame) -> float:
    return 100 * float((predictions.label == predictions.predicted).mean())


def proportion_test(reference: float, other: float, n: int) -> float:
    """The papers' one-sided, pooled p-value for `other` above `reference`, both in percent."""
    pooled = (reference + other) / 2
    error = np.sqrt(2 * pooled * (100 - pooled) / n)
    return float(stats.norm.sf((other - reference) / error)) if error else 0.5


def tally(predictions: pd.DataFrame) -> pd.DataFrame:
    """For each speaker, the number of turns that are `right`, and the `total`."""
    right = (predictions.label == predictions.predicted).groupby(predictions.speaker)
    return pd.DataFrame({"right": right.sum(), "total": right.size()})


def paired_gain(ours: pd.DataFrame, theirs: pd.DataFrame, seed: int = 0) -> Effect:
    """The gain of one `tally` over another, with a paired bootstrap over speakers."""

    def points(extra: np.ndarray, total: np.ndarray, axis: int = -1) -> np.ndarray:
        return 100 * extra.sum(axis=axis) / total.sum(axis=axis)

    if not ours.total.equals(theirs.total):
        raise LexcompError("A paired comparison needs predictions for the same turns.")
    data = ((ours.right - theirs.right).to_numpy(), ours.total.to_numpy())
    if len(ours) < 2:
        return Effect(float(points(*data)), np.nan, np.nan)
    result = stats.bootstrap(data, points, paired=True, method="percentile", rng=seed)
    return Effect(float(points(*data)), *map(float, result.confidence_interval))


def gain(predictions: pd.DataFrame, reference: pd.DataFrame, seed: int = 0) -> Effect:
    """The gain in accuracy of `predictions` over `reference`."""
    return paired_gain(tally(predictions), tally(reference), seed)


def score_table(
    predictions: pd.DataFrame | Mapping[str, pd.DataFrame],
    reference: str | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """One row per method: its scores, and its gain in accuracy with an interval and a p-value.

    Each is compared with `reference`; by default with its usual partner if that was run, and
    otherwise with the first method.
    """
    if isinstance(predictions, pd.DataFrame):
        predictions = dict(iter(predictions.groupby("method", sort=False)))
    rows = {}
    for name, table in predictions.items():
        row: dict[str, object] = {**scores(confusion(table)), "turns": len(table)}
        partner = reference or COMPARED_WITH.get(name, "")
        if partner not in predictions:
            is_partner = any(COMPARED_WITH.get(other) == name for other in predictions)
            partner = name if is_partner else next(iter(predictions))
        if partner != name:
            base = predictions[partner]
            row |= {"compared_with": partner, **gain(table, base, seed)._asdict()}
            row["p_value"] = proportion_test(accuracy(base), accuracy(table), len(table))
        rows[name] = row
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("method")
    columns = [*table.columns[:5], "compared_with", *Effect._fields, "p_value"]
    return table.reindex(index=list(rows), columns=columns)
