"""The IEMOCAP release as it is distributed."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from lexcomp.errors import LexcompError
from lexcomp.manifest import Manifest
from lexcomp.params import Params
from lexcomp.recording import Phones, Recording, Source
from lexcomp.text import MAX_TRACK_MB, check_size, read_text

LABELS, MOCAP, ALIGNMENTS = FILES = [
    "Session*/dialog/EmoEvaluation/Ses*.txt",
    "Session*/sentences/MOCAP_rotated/*/Ses*.txt",
    "Session*/sentences/ForcedAlignment/*/Ses*.phseg",
]
SUMMARY = re.compile(r"^\[[^\]]*\]\s+(Ses\d+([FM])_\w+_([FM])\d+)\s+(\w+)", re.MULTILINE)
DELAY = 2  # frames of 10 ms by which the alignments precede the audio


def find_release(root: Path) -> Path:
    """The folder that holds Session1 to Session5: `root`, or one that it was unpacked into."""
    for depth in ("", "*/", "*/*/"):
        for folder in sorted(root.glob(depth + "Session[0-9]*/dialog/EmoEvaluation")):
            if "__MACOSX" not in folder.parts:
                return folder.parents[2]
    raise LexcompError(f"Parameter root: {root} holds no Session1/dialog/EmoEvaluation of IEMOCAP.")


def read(root: Path, manifest: Manifest, params: Params) -> Source:
    markers = manifest.with_layout(None).regions["face"]
    channels = [f"{marker}_{axis}" for marker in markers for axis in "xyz"]
    return Source(channels, _recordings(root, markers))


def _recordings(root: Path, markers: list[str]) -> Iterator[Recording]:
    mocap = {file.stem: file for file in root.glob(MOCAP)}
    alignments = {file.stem: file for file in root.glob(ALIGNMENTS)}
    found = [row for file in sorted(root.glob(LABELS)) for row in SUMMARY.findall(read_text(file))]
    for turn, wearer, talker, label in tqdm(sorted(found), "IEMOCAP", delay=2, leave=False):
        speaker = turn[:5] + talker
        if wearer != talker:
            yield Recording(turn, speaker, left_out="the markers are on the listener's face")
        elif turn not in mocap or (track := _mocap(mocap[turn], markers)) is None:
            yield Recording(turn, speaker, left_out="it has no motion capture")
        elif turn in alignments and len((phones := _phones(alignments[turn])).spoken.bounds):
            yield Recording(turn, speaker, label.lower(), *track, phones)
        else:
            yield Recording(turn, speaker, label, *track, left_out="it has no phone alignment")


def _mocap(file: Path, markers: list[str]) -> tuple[np.ndarray, np.ndarray] | None:
    check_size(file, MAX_TRACK_MB)
    with file.open(encoding="latin-1") as stream, warnings.catch_warnings(action="ignore"):
        names = stream.readline().lower().split()[2:]
        try:
            numbers = np.loadtxt(stream, skiprows=1, ndmin=2)
        except ValueError as error:
            found = re.search(r"at row (\d+)", str(error))
            line = int(found[1]) + 2 + ("convert" in str(error)) if found else 3
            raise LexcompError(f"{file}, line {line}: a damaged row. Unpack it again.") from None
    if not len(numbers):
        return None
    absent = [marker for marker in markers if marker.lower() not in names]
    if absent or numbers.shape[1] != 2 + 3 * len(names):
        raise LexcompError(
            f"{file}, line 1: expected Frame#, Time and three values for each marker"
            f"{', with ' + ', '.join(absent[:5]) if absent else ''}. Unpack it again."
        )
    columns = [2 + 3 * names.index(m.lower()) + axis for m in markers for axis in range(3)]
    for row in np.flatnonzero(~(np.diff(numbers[:, 1]) > 0)):
        raise LexcompError(f"{file}, line {row + 4}: Time does not advance. Unpack it again.")
    return numbers[:, 1].copy(), numbers[:, columns].astype(np.float32)


def _phones(file: Path) -> Phones:
    """Lines read `first last score phone [left right position]`; `last` is inclusive."""
    rows = re.findall(r"^\s*(\d+)\s+(\d+)\s*-?\d+\s+(\S+)", read_text(file), re.MULTILINE)
    bounds = [((int(a) + DELAY) / 100, (int(b) + 1 + DELAY) / 100) for a, b, _ in rows]
    return Phones.of(bounds, [phone for _, _, phone in rows])
