"""The nested search for J and sigma, over the speakers of partition B (journal Sec. 5.1.1)."""

import copy
from collections.abc import Sequence
from itertools import product

import numpy as np
from joblib import Parallel, delayed
from sklearn import config_context
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from lexcomp.errors import LexcompError
from lexcomp.methods.base import segment_turns
from lexcomp.methods.bilinear import AsymmetricBilinear, make_batches
from lexcomp.methods.svm import SegmentSVM, unit_range
from lexcomp.turns import Turn

COMPONENTS, SIGMAS = range(1, 11), (2.0, 1.0, 0.5, 0.25, 0.125)
INNER_FOLDS = 5  # the paper's partition B has five speakers
MAX_TURNS = 2000  # the kernel is quadratic in turns, so a larger partition is thinned evenly


def nested_search(
    model: AsymmetricBilinear, X: np.ndarray, l_bas: np.ndarray, turns: Sequence[Turn]
) -> dict[tuple[int, float], float]:
    """The second layer's accuracy on held-out speakers, for each (J, sigma), simplest first."""
    kept = np.unique(np.linspace(0, len(turns) - 1, MAX_TURNS).round().astype(int))
    rows = np.isin(owner := segment_turns(turns), kept)
    batches = list(make_batches(X[rows], owner[rows]))  # the same Gram matrices serve every point
    y = np.unique([turns[i].label for i in kept], return_inverse=True)[1]
    speakers = [turns[i].speaker for i in kept]
    if len(set(speakers)) < 2:
        raise LexcompError("Parameter search needs three training speakers. Set search=false.")
    folds = GroupKFold(min(INNER_FOLDS, len(set(speakers)))).split(y, groups=speakers)
    splits = [(train, test) for train, test in folds if len(set(y[train])) > 1]

    ranks = [J for J in COMPONENTS if len(model.contents_) >= J]
    models = {J: copy.copy(model).set_params(n_components=J).factorise() for J in ranks}

    @config_context(assume_finite=True, skip_parameter_validation=True)
    def accuracy(J: int, sigma: float) -> float:
        trial = copy.copy(models[J]).set_params(sigma=sigma)
        adapted = trial.adapt_batches(batches)
        meta = [l_bas[kept], trial.distances(adapted), adapted.reshape(len(kept), -1)]
        Z = np.hstack(meta, dtype=np.float32)
        centre, width = unit_range(Z)
        Z -= centre
        Z /= width
        kernel = Z @ Z.T  # one kernel serves all inner folds, however many features there are
        svm, right = SVC(C=SegmentSVM().C, kernel="precomputed", tol=0.1), 0
        for train, test in splits:
            columns = kernel[:, train]
            right += (svm.fit(columns[train], y[train]).predict(columns[test]) == y[test]).sum()
        return 100 * right / len(y)

    grid = list(product(ranks, SIGMAS))
    return dict(zip(grid, Parallel(prefer="threads")(delayed(accuracy)(*point) for point in grid)))
