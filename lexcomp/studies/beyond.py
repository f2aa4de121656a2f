"""The experiments of chapter 11: our own method under three tests, and the papers' future work."""

from typing import Any

import pandas as pd

from lexcomp import controls
from lexcomp.classifiers import make_classifier
from lexcomp.corpus.corpus import Corpus
from lexcomp.corpus.manifest import find_manifest
from lexcomp.evaluation import cross_predict, cross_validate, prediction_rows
from lexcomp.methods.model_level import ModelLevel
from lexcomp.methods.views import VIEWS
from lexcomp.studies import scripts, strangers
from lexcomp.studies.jobs import DRAWS, Job, Outputs
from lexcomp.turns import prepare

PARAMETERS = ("seed",)
OURS = ["recommended", "uncompensated"]
EXPLORED_FOLDS = 2
FACE = "face: "  # starts the variants that see the whole face and the whole clip
ON_FOUR: dict[str, Any] = {"corpora": ["ravdess4"], "params": {"folds": "published"}}
ON_FACE: dict[str, Any] = {
    "corpora": ["ravdess"],
    "params": {"folds": "published", "region": "face", "span": "clip"},
}
WITHOUT_VIEW = {f"no {v}": {"views": [other for other in VIEWS if other != v]} for v in VIEWS}
WITHOUT_STEP: dict[str, dict[str, Any]] = {
    "never the usual mix": {"adapt": "any mix"},
    "always the usual mix": {"adapt": "usual mix"},
    "no habits": {"habit": 0},
}
ABLATED_MIXES = ("one clip", "five of one emotion", "all")
RELEVANCE, ERROR_RATE, JITTER = 100, 0.25, 0.08  # segments; a share of the visemes; seconds


def unexplored() -> list[str]:
    """List the actors on whom no candidate design of `recommended` was scored.

    Returns
    -------
    list of str
    """
    return sorted(sum(find_manifest("ravdess").published_folds[EXPLORED_FOLDS:], []))


def _usual_protocol(corpus: Corpus, seed: int, methods: list[str]) -> Outputs:
    """Cross-validation as in chapter 10, where every method gets the same z-scored turns."""
    corpus = corpus.with_params(seed=seed)
    by_position = controls.time_bins(prepare(corpus))
    outputs = {(method, ""): cross_predict(corpus, method) for method in methods}
    return outputs | {("recommended", "position"): cross_predict(corpus, OURS[0], by_position)}


def _one_turn(corpus: Corpus, seed: int) -> Outputs:
    """The evidence in the first angry turn of the first test actor, given as a single clip."""
    training, tests = next(strangers.new_people(corpus, seed, ["all"]))
    name = tests["all"].turns.query("label == 'angry'").turn.iloc[0]
    classifier = make_classifier("recommended", seed=seed).fit(training)
    evidence = classifier.evidence(corpus.subset(turns=[name]), name)
    return {"turn": evidence.reset_index().assign(turn=name)}


def _future_work(corpus: Corpus, seed: int) -> Outputs:
    """One experiment for each idea with which the papers end."""
    turns = prepare(corpus)
    outputs: Outputs = {}
    tests = {
        "errors": controls.phone_errors(turns, ERROR_RATE, seed),
        "jitter": controls.jittered(turns, JITTER, seed),
        "motion": controls.motion_boundaries(turns),
        "random": prepare(corpus.with_params(boundaries="random", seed=seed)),
    }
    upper = cross_validate(corpus.with_params(region="upper"), "baseline")
    fifth = [turn for turn in turns if turn.rng(seed).random() < 0.2]
    for method in ("baseline", "model-level"):
        run = cross_validate(corpus, method)
        outputs |= {(method, variant): run.predict(test) for variant, test in tests.items()}
        outputs[method, "a fifth"] = cross_predict(corpus, method, fifth, turns)
        outputs[method, "with upper"] = pd.concat(
            prediction_rows(a, low.classes_, (low.predict_proba(a) + top.predict_proba(b)) / 2)
            for (low, a), (top, b) in zip(run.held_out(), upper.held_out())
        )
    adapted = cross_predict(corpus, ModelLevel(relevance=RELEVANCE), fifth, turns)
    return outputs | {("model-level", "a fifth, adapted"): adapted}


JOBS = [
    Job("the usual protocol", _usual_protocol, ([*OURS, "baseline", "model-level"],)),
    Job("the simulator", _usual_protocol, ([*OURS, "baseline"],), corpora=["simulated"]),
    Job("one turn", _one_turn, **ON_FOUR),
    Job("future work", _future_work, draws=DRAWS, **ON_FOUR),
    Job("another corpus", strangers.another_corpus, corpora=["ravdess"]),
    Job("a new face", strangers.our_method, ("recommended", FACE), **ON_FACE),
    *(Job("a new person", strangers.our_method, (method, ""), **ON_FOUR) for method in OURS),
    *(Job("the papers, a new person", strangers.papers_methods, (k,), **ON_FOUR) for k in range(5)),
    *(
        Job("ablation", strangers.ablation, (f"{name}: ", settings, ABLATED_MIXES), **ON_FOUR)
        for name, settings in (WITHOUT_VIEW | WITHOUT_STEP).items()
    ),
    *(
        Job("ablation", strangers.ablation, (f"{name}: {FACE}", settings, ["one clip"]), **ON_FACE)
        for name, settings in WITHOUT_VIEW.items()
    ),
    *(Job("a script", scripts.every_method, case, DRAWS, **ON_FOUR) for case in scripts.CASES),
    *(Job("a script's control", scripts.control, (n,), DRAWS, **ON_FOUR) for n in scripts.CONTROLS),
]
