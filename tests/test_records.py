"""The recorded results of chapters 10 and 11."""

import re

import pandas as pd
import pytest

from lexcomp import LexcompError
from lexcomp.classifiers import PAPERS
from lexcomp.params import parse
from lexcomp.paths import BOOK
from lexcomp.studies import records

SAMPLE = [
    ("replication", ("ravdess4", "whitening", "")),
    ("replication", ("ravdess4", "model-level", "time bins")),
    ("replication", ("ravdess4", "bilinear", "silent ends")),
    ("replication", ("ravdess", "bilinear", "random")),
    ("replication", ("simulated", "bilinear", "lexical=4, phones=3")),
    ("beyond", ("ravdess4", "recommended", "")),
    ("beyond", ("ravdess4", "uncompensated", "")),
    ("beyond", ("ravdess4", "model-level", "jitter 40 ms")),
]


@pytest.mark.parametrize("study", records.STUDIES)
def test_records_cover_every_arm_and_todays_data(study):
    stored = records.load(study)
    arms = stored.tables["arms"][["corpus", "method", "variant"]]
    assert set(arms.itertuples(index=False, name=None)) == set(records.arms(study))
    assert stored.provenance["data"] == records.data_hashes()


@pytest.mark.real
@pytest.mark.parametrize(("study", "arm"), SAMPLE)
def test_records_are_not_stale(study, arm):
    stored, fresh = records.load(study).counts(arm), records.run_arm(study, arm, parse({}))
    assert list(fresh.total) == list(stored.total)
    # Another processor's rounding can flip a turn that lies on a boundary.
    moved = (fresh.right - stored.right).abs().sum()
    assert moved <= 0.005 * stored.total.sum(), "stale: run `lexcomp record`"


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
    rows = re.findall(
        r"\| `([\w-]+)` \|.*\| ([\d.]+) \| ([\d.]+) \|", (BOOK / "README.md").read_text()
    )
    assert len(rows) == 7
    for method, *quoted in rows:
        stored = records.load("replication" if method in PAPERS else "beyond")
        assert quoted == [f"{score:.1f}" for score in stored.accuracies([method]).values()]
