import os
import tempfile

import pytest
from replicas import write_folder

import lexcomp
from lexcomp.cli import main
from lexcomp.paths import data_home


def pytest_configure(config):
    # Tests start from an empty cache, and leave the user's alone.
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["LEXCOMP_CACHE"] = folder.name


def pytest_runtest_setup(item):
    if item.get_closest_marker("real") and not os.environ.get("LEXCOMP_DATA"):
        pytest.skip("set LEXCOMP_DATA to a data home that holds RAVDESS")


@pytest.fixture(scope="session")
def simulated():
    return lexcomp.load_corpus("simulated", folds=2)


@pytest.fixture
def needs():
    """Find a file of the data home that `lexcomp fetch` does not supply."""

    def find(name):
        if not (data_home() / name).exists():
            pytest.skip(f"the data home has no {name}")
        return data_home() / name

    return find


@pytest.fixture
def folder(tmp_path):
    return write_folder(tmp_path / "corpus")


@pytest.fixture
def run(capsys):
    """Run the command, and return its exit code and all that it printed."""

    def command(*args):
        code = main([str(arg) for arg in args])
        return code, "".join(capsys.readouterr())

    return command
