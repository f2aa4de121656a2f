"""The studies' machinery and verdicts, and the recorded results of chapters 10 and 11."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from replicas import write_folder

import lexcomp
from lexcomp import LexcompError
from lexcomp.classifiers import PAPERS
from lexcomp.params import parse
from lexcomp.paths import BOOK
from lexcomp.studies import claims, jobs, records, replication, scripts, strangers
from lexcomp.studies.jobs import ARM, Job

# A study, one of its corpora, and the name of a job that is quick to run again.
SAMPLE = [
    ("replication", "ravdess4", "whitening"),
    ("replication", "ravdess4", "model-level, time bins"),
    ("replication", "ravdess4", "two layers and controls"),
    ("replication", "ravdess", "two layers, without speech"),
    ("beyond", "ravdess4", "ablation"),
    ("beyond", "ravdess4", "a script"),
    ("simulation", "simulated", "a point of the map"),
]


@pytest.mark.parametrize("study", records.STUDIES)
def test_records_cover_every_job_and_todays_data(study):
    stored = records.load(study)
    assert stored.provenance["jobs"] == sorted({job.name for job in records.STUDIES[study].JOBS})
    assert stored.tables["skipped"].empty and stored.provenance["parameters"] == {}
    assert stored.provenance["data"] == records.data_hashes()


@pytest.mark.real
@pytest.mark.parametrize(("study", "corpus", "name"), SAMPLE)
def test_records_are_not_stale(study, corpus, name):
    named = [job for job in records.STUDIES[study].JOBS if job.name == name]
    job = [job for job in named if corpus in (job.corpora or [corpus])][-1]
    corpora = {} if job.corpora else {corpus: {"corpus": corpus, "folds": "published"}}
    fresh = jobs.run_jobs([replace(job, draws=1)], corpora, 0, 1, "")["draws"]
    both = fresh.merge(records.load(study).tables["draws"], on=[*ARM, "draw"])
    assert len(both) == len(fresh) > 0
    # Another processor's rounding can flip a turn that lies on a boundary.
    assert (both.accuracy_x - both.accuracy_y).abs().max() <= 0.51, "stale: run `lexcomp record`"


@pytest.fixture
def computed(monkeypatch):
    """Stand in for a fresh run, and list the parameters of each."""
    calls = []
    monkeypatch.setattr(records, "compute", lambda study, params: calls.append(params.given))
    return calls


@pytest.mark.parametrize(
    "given",
    [{}, {"seed": 0, "n_jobs": 2, "region": "mouth"}, {"corpus": "ravdess4", "folds": "published"}],
)
def test_the_records_serve_their_own_parameters(given, computed):
    assert records.results("replication", parse(given)).recorded and not computed


@pytest.mark.parametrize(
    ("study", "given"),
    [
        ("replication", {"corpus": "simulated"}),
        ("replication", {"corpus": "ravdess4", "region": "upper"}),
        ("replication", {"folds": "speaker"}),
        ("replication", {"recompute": True}),
        ("beyond", {"seed": 1}),
    ],
)
def test_other_parameters_compute_afresh(study, given, computed):
    records.results(study, parse(given))
    assert computed == [given]


@pytest.mark.parametrize(
    ("study", "name", "value"),
    [("beyond", "corpus", "iemocap"), ("beyond", "region", "upper"), ("replication", "C", 1.0)],
)
def test_what_a_study_chooses_is_refused(study, name, value, computed):
    with pytest.raises(LexcompError, match=f"Parameter {name} cannot be {value}"):
        records.results(study, parse({name: value}))


def run_on(folder, *work):
    return jobs.run_jobs(work, {"mine": {"corpus": str(folder)}}, 5, 1, "")


def right_turns(count):
    guesses = ["a"] * count + ["b"] * (10 - count)
    return pd.DataFrame({"speaker": "s1", "label": "a", "predicted": guesses})


def test_draws_are_averaged_and_kept(folder):
    def job(corpus, seed):
        return {("random", ""): right_turns(seed)}

    fixed = Job("fixed", lambda corpus, seed: {("fixed", ""): right_turns(2)})
    results = records.Records("test", run_on(folder, Job("job", job, draws=3), fixed), {})
    assert results.accuracy("mine", "random") == 60
    assert list(results.spread(("mine", "random"), ("mine", "fixed"))) == [30, 40, 50]


def test_an_interrupted_run_resumes_unless_the_corpus_has_changed(folder):
    seeds = []

    def job(corpus, seed):
        seeds.append(seed)
        if seeds == [5, 6]:
            raise KeyboardInterrupt
        return {("method", ""): right_turns(seed)}

    with pytest.raises(KeyboardInterrupt):
        run_on(folder, Job("job", job, draws=3))
    assert len(run_on(folder, Job("job", job, draws=3))["draws"]) == 3 and seeds == [5, 6, 6, 7]
    listing = folder / "turns.csv"
    listing.write_text(listing.read_text().replace("happy", "glad"))
    run_on(folder, Job("job", job))
    assert seeds[4:] == [5]


def test_a_job_that_fails_in_one_draw_gives_no_arm_and_says_why(folder):
    def job(corpus, seed):
        if seed == 6:
            raise LexcompError("Too few speakers.")
        return {("method", ""): right_turns(seed)}

    tables = run_on(folder, Job("job", job, draws=3))
    assert tables["arms"].empty
    assert tables["skipped"].to_numpy().tolist() == [["mine", "job", "Too few speakers."]]


def test_shared_layers_predict_as_the_methods_do(simulated):
    arms = replication._two_layers(simulated, 0)
    expected = {
        ("bilinear", ""): lexcomp.evaluate(simulated, "bilinear"),
        ("bilinear", "random"): lexcomp.evaluate(simulated, "bilinear", boundaries="random"),
        ("pooled-mean", ""): lexcomp.evaluate(simulated, "pooled-mean"),
        ("two-layer-smoothed", ""): lexcomp.evaluate(simulated, "two-layer-smoothed"),
    }
    for arm, predictions in expected.items():
        assert list(arms[arm].predicted) == list(predictions.predicted), arm


def test_lopsided_speakers_are_normalised_by_what_they_keep(simulated):
    turns = replication.remixed(lexcomp.prepare(simulated), (1.0, 0.0), 0)
    kept = pd.DataFrame([(t.speaker, t.label) for t in turns]).drop_duplicates()
    assert set(kept[0].value_counts()) == {2} and kept[1].nunique() == 4
    frames = np.vstack([turn.frames for turn in turns if turn.speaker == "S01"])
    assert np.abs(frames.mean(axis=0)).max() < 1e-3


def test_without_phones_the_study_says_so_and_measures_no_visemes(tmp_path, monkeypatch):
    folder = write_folder(tmp_path / "mine", speakers=("a", "b", "c", "d"), phones=False)
    monkeypatch.setattr(replication, "JOBS", [replace(job, draws=1) for job in replication.JOBS])
    results = records.results("replication", parse({"corpus": str(folder)}))
    assert results.accuracies(["baseline"]) == {"mine": 100} and "variance" not in results.tables
    reasons = results.tables["skipped"].set_index("job").reason
    assert "learns from phones" in reasons["two layers and controls"]


def test_the_study_runs_on_a_folder_and_says_what_cannot_apply(tmp_path, monkeypatch):
    folder = write_folder(tmp_path / "mine", speakers=("a", "b", "c", "d"))
    listing = folder / "turns.csv"
    listing.write_text(listing.read_text().replace("neutral", "bored"))
    monkeypatch.setattr(replication, "DRAWS", 2)
    monkeypatch.setattr(replication, "JOBS", [replace(job, draws=1) for job in replication.JOBS])
    results = records.results("replication", parse({"corpus": str(folder)}))
    assert not results.recorded and results.source.startswith("Measured on mine")
    assert results.accuracies(["bilinear", replication.PROTOCOL]) == {"mine": 100}
    reasons = results.tables["skipped"].set_index("job").reason
    assert "neutral" in reasons["whitening"] and "upper face" in reasons["baseline, upper"]
    verdicts = claims.primary(results).loc["mine"].verdict
    assert verdicts["whitening"] == "not tested" and verdicts["blind"] == "inconclusive"


def made_up(gains):
    """Records of twelve speakers, in which each arm gains this much, give or take 3 points."""
    rows = [
        ("x", *arm, str(speaker), 60 + gain + (3 * (-1) ** speaker if gain else 0), 100)
        for arm, gain in gains.items()
        for speaker in range(12)
    ]
    arms = pd.DataFrame(rows, columns=[*ARM, "speaker", "right", "total"])
    return records.Records("test", {"arms": arms}, {"tasks": {"x": "x"}})


def test_verdicts_follow_the_sign_of_a_clear_gain():
    gains = {"baseline": 0, "two-layer": 0, "whitening": 1, "model-level": 9, "bilinear": -9}
    table = claims.primary(made_up({(method, ""): gain for method, gain in gains.items()}))
    assert list(table.verdict) == ["inconclusive", "holds", "fails", "fails", "not tested"]


def test_a_gain_that_only_just_holds_does_not_survive_the_correction():
    gains = {"baseline": 0, "whitening": 2.5, "model-level": 0.5}
    row = claims.primary(made_up({(m, ""): gain for m, gain in gains.items()})).loc[
        "x", "whitening"
    ]
    assert row.low > 0 and row.p_speakers < 0.05 and row.verdict == "inconclusive"


@pytest.mark.parametrize(("gain", "verdict"), [(-1, "holds"), (1, "inconclusive"), (6, "fails")])
def test_no_better_allows_a_margin(gain, verdict):
    results = made_up({("two-layer", ""): 0, ("two-layer-smoothed", ""): gain})
    assert claims.exploratory(results).verdict["x", "smoothing"] == verdict


def test_record_takes_no_other_corpus(run, tmp_path):
    code, text = run("record", "-p", "corpus", "simulated", "--output", tmp_path)
    assert code and "leave out corpus" in text and not any(tmp_path.iterdir())


def test_saving_round_trips_and_spares_other_files(tmp_path):
    stored = records.load("replication")
    records.save(stored, tmp_path)
    pd.testing.assert_frame_equal(
        records.load("replication", tmp_path).tables["arms"], stored.tables["arms"]
    )
    (tmp_path / "replication.json").write_text("mine")
    with pytest.raises(LexcompError, match="is no record"):
        records.save(stored, tmp_path)


def test_the_readme_quotes_the_records():
    pattern = r"\| `([\w-]+)` \|.*\| ([\d.]+) \| ([\d.]+) \| ([\d.]+) \|"
    rows, stored = re.findall(pattern, (BOOK / "README.md").read_text()), records.load("beyond")
    assert len(rows) == 7
    for method, *quoted in rows:
        variants = ("all", "one clip", "script A, rho 0.8")
        assert quoted == [f"{stored.accuracy('ravdess4', method, v):.1f}" for v in variants]


@pytest.mark.parametrize("method", [*PAPERS, "recommended"])
def test_in_the_records_auto_is_safe_for_every_mix(method):
    def score(variant):
        return stored.accuracy("ravdess4", method, variant)

    stored = records.load("beyond")
    assert all(score(mix) >= score(f"{mix}, false") - 2 for mix in strangers.MIXES)
    assert method == "recommended" or score("all") >= score("all, true") - 3


@pytest.mark.real
def test_a_script_favours_its_words_and_spares_the_test():
    corpus = lexcomp.load_corpus("ravdess4", folds="published")
    train, test = next(scripts.scripted_folds(corpus, 0, "A", 0.8))
    words = pd.Series([t.name.partition(" ")[2] for t in train if t.label == "sad"])
    assert (words == "door").mean() == pytest.approx(0.8 + 0.2 / 4, abs=0.08)
    assert 4 * len(train) + len(test) == 4 * len(corpus.turns)
    assert not {turn.speaker for turn in train} & {turn.speaker for turn in test}
    assert {tuple(t.visemes) for t in test if t.name.endswith("door")} == {("t", "x", "w")}


def test_a_drawn_set_is_a_person_with_no_other_clips(simulated):
    labels = simulated.turns.query("speaker == 'S01'").set_index("turn").label
    sets = strangers.draw_sets(labels, "five of one emotion", np.random.default_rng(0))
    people = strangers.as_people(simulated, sets)
    assert (people.turns.groupby("speaker").label.nunique() == 1).all()
    assert {moments.clips for moments in people.moments.values()} == {5}
