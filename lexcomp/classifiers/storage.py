"""Model files: a zip of JSON and NumPy arrays, which holds data and never code."""

import io
import json
import zipfile
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from lexcomp.corpus.loose import COLUMNS, FACE
from lexcomp.corpus.manifest import Manifest
from lexcomp.errors import LexcompError
from lexcomp.params import PATHS, Params, parse

if TYPE_CHECKING:
    from lexcomp.classifiers import Classifier

FORMAT = 2
INDEX = "lexcomp-model.json"
MAX_MB = 2000
# A manifest's other entries name folders, turns and speakers.
DESCRIPTION = {"name", "title", "licence", "reader", *FACE, *COLUMNS}
# The only classes that a file can ask for, each with its module. Stored files hold these names
# and the classes' attributes, so a class may move, but a change to either needs a new FORMAT.
CLASSES = {
    "Classifier": "classifiers.classifier",
    "AsymmetricBilinear": "methods.bilinear",
    "Baseline": "methods.baseline",
    "Factors": "methods.factors",
    "Judge": "methods.judge",
    "ModelLevel": "methods.model_level",
    "Recommended": "methods.recommended",
    "SegmentSVM": "methods.svm",
    "TrajectoryModel": "methods.whitening",
    "TwoLayer": "methods.two_layer",
    "Units": "classifiers.units",
    "Views": "methods.views",
    "Whitening": "methods.whitening",
}
# The attributes that format 1 lacks, with the values under which its models answer as before.
ADDED = {"Judge": {"quirk_": 0.3, "bar_": 1}}
_Arrays = dict[int, tuple[str, Any]]  # by id, so that an array with two owners is stored once


def check_method(method: object) -> None:
    """Refuse a method that could not be saved, so that nobody waits for it to train.

    Parameters
    ----------
    method : Method
        Fitted or not.
    """
    _encode(method, {})


def check_target(path: Path) -> None:
    """Refuse a place where a model cannot be written, or would replace anything but a model.

    Parameters
    ----------
    path : Path
        The model file to be.
    """
    if path.is_file() and zipfile.is_zipfile(path) and zipfile.Path(path, INDEX).exists():
        return
    if path.exists() or path.is_symlink():
        raise LexcompError(f"{path} exists and is not a lexcomp model. Choose another name.")
    nearest = next(p for p in path.absolute().parents if p.exists() or p.is_symlink())
    if not nearest.is_dir():
        raise LexcompError(f"{nearest} is not a folder, so {path} cannot be written.")


def save(classifier: "Classifier", path: str | Path) -> None:
    """Write a trained classifier to one file. A failure leaves an earlier model as it was.

    Parameters
    ----------
    classifier : Classifier
        Trained with one of lexcomp's own methods.
    path : str or Path
        A new file, or a model to replace.
    """
    path = Path(path).expanduser()
    if not hasattr(classifier, "method_"):
        raise LexcompError("This classifier is not trained. Call fit first.")
    check_target(path)
    arrays: _Arrays = {}
    index = {"format": FORMAT, "lexcomp": version("lexcomp"), "model": _encode(classifier, arrays)}
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.lexcomp-partial")
    try:
        with zipfile.ZipFile(partial, "w") as archive:
            archive.writestr(zipfile.ZipInfo(INDEX), json.dumps(index, indent=1))
            for name, array in arrays.values():
                with archive.open(name, "w") as member:
                    np.save(member, array, allow_pickle=False)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def load_classifier(path: str | Path) -> "Classifier":
    """Open a model file. This runs no code from it.

    Parameters
    ----------
    path : str or Path
        A file that `Classifier.save` or `lexcomp train` wrote.

    Returns
    -------
    Classifier
        Ready to predict.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        raise LexcompError(f"There is no model at {path}. `lexcomp train` makes one.")
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            if sum(member.file_size for member in archive.infolist()) > MAX_MB * 1e6:
                raise ValueError(f"it unpacks to more than {MAX_MB} MB")
            index = json.loads(archive.read(INDEX))
            if index["format"] <= FORMAT:
                fields = index["model"]["Classifier"]
                return _decode({"Classifier": fields}, archive)
        except Exception as error:  # zipfile, json and NumPy refuse bad bytes in many ways
            raise LexcompError(
                f"{path} is damaged, or is not a lexcomp model. Copy it again, or train a new one."
            ) from error
    raise LexcompError(f"{path} has format {index['format']}, which needs a newer lexcomp.")


def _encode(value: Any, arrays: _Arrays) -> Any:
    """A value as JSON: a plain value, a list, or {kind: content}. Its arrays join `arrays`."""
    kind = type(value)
    if value is None or kind in (bool, int, float, str):
        return value
    if kind is list:
        return [_encode(item, arrays) for item in value]
    if kind is tuple:
        return {"tuple": _encode(list(value), arrays)}
    if kind is dict:
        return {"dict": [_encode(list(entry), arrays) for entry in value.items()]}
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind in "UO":
            return {"text": value.tolist()}
        name, _ = arrays.setdefault(id(value), (f"{len(arrays)}.npy", value))
        return {"array": name}
    if kind is Params:
        return {"Params": _without_paths(value.given)}
    if kind is Manifest:
        return {"Manifest": value.model_dump(include=DESCRIPTION)}
    if kind.__module__ != f"lexcomp.{CLASSES.get(kind.__name__)}":
        raise LexcompError(
            f"A model file cannot hold {kind.__name__}: it holds only lexcomp's own methods, so "
            "that opening one is safe. Train and predict in one Python program instead."
        )
    fields = dict(vars(value))
    if kind.__name__ == "Classifier":
        fields["params"] = _without_paths(fields["params"])
    return {kind.__name__: {name: _encode(field, arrays) for name, field in fields.items()}}


def _without_paths(params: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in params.items() if name not in PATHS}


def _decode(value: Any, archive: zipfile.ZipFile) -> Any:
    """Undo `_encode`."""
    if isinstance(value, list):
        return [_decode(item, archive) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "tuple":
        return tuple(_decode(content, archive))
    if kind == "dict":
        return dict(_decode(content, archive))
    if kind == "text":
        return np.array(content)[()]
    if kind == "array":
        return np.load(io.BytesIO(archive.read(content)), allow_pickle=False)[()]
    if kind == "Params":
        return parse(_without_paths(content))
    if kind == "Manifest":
        return Manifest(**content)
    built = object.__new__(getattr(import_module(f"lexcomp.{CLASSES[kind]}"), kind))
    fields = {name: _decode(field, archive) for name, field in content.items()}
    vars(built).update(ADDED.get(kind, {}) | fields)
    return built
