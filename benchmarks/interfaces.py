"""What users call: chapters, the build, the readers and the other commands."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import Any

import numpy as np

import lexcomp
from benchmarks.measure import ROOT, Row, cold, command, seconds
from lexcomp.paths import data_home

RESULTS = ("07", "08", "10", "11")


def chapters() -> Iterator[Row]:
    """Time each chapter under papermill, from an empty cache."""
    for chapter in sorted((ROOT / "chapters").glob("*.ipynb")):
        with cold() as folder:
            time = command("papermill", chapter, folder / "out.ipynb")[0]
        target = "60 s" if chapter.stem[:2] in RESULTS else "20 s"
        yield f"`{chapter.stem}`", f"{time:.0f} s", target


def builds() -> Iterator[Row]:
    """Time the commands that make the book and its handouts."""
    with cold() as folder:
        for work, params, target in [
            ("cold", [], "180 s"),
            ("nothing changed", [], "15 s"),
            ("`-p corpus ravdess4`", ["-p", "corpus", "ravdess4"], "900 s"),
        ]:
            time = command("lexcomp", "build", "--output", folder / "book", *params)[0]
            yield f"`lexcomp build`, {work}", f"{time:.0f} s", target
        time = command("lexcomp", "students", folder / "handouts")[0]
    yield "`lexcomp students`", f"{time:.1f} s", ""
    yield "`lexcomp --help`", f"{command('lexcomp', '--help')[0]:.2f} s", "0.5 s"


def study() -> Iterator[Row]:
    """Time the whole study, and chapter 10's part of it on corpora of two sizes."""
    import replicas

    def row(work: str, target: str, *args: Any) -> Row:
        time, memory = command(*args, "-p", "n_jobs", 2)
        return work, f"{time / 60:.1f} minutes, {memory:.1f} GB", target

    chapter = ROOT / "chapters" / "10_replication.ipynb"
    with cold() as folder:
        yield row("`lexcomp record`", "15 minutes, 6 GB", "lexcomp", "record", "--output", folder)
    with cold() as folder:
        args = ["-p", "corpus", "ravdess", "-p", "folds", 5]
        yield row(
            "Chapter 10, `ravdess`", "4 minutes", "papermill", chapter, folder / "out.ipynb", *args
        )
    with cold() as folder:
        root = replicas.write_iemocap(folder / "data", 5, 167, 4.5)
        args = ["-p", "corpus", "iemocap", "-p", "root", root]
        yield row(
            "Chapter 10, IEMOCAP replica",
            "20 minutes",
            "papermill",
            chapter,
            folder / "out.ipynb",
            *args,
        )


def _check(work: str, *args: object, target: str = "") -> Row:
    first, second = (command("lexcomp", "check", *args) for _ in range(2))
    return (
        f"`lexcomp check`, {work}",
        f"{first[0]:.1f} s, then {second[0]:.1f} s; {first[1]:.1f} GB",
        target,
    )


def readers() -> Iterator[Row]:
    """Time `lexcomp check` on each kind of corpus, and `lexcomp align`."""
    import replicas

    for work, per_dialog, length, target in [
        ("of full size, 10,020 turns", 167, 4.5, "60 s, then 5 s"),
        ("with 10,020 turns of 0.5 s", 167, 0.5, ""),
        ("with 100,200 turns of 0.5 s", 1670, 0.5, "linear"),
    ]:
        with cold() as folder:
            root = replicas.write_iemocap(folder / "data", 5, per_dialog, length)
            yield _check(f"IEMOCAP replica {work}", "iemocap", "-p", "root", root, target=target)
    with cold() as folder:
        root = replicas.write_semaine(folder / "data", sessions=44, turns=75)
        yield _check("SEMAINE replica of 44 five-minute sessions", "semaine", "-p", "root", root)
    for per_speaker in (6, 2000):
        with cold() as folder:
            root = replicas.write_folder(folder / "data", per_speaker=per_speaker, seconds=4)
            yield _check(f"a folder of {3 * per_speaker:,} turns", root)
    with cold():
        yield _check("`ravdess`", "ravdess")
        yield _check("`ravdess-openface`", "ravdess-openface")
    audio = data_home() / "ravdess" / "audio" / "Actor_01"
    for work, source in [("one clip", min(audio.iterdir())), ("60 clips", audio)]:
        with cold() as folder:
            words = "kids are talking by the door"
            time = command("lexcomp", "align", source, "--text", words, "--output", folder)[0]
        yield f"`lexcomp align`, {work}", f"{time:.1f} s", ""


def methods() -> Iterator[Row]:
    """Time `lexcomp evaluate` on RAVDESS, and the recommended method's predictions."""
    whole = ["-p", "region", "face", "-p", "span", "clip"]
    for work, args, target in [
        ("`ravdess4`, the papers' eight methods", ["ravdess4"], ""),
        ("`ravdess4`, `recommended`", ["ravdess4", "--method", "recommended"], "6 CPU s"),
        (
            "`ravdess`, whole face and clip, `recommended`",
            ["ravdess", "--method", "recommended", *whole],
            "120 s",
        ),
    ]:
        with cold():
            time = command("lexcomp", "evaluate", *args, "-p", "folds", "published")[0]
        yield f"`lexcomp evaluate`, {work}", f"{time:.0f} s", target
    with cold():
        corpus = lexcomp.load_corpus("ravdess", region="face", span="clip")
    classifier = lexcomp.make_classifier("recommended").fit(corpus)
    speed = sum(np.ptp(r.times) for r in corpus.usable) / seconds(classifier.predict, corpus)
    yield "`recommended` predicting, whole face", f"{speed:,.0f} times real time", "100 times"
    one = corpus.usable[0].speaker
    for count in (1000, 10_000):
        copies = [
            replace(r, turn=str(k), speaker=one) for k, r in zip(range(count), cycle(corpus.usable))
        ]
        person = replace(corpus, recordings={r.turn: r for r in copies}, moments={})
        time = seconds(classifier.predict, person)
        yield f"The same, for {count:,} clips of one speaker", f"{time:.1f} s", "linear"
