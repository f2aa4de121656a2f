"""The arms of chapter 10: the papers' claims on any corpus, and the controls that they lack.

An arm is a method under a named variant of the protocol. The variant "" is the usual one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from sklearn.preprocessing import StandardScaler

from lexcomp import controls
from lexcomp.corpus.corpus import Corpus
from lexcomp.errors import LexcompError
from lexcomp.evaluation import cross_validate
from lexcomp.methods.base import require_visemes
from lexcomp.methods.search import nested_search
from lexcomp.methods.two_layer import partition
from lexcomp.methods.whitening import Whitening
from lexcomp.params import LOADING
from lexcomp.segments import random_bounds
from lexcomp.studies.jobs import DRAWS, Job, Outputs, Rows, joined
from lexcomp.studies.layers import Fold, Turns, of_speakers, splits
from lexcomp.studies.measures import mean_mouths, variance_shares, viseme_guesses
from lexcomp.turns import Turn, prepare

PARAMETERS = (*LOADING, "seed", "region", "span", "folds", "speaker_norm", "n_components", "sigma")
PROTOCOL = "papers' protocol"  # leave one speaker out, and search for J and sigma
# The papers' search chose J from 2 to 4 and sigma from 0.5 to 2. These are the far corners.
SETTINGS = {f"J={J}, sigma={sigma}": (J, sigma) for J, sigma in [(2, 0.5), (4, 2.0), (4, 0.5)]}
SOFT = (4, 4.0)  # the J and sigma that served the blind EM best in a trial on the simulator's map
A_SIZES = {"1": 1, "2": 2, "4": 4, "all": None}  # how many of its speakers partition A keeps
# The chance of keeping a turn, for one half of a speaker's classes and for the other.
MIXES = {"even": (0.5, 0.5), "lopsided": (0.85, 0.15)}
_PROTOCOL_PARTS = 12  # the jobs among which the papers' folds are shared


def _one_layer(corpus: Corpus, seed: int, method: str) -> Outputs:
    """One set of models gives the turns under each fusion rule, and the single segments."""
    run = cross_validate(corpus, method)
    return {
        (method, ""): run.predict(),
        (method, "majority"): run.using(fusion="majority").predict(),
        (method, "product"): run.using(fusion="product").predict(),
        (method, "segments"): run.predict_segments(),
    }


def _one_layer_under(corpus: Corpus, seed: int, method: str, variant: str) -> Outputs:
    run = cross_validate(_CONDITIONS[variant](corpus), method)
    return {(method, variant): run.predict()}


def _arbitrary_signs(corpus: Corpus, seed: int) -> Outputs:
    method = Whitening(form="literal", neutral=corpus.manifest.neutral, signs="solver")
    return {("whitening", "literal, arbitrary signs"): cross_validate(corpus, method).predict()}


def _false_visemes(corpus: Corpus, seed: int, variant: str) -> Outputs:
    turns = prepare(corpus)
    if variant == "shuffled":
        changed = controls.shuffled_visemes(turns, seed)
    else:
        changed = controls.time_bins(turns)
    turns = [new if old.aligned else old for old, new in zip(turns, changed)]
    return {("model-level", variant): cross_validate(corpus, "model-level", turns).predict()}


def _unnormalised(corpus: Corpus) -> Corpus:
    raw = corpus.with_params(speaker_norm=False)
    if np.array_equal(prepare(raw)[0].frames, prepare(corpus)[0].frames):
        raise LexcompError("The speakers are not normalised in the first place.")
    return raw


def _upper_face(corpus: Corpus) -> Corpus:
    if "upper" not in corpus.manifest.regions:
        raise LexcompError("The corpus's manifest does not say which channels are the upper face.")
    return corpus.with_params(region="upper")


_CONDITIONS: dict[str, Callable[[Corpus], Corpus]] = {
    PROTOCOL: lambda corpus: corpus.with_params(folds="speaker"),
    "literal": lambda corpus: corpus.with_params(whitening="literal"),
    "upper": _upper_face,
    "no speaker norm": _unnormalised,
}


def _two_layers(corpus: Corpus, seed: int) -> Outputs:
    """The blind method and its rivals, and the controls that can share their first layer."""
    J, sigma = corpus.params.n_components, corpus.params.sigma
    rows: Rows = []
    for train, test in splits(corpus, prepare(corpus)):
        a, b = partition(train, seed)
        fold = Fold(a, b, {"": test, "random": _recut(corpus, test, seed)})
        model = fold.bilinear(J, sigma)
        d, styles = fold.blind(model)
        rows += fold.rivals(d, styles)
        shuffled = fold.bilinear(J, sigma, controls.shuffled_visemes(a, seed))
        features = {
            ("two-layer-smoothed", ""): [fold.likelihoods(smooth=True)],
            ("pooled-mean", "mean"): [fold.mean],
            ("bilinear", "A*"): [styles],
            ("bilinear", "true visemes"): [fold.told(model)],
            ("bilinear", "shuffled"): [fold.l_bas, *fold.blind(shuffled)],
        }
        for name, setting in (SETTINGS | {"soft": SOFT}).items():
            features["bilinear", name] = [fold.l_bas, *fold.blind(fold.bilinear(*setting))]
        rows += [(arm, fold.decide(*blocks)[""]) for arm, blocks in features.items()]
    return joined(rows)


def _recut(corpus: Corpus, turns: Turns, seed: int) -> list[Turn]:
    """The turns with random boundaries."""
    spans = [corpus.span(corpus.recordings[turn.name]) for turn in turns]
    return [turn.cut(random_bounds(*span, turn.rng(seed))) for turn, span in zip(turns, spans)]


def _rivals(fold: Fold, J: int, sigma: float) -> Rows:
    return fold.rivals(*fold.blind(fold.bilinear(J, sigma)))


def _two_layers_unnormalised(corpus: Corpus, seed: int) -> Outputs:
    rows: Rows = []
    for train, test in splits(corpus, prepare(_unnormalised(corpus))):
        fold = Fold(*partition(train, seed), {"no speaker norm": test})
        rows += _rivals(fold, corpus.params.n_components, corpus.params.sigma)
    return joined(rows)


def _without_speech(corpus: Corpus, seed: int) -> Outputs:
    """Train on speech, and test on the silence before and after it."""
    clips = [clip for clip in prepare(corpus.with_params(span="clip")) if clip.aligned]
    ends = controls.silent_ends(clips, seed)
    if len(ends) < len(clips) / 2:
        raise LexcompError("Most turns have no silence before or after their speech.")
    rows: Rows = []
    for train, test in splits(corpus, prepare(corpus)):
        if silent := of_speakers(ends, {turn.speaker for turn in test}):
            fold = Fold(*partition(train, seed), {"silent ends": silent})
            rows += _rivals(fold, corpus.params.n_components, corpus.params.sigma)
    return joined(rows)


def _papers_protocol(corpus: Corpus, seed: int, part: int) -> Outputs:
    """Leave one speaker out. Each fold searches once, and its J and sigma serve all draws."""
    folds = list(splits(corpus.with_params(folds="speaker"), prepare(corpus)))
    if len(folds) < 4:  # one to test, one for partition A, and two to search over
        raise LexcompError("The papers' search for J and sigma needs four speakers or more.")
    rows: Rows = []
    for train, test in folds[part::_PROTOCOL_PARTS]:
        first = Fold(*partition(train, seed), {})
        grid = nested_search(first.bilinear(1, 1.0), first.segments, first.l_bas, first.b)
        J, sigma = max(grid, key=grid.__getitem__)
        for draw in range(DRAWS):
            tests = {PROTOCOL: test, f"{PROTOCOL}, random": _recut(corpus, test, seed + draw)}
            fold = Fold(*partition(train, seed + draw), tests)
            rows += [((*arm, draw), predictions) for arm, predictions in _rivals(fold, J, sigma)]
    return joined(rows)


def remixed(turns: Turns, chances: Sequence[float], seed: int) -> list[Turn]:
    """Keep some of each speaker's turns, and normalise the speaker by those alone.

    Parameters
    ----------
    turns : sequence of Turn
    chances : sequence of float
        Chances of keeping a turn. They are dealt out to the classes, anew for each speaker.
    seed : int

    Returns
    -------
    list of Turn
    """
    rng = np.random.default_rng(seed)
    classes = sorted({turn.label for turn in turns if turn.label})
    result = []
    for speaker in sorted({turn.speaker for turn in turns}):
        chance = dict(zip(rng.permutation(classes), np.resize(chances, len(classes))))
        kept = [t for t in of_speakers(turns, [speaker]) if rng.random() < chance[t.label]]
        if kept:
            scaler = StandardScaler().fit(np.vstack([turn.frames for turn in kept]))
            mean, scale = np.array([scaler.mean_, scaler.scale_], np.float32)
            result += [replace(turn, frames=(turn.frames - mean) / scale) for turn in kept]
    return result


def _weak_first_layer(corpus: Corpus, seed: int, mix: str) -> Outputs:
    """Train the first layer on fewer of partition A's speakers. Partition B stays as it is."""
    rows: Rows = []
    for train, test in splits(corpus, remixed(prepare(corpus), MIXES[mix], seed)):
        a, b = partition(train, seed)
        speakers = np.random.default_rng(seed).permutation(sorted({turn.speaker for turn in a}))
        for size, count in A_SIZES.items():
            fold = Fold(of_speakers(a, set(speakers[:count])), b, {f"{mix}, A of {size}": test})
            rows += _rivals(fold, corpus.params.n_components, corpus.params.sigma)
    return joined(rows)


