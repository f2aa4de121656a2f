import shutil

import numpy as np
import pytest
from replicas import write_semaine

import lexcomp
from lexcomp import LexcompError, scores
from lexcomp.ratings import mean_rating


@pytest.fixture
def root(tmp_path):
    return write_semaine(tmp_path / "semaine")


def load(root, **params):
    return lexcomp.load_corpus("semaine", root=root, **params)


@pytest.mark.parametrize(("dimension", "unit"), [("arousal", "AU25"), ("valence", "AU12")])
def test_labels_follow_the_right_trace_at_the_right_lag(root, dimension, unit):
    corpus = load(root, dimension=dimension, n_classes=3)
    assert corpus.facts["lag"] == 2.0 and len(corpus.turns) == 60
    levels = corpus.turns.turn.map(lambda turn: corpus.track(turn)[unit].mean())
    means = levels.groupby(corpus.turns.label).mean()
    assert list(means[["low", "medium", "high"]] - 1) == pytest.approx(
        corpus.facts["centres"], abs=0.03
    )


def test_listening_turns_are_scored_by_models_of_speech(root):
    rows = lexcomp.evaluate(load(root, speaking=False), "two-layer")
    assert rows.turn.str.contains("listening").all() and scores.accuracy(rows) > 70


def test_raters_of_different_lengths_are_averaged_by_time():
    traces = [np.array([[0, 1.0], [4, 1.0]]), np.array([[0, 0.0], [1, 0.0], [2, 0.0]])]
    np.testing.assert_array_equal(mean_rating(traces, np.array([1, 3, 5])), [0.5, 1, np.nan])


def test_check_names_lacking_units_and_lost_sessions(root, run):
    (root / "tracks/2.csv").unlink()
    for file in (root / "Sessions/3").glob("R*"):
        file.unlink()
    shutil.copytree(root / "Sessions/1", root / "Sessions/82")
    shutil.copytree(root / "Sessions/1", root / "Sessions/7")
    (root / "Sessions/7/session.xml").write_text('<session character="Beginning"/>')
    output = run("check", "semaine", "-p", "root", root)[1]
    assert "the tracker lacks: AU18, AU24, AU28" in output and "36 usable, 42 left out" in output
    for reason in ["no track in tracks/", "no ratings", "it is empty", "leaves its session out"]:
        assert reason in output


def test_the_users_files_can_live_elsewhere(root, tmp_path):
    expected, mine = load(root).turns, tmp_path / "mine"
    mine.mkdir()
    for name in ("tracks", "phones", "speakers.csv"):
        shutil.move(root / name, mine)
    with pytest.raises(LexcompError, match="-p extras"):
        load(root)
    assert load(root, extras=mine).turns.equals(expected)


def test_turn_level_transcripts_serve_when_words_are_not_timed(root):
    for file in (root / "Sessions/1").glob("wordLevel*"):
        file.unlink()
    lines = "00:00:500 00:02:100 User\thello\n00:01:900 00:04:000 Poppy\thi\n"
    (root / "Sessions/1/alignedTranscript_1.1Poppy.txt").write_text(lines)
    corpus = load(root)
    assert len(corpus.phones("1_speaking_1")) == 16
    assert corpus.track("1_listening_1").index[-1] == pytest.approx(1.9, abs=0.05)
