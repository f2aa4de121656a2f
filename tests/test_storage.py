import io
import json
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from stored_models import FOLDER, answers

import lexcomp
from lexcomp.classifiers import storage
from lexcomp.classifiers.registry import METHODS

STORED = sorted(FOLDER.glob("*/*.lexcomp"))


@pytest.fixture
def trained(folder):
    return lexcomp.make_classifier("baseline").fit(lexcomp.load_corpus(folder))


@pytest.fixture
def model(trained, tmp_path):
    storage.save(trained, tmp_path / "model.lexcomp")
    return tmp_path / "model.lexcomp"


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(file, name, content):
    changed = members(file) | {name: content}
    with zipfile.ZipFile(file, "w") as archive:
        for member in changed.items():
            archive.writestr(*member)


@pytest.mark.parametrize("name", METHODS)
def test_every_method_round_trips_with_equal_probabilities(name, folder, tmp_path):
    corpus = lexcomp.load_corpus(folder)
    before = lexcomp.make_classifier(name).fit(corpus)
    storage.save(before, tmp_path / "m")
    after = storage.load_classifier(tmp_path / "m")
    assert np.array_equal(after.predict_proba(corpus), before.predict_proba(corpus))
    assert list(after.predict(corpus)) == list(before.predict(corpus))


def test_a_model_names_no_path_and_no_turn(folder, tmp_path):
    corpus = lexcomp.load_corpus(folder)
    storage.save(lexcomp.make_classifier("recommended", root=folder).fit(corpus), tmp_path / "m")
    index = members(tmp_path / "m")[storage.INDEX].decode()
    assert tmp_path.name not in index
    assert not any(f'"{turn}"' in index for turn in corpus.turns.turn)


def test_a_damaged_or_foreign_file_gets_a_message(model):
    whole = model.read_bytes()
    at = whole.index(b"\x93NUMPY") + 130
    flipped = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
    zipfile.ZipFile(empty := io.BytesIO(), "w").close()
    for content in (b"", whole[: len(whole) // 2], flipped, pickle.dumps({}), empty.getvalue()):
        model.write_bytes(content)
        with pytest.raises(lexcomp.LexcompError, match="damaged, or is not a lexcomp model"):
            storage.load_classifier(model)


def test_a_newer_format_asks_for_a_newer_lexcomp(model):
    rewrite(model, storage.INDEX, json.dumps({"format": storage.FORMAT + 1}))
    with pytest.raises(lexcomp.LexcompError, match="needs a newer lexcomp"):
        storage.load_classifier(model)


def test_opening_never_unpickles(model):
    np.save(pickled := io.BytesIO(), np.array([{}]), allow_pickle=True)
    rewrite(model, "0.npy", pickled.getvalue())
    with pytest.raises(lexcomp.LexcompError, match="damaged"):
        storage.load_classifier(model)


@pytest.mark.parametrize("name", [b"collections.Counter", b"Path", b"Turn"])
def test_opening_builds_only_listed_classes(model, name):
    rewrite(model, storage.INDEX, members(model)[storage.INDEX].replace(b"SegmentSVM", name))
    with pytest.raises(lexcomp.LexcompError, match="damaged"):
        storage.load_classifier(model)


def test_saving_replaces_only_a_model(trained, model, tmp_path):
    storage.save(trained, model)
    (notes := tmp_path / "notes.txt").write_text("mine")
    zipfile.ZipFile(other := tmp_path / "other.zip", "w").close()
    for target in (notes, other, tmp_path, notes / "below"):
        with pytest.raises(lexcomp.LexcompError, match="not a lexcomp model|not a folder"):
            storage.save(trained, target)
    assert notes.read_text() == "mine"


def test_a_failed_save_leaves_the_earlier_model(trained, model, monkeypatch):
    def full(*args, **kwargs):
        raise OSError("No space left on device")

    before = model.read_bytes()
    monkeypatch.setattr(np, "save", full)
    with pytest.raises(OSError, match="No space"):
        storage.save(trained, model)
    assert model.read_bytes() == before and list(model.parent.glob("*lexcomp*")) == [model]


def test_an_untrained_classifier_is_not_saved(tmp_path):
    with pytest.raises(lexcomp.LexcompError, match="not trained"):
        storage.save(lexcomp.make_classifier("baseline"), tmp_path / "m")


@pytest.mark.parametrize("file", STORED, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_released_model_still_gives_its_answers(file):
    clips = lexcomp.load_corpus(file.parent / "clips")
    expected = pd.read_csv(file.parent / "expected.csv")[file.stem].to_numpy()
    found = answers(lexcomp.load_classifier(file), clips)
    assert logit(found) == pytest.approx(logit(expected), abs=0.01)


def test_the_stored_models_hold_every_class_that_a_file_may_name():
    files = (FOLDER / f"format-{storage.FORMAT}").glob("*.lexcomp")
    indexes = "".join(members(file)[storage.INDEX].decode() for file in files)
    assert [name for name in storage.CLASSES if f'"{name}": {{' not in indexes] == []