def _variance(corpus: Corpus, seed: int, region: str) -> Outputs:
    require_visemes(prepare(corpus), "The measure of what speech moves")
    chosen = _upper_face(corpus) if region == "upper" else corpus.with_params(region=region)
    shares = variance_shares(chosen.with_params(speaker_norm=True))
    return {"variance": shares.assign(region=region)}


def _visemes(corpus: Corpus, seed: int) -> Outputs:
    return {"visemes": viseme_guesses(corpus)}


def _mouths(corpus: Corpus, seed: int) -> Outputs:
    """Only RAVDESS's mouths are drawn in the book."""
    return {"mouths": mean_mouths(corpus)} if corpus.manifest.reader == "ravdess" else {}


def _jobs() -> Iterator[Job]:
    for part in range(_PROTOCOL_PARTS):
        yield Job(f"two layers, {PROTOCOL}", _papers_protocol, (part,))
    yield Job("two layers and controls", _two_layers, draws=DRAWS)
    yield Job("two layers, no speaker norm", _two_layers_unnormalised, draws=DRAWS)
    yield Job("two layers, without speech", _without_speech, draws=DRAWS)
    for mix in MIXES:
        yield Job(f"a weak first layer, {mix} mixes", _weak_first_layer, (mix,), DRAWS)
    yield Job("smoothing", _one_layer, ("smoothing",))
    for method in ("baseline", "whitening", "model-level"):
        yield Job(method, _one_layer, (method,))
        for variant in _CONDITIONS:
            if method == "whitening" or variant != "literal":
                yield Job(f"{method}, {variant}", _one_layer_under, (method, variant))
    yield Job("whitening, literal, arbitrary signs", _arbitrary_signs)
    yield Job("model-level, time bins", _false_visemes, ("time bins",))
    yield Job("model-level, shuffled", _false_visemes, ("shuffled",), DRAWS)
    for region in ("mouth", "upper"):
        yield Job(f"shares of variance, {region}", _variance, (region,))
    yield Job("the EM's visemes", _visemes)
    yield Job("mean mouths", _mouths)


JOBS = list(_jobs())
