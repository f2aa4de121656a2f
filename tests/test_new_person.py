"""The defaults, for a person who is new and whichever of their clips there are."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from replicas import write_folder

import lexcomp
from lexcomp import LexcompError, scores
from lexcomp.classifiers import METHODS
from lexcomp.evaluation import speaker_folds
from lexcomp.methods import recommended
from lexcomp.recording import NO_PHONES
from lexcomp.segments import moving_span

NEW = ["S01", "S02", "S03"]


def changed(corpus, change):
    return replace(corpus, recordings={r.turn: change(r) for r in corpus.usable})


def without_phones(corpus):
    return changed(corpus, lambda r: replace(r, phones=NO_PHONES))


@pytest.fixture(scope="module")
def clear():
    return lexcomp.load_corpus("simulated", emotion_strength=3, folds=2)


@pytest.fixture(scope="module")
def trained(clear):
    known = clear.subset(speakers=set(clear.turns.speaker) - set(NEW))
    settings = [(m, norm) for m in ("baseline", "recommended") for norm in ("auto", False, True)]
    return {(m, n): lexcomp.make_classifier(m, speaker_norm=n).fit(known) for m, n in settings}


def accuracy(classifier, corpora, **more):
    right = [classifier.predict(corpus, **more) == corpus.turns.label for corpus in corpora]
    return 100 * pd.concat(right).mean()


def by_label(corpus, speakers=NEW):
    turns = corpus.subset(speakers=speakers).turns
    return [corpus.subset(turns=names) for _, names in turns.groupby("label").turn]


@pytest.mark.parametrize("method", ["baseline", "recommended"])
def test_auto_is_safe_for_clips_of_one_emotion(clear, trained, method):
    auto, off, on = (accuracy(trained[method, n], by_label(clear)) for n in ("auto", False, True))
    assert auto >= off - 2 and auto > on + 20


@pytest.mark.parametrize(
    ("method", "name"), [("recommended", "simulated"), ("baseline", "simulated-au")]
)
def test_auto_is_safe_where_emotion_is_faint(method, name):
    corpus, gaps = lexcomp.load_corpus(name, folds=3), []
    for speakers in speaker_folds(corpus):
        known = corpus.subset(speakers=set(corpus.turns.speaker) - set(speakers))
        auto, off = (lexcomp.make_classifier(method, speaker_norm=n) for n in ("auto", False))
        sets = by_label(corpus, speakers)
        gaps.append(accuracy(auto.fit(known), sets) - accuracy(off.fit(known), sets))
    assert np.mean(gaps) >= -2


def test_auto_z_scores_a_person_with_the_usual_mix(clear, trained):
    new = clear.subset(speakers=NEW)
    auto, off, on = (trained["baseline", n].predict_proba(new) for n in ("auto", False, True))
    assert np.array_equal(auto, on) and not np.allclose(auto, off)


@pytest.mark.parametrize("method", ["baseline", "recommended"])
def test_a_single_clip_is_answered_as_without_normalisation(clear, trained, method):
    one = clear.subset(turns=["S01_000"])
    assert np.array_equal(*(trained[method, n].predict_proba(one) for n in ("auto", False)))
    with pytest.raises(LexcompError, match="1 clip"):
        trained[method, True].predict(one)


def test_with_false_a_turn_is_judged_alone(clear, trained):
    off, new = trained["recommended", False], clear.subset(speakers=["S01"])
    first = off.predict_proba(clear.subset(turns=[new.turns.turn[0]]))
    np.testing.assert_allclose(off.predict_proba(new)[:1], first, atol=1e-9)


def test_recommended_does_not_use_phones_even_to_trim(clear, trained):
    new, classifier = clear.subset(speakers=NEW), trained["recommended", "auto"]
    assert np.array_equal(*map(classifier.predict_proba, (new, without_phones(new))))


def test_a_small_corpus_gets_a_stiffer_ridge_and_gains_by_it(monkeypatch):
    corpus = lexcomp.load_corpus("simulated", folds=2, speaker_norm=False)
    chosen = scores.accuracy(lexcomp.evaluate(corpus, "recommended"))
    monkeypatch.setattr(recommended, "STIFFER", ())
    assert chosen > scores.accuracy(lexcomp.evaluate(corpus, "recommended")) + 2


def test_long_still_ends_are_trimmed_by_movement():
    times = np.arange(300) / 30
    noise = np.random.default_rng(0).normal(0, 0.02, (300, 2))
    frames = np.sin(25 * times[:, None]) * ((times > 3) & (times < 5))[:, None] + noise
    kept = times[moving_span(times, frames, 0.2, 0.2)]
    assert 2.5 < kept[0] < 3 and 5 < kept[-1] < 5.5


def test_a_clip_without_phones_loses_its_still_ends(clear):
    def padded(r):
        times, rest = np.arange(len(r.times) + 600) / 120, np.tile(r.values[-1], (600, 1))
        return replace(r, times=times, values=np.vstack([r.values, rest]), phones=NO_PHONES)

    corpus = changed(clear.subset(speakers=["S01"]), padded)
    speech, whole = (lexcomp.prepare(corpus.with_params(span=s))[0] for s in ("speech", "clip"))
    assert np.ptp(speech.times) < np.ptp(whole.times) - 4


@pytest.mark.parametrize("method", ["baseline", "recommended"])
def test_enrolment_corrects_a_strange_face(clear, trained, method):
    own = clear.subset(speakers=["S01"])
    means = pd.DataFrame([r.values.mean(axis=0) for r in own.usable]).groupby(own.turns.label)
    grin = (means.mean().loc["happy"] - means.mean().loc["sad"]).to_numpy(np.float32)
    own = changed(own, lambda r: replace(r, values=r.values + grin))
    neutral, sad = (own.turns.query("label == @label").turn for label in ("neutral", "sad"))
    new, classifier = [own.subset(turns=sad)], trained[method, "auto"]
    known = own.subset(turns=neutral[:3])
    assert accuracy(classifier, new, enrolled=known) > accuracy(classifier, new) + 30


def test_enrolment_that_cannot_act_is_refused(clear, trained):
    new, other = (clear.subset(speakers=[name]) for name in NEW[:2])
    for key, known, message in [
        ("auto", other, "No enrolled turn"),
        ("auto", new.with_labels({"S01_000": ""}), "has the label ''"),
        (True, new, "Train with auto"),
    ]:
        with pytest.raises(LexcompError, match=message):
            trained["recommended", key].predict(new, enrolled=known)


@pytest.mark.parametrize("method", ["baseline", "recommended"])
@pytest.mark.parametrize("whole", [True, False])
def test_evidence_ends_at_the_prediction(clear, trained, method, whole):
    own, classifier = clear.subset(speakers=NEW[:2]), trained[method, "auto"]
    new = own if whole else own.subset(turns=own.turns.turn[3:6])
    known = None if whole else own.subset(turns=own.turns.turn[:3])
    evidence = classifier.evidence(new, new.turns.turn[1], known)
    np.testing.assert_allclose(evidence.iloc[-1], classifier.predict_proba(new, known)[1], 1e-5)
    assert list(evidence) == list(classifier.classes_) and len(evidence.drop_duplicates()) > 5


def test_tracks_in_another_unit_are_refused(clear, trained):
    doubled = changed(clear.subset(speakers=NEW), lambda r: replace(r, values=2 * r.values))
    with pytest.raises(LexcompError, match="another unit"):
        trained["baseline", False].predict(doubled)
    assert accuracy(trained["baseline", True], [doubled]) > 80


@pytest.mark.parametrize("method", ["baseline", "recommended"])
def test_patients_and_controls_are_scored_rightly(tmp_path, method):
    names = [f"person{number}" for number in range(8)]
    corpus = lexcomp.load_corpus(write_folder(tmp_path, names, per_speaker=10, seconds=2))
    turns = corpus.turns
    wanted = np.where(turns.speaker.isin(names[:4]), "happy", "neutral")
    study = corpus.subset(turns=turns.turn[turns.label == wanted])
    auto, on = (lexcomp.evaluate(study, method, speaker_norm=n) for n in ("auto", True))
    assert scores.accuracy(auto) == 100 and scores.accuracy(on) < 70


@pytest.mark.parametrize("name", ["simulated", "simulated-au"])
def test_the_shipped_corpora_keep_the_papers_protocol(name):
    assert lexcomp.load_corpus(name).z_scored


@pytest.mark.parametrize("name", METHODS)
def test_training_without_phones(clear, name):
    bare = without_phones(clear.subset(speakers=["S01", "S02", "S03", "S04"]))
    classifier = lexcomp.make_classifier(name, speaker_norm=True)
    if METHODS[name].needs_phones:
        with pytest.raises(LexcompError, match="learns from phones"):
            classifier.fit(bare)
    else:
        assert accuracy(classifier.fit(bare), [bare]) > 80
        assert "words were not compensated" in classifier.caveats_[0]


def test_evaluate_says_what_was_not_compensated(folder, run):
    for file in (folder / "phones").iterdir():
        file.unlink()
    code, output = run("evaluate", folder)
    assert code == 0 and "words were not compensated" in output and "model-level" not in output


def test_two_speakers_are_scored_by_the_methods_that_can(tmp_path, run):
    code, output = run("evaluate", write_folder(tmp_path / "two", ["a", "b"]))
    assert code == 0 and "model-level" in output and "bilinear" not in output
