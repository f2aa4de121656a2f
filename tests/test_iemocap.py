import os

import numpy as np
import pytest
from replicas import MARKERS, iemocap_file, mocap_text, mocap_values, write_iemocap

import lexcomp
from lexcomp import LexcompError, scores

TURN = "Ses01F_impro01_F000"


@pytest.fixture
def root(tmp_path):
    return write_iemocap(tmp_path / "IEMOCAP_full_release")


def load(root, **params):
    return lexcomp.load_corpus("iemocap", root=root, **params)


def reasons(corpus):
    return dict(corpus.left_out.to_numpy())


@pytest.mark.filterwarnings("error")
def test_the_release_loads_and_scores(root):
    corpus = load(root.parent)
    assert {TURN, "Ses01F_script01_1_F000", "Ses02M_impro05a_M001"} <= set(corpus.turns.turn)
    assert sorted(set(corpus.turns.speaker)) == ["Ses01F", "Ses01M", "Ses02F", "Ses02M"]
    assert dict(corpus.turns.label.value_counts()) == {
        "happy": 24,
        "neutral": 12,
        "angry": 12,
        "sad": 12,
    }
    assert len(corpus.turns) + len(corpus.left_out) == 168
    assert "listener" in reasons(corpus)["Ses01F_impro01_M000"]
    assert corpus.params.search and not load(root, search="false").params.search
    assert lexcomp.prepare(corpus)[0].statistics.shape == (8, 315)
    assert scores.accuracy(lexcomp.evaluate(corpus, "baseline", region="face")) > 90


def test_times_and_phones_are_read_as_documented(root):
    corpus = load(root)
    assert corpus.track(TURN).index[119] == pytest.approx(0.0041 + 119 / 119.88, abs=1e-5)
    assert corpus.track(TURN).Mou1_y.mean() == pytest.approx(45, abs=0.5)
    assert corpus.phones(TURN).iloc[1].tolist() == [0.12, 0.22, "B", "p"]


def test_normalisation_pools_turns_of_every_label(root):
    moments = load(root).moments["Ses01F"]
    assert moments.clips == 21 and moments.count[0] == 21 * 120


def test_missing_files_are_counted(root):
    others = ["Ses01F_impro01_F001", "Ses01F_impro01_F002"]
    iemocap_file(root, TURN).unlink()
    iemocap_file(root, others[0]).write_text(mocap_text([]))
    iemocap_file(root, others[1], "ForcedAlignment").unlink()
    found = [reasons(load(root))[turn] for turn in [TURN, *others]]
    assert found == ["it has no motion capture"] * 2 + ["it has no phone alignment"]


def test_lost_markers(root):
    values = mocap_values(np.random.default_rng(0), 120)
    values[:, MARKERS.index("LLID")] = values[50:55, MARKERS.index("Mou3")] = np.nan
    iemocap_file(root, TURN).write_text(mocap_text(values), newline="\r\n")
    corpus = load(root)
    assert TURN in set(corpus.turns.turn) and corpus.track(TURN).Mou3_z.notna().all()
    values[:, MARKERS.index("Mou3")] = np.nan
    iemocap_file(root, TURN).write_text(mocap_text(values))
    assert "Mou3" in reasons(load(root))[TURN]


def test_the_cache_notices_an_edit_that_keeps_size_and_time(root):
    before, file = load(root).track(TURN), iemocap_file(root, TURN)
    status = file.stat()
    file.write_text(file.read_text().replace(" 45.", " 95."))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert load(root).track(TURN).Mou1_y.mean() > before.Mou1_y.mean() + 5


@pytest.mark.parametrize("damage", ["1 2 3", "x " * 167])
def test_a_damaged_row_is_named(root, damage):
    file = iemocap_file(root, TURN)
    file.write_text(file.read_text() + damage)
    with pytest.raises(LexcompError, match=f"{TURN}.txt, line 123"):
        load(root)


def test_other_mouth_markers_through_a_manifest(root, tmp_path):
    manifest = tmp_path / "mine.yml"
    manifest.write_text("based_on: iemocap\nregions: {mouth: [MOU1, RC2]}\n")
    assert len(lexcomp.load_corpus(manifest, root=root).columns) == 6
