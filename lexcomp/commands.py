"""One function for each command. Each imports what it needs, so that a bad argument fails fast."""

import sys
from argparse import Namespace
from typing import Any

from lexcomp.errors import LexcompError
from lexcomp.params import parse


def _given(args: Namespace) -> dict[str, Any]:
    values = dict(args.p)
    if "corpus" in args and values.setdefault("corpus", args.corpus) != args.corpus:
        raise LexcompError("Parameter corpus is given twice. Leave out -p corpus.")
    return parse(values).given


def evaluate(args: Namespace) -> None:
    given = _given(args)
    from lexcomp import classifiers, evaluation, loading, outputs, scores
    from lexcomp.corpus import summarise_left_out

    methods = [classifiers.method_name(name) for name in args.method or []]
    if args.output:
        outputs.check_outside(args.output, [loading.locate(**given)[2]])
        outputs.check_free(args.output, ["scores.csv", "predictions.csv"])
    corpus = loading.load_corpus(**given)
    predictions = evaluation.evaluate(corpus, methods or classifiers.applicable(corpus))
    table, p = scores.score_table(predictions, seed=corpus.params.seed), corpus.params
    if args.output:
        rows = table.round(2).assign(p_value=table.p_value, source=corpus.source).reset_index()
        files = {"scores.csv": outputs.to_csv(rows), "predictions.csv": outputs.to_csv(predictions)}
        outputs.publish(files, args.output)
    unaligned = sum(r.speaking and not len(r.phones.spoken.bounds) for r in corpus.usable)
    print(
        f"{corpus.source}: {len(corpus.turns)} turns ({unaligned} without phones, "
        f"{(corpus.turns.label == '').sum()} without a label); {summarise_left_out(corpus)}.\n"
        f"region={p.region} span={p.span} folds={p.folds} speaker_norm={p.speaker_norm} "
        f"seed={p.seed}\nIn percent; low to high is the gain's 95% interval over speakers.\n"
    )
    rounded = table.round(2).assign(p_value=table.p_value.map("{:.2g}".format, na_action="ignore"))
    print(rounded.dropna(axis=1, how="all").reset_index().to_string(index=False, na_rep=""))


def check(args: Namespace) -> None:
    given = _given(args)
    from lexcomp import loading, report

    print(report.report(loading.load_corpus(**given)))


def fetch(args: Namespace) -> None:
    given = _given(args)
    from lexcomp import loading
    from lexcomp.manifest import find_manifest
    from lexcomp.readers.fetch import fetch

    if not find_manifest(args.corpus).downloads:
        raise LexcompError(f"{args.corpus} has no download. The ravdess corpora are the open ones.")
    manifest, _, root = loading.locate(**given)
    assert root
    print(f"{len(fetch(manifest, root))} file(s) are in {root} and match their hashes.")


def align(args: Namespace) -> None:
    from tqdm import tqdm

    from lexcomp.align import find_jobs, run_job
    from lexcomp.text import read_text

    text = read_text(args.transcript) if args.transcript else args.text
    jobs = list(find_jobs(args.audio, text)) if args.audio.exists() else []
    single = args.output.suffix.lower() == ".textgrid"
    if not jobs:
        raise LexcompError(f"Found no audio at {args.audio}. Give a WAV or FLAC file, or a folder.")
    if len({job.name for job in jobs}) < len(jobs) or (single and len(jobs) > 1):
        raise LexcompError(
            "Two recordings would share a TextGrid. Give an --output folder, and unique names."
        )
    written, kept, problems = 0, 0, []
    for job in tqdm(jobs, "Aligning", delay=1, leave=False):
        target = args.output if single else args.output / f"{job.name}.TextGrid"
        if target.exists():
            kept += 1
        else:
            problems += run_job(job, target)
            written += target.exists()
    print(f"Wrote {written} TextGrid(s); {kept} existed already and were left as they are.")
    if problems:
        raise LexcompError("\n".join([f"{len(problems)} utterance(s) did not align:", *problems]))


def build(args: Namespace) -> None:
    given = _given(args)
    from lexcomp.book.build import build

    print(f"The book is at {build(given, args.params, args.output, args.pdf)}")


def chapters(args: Namespace) -> None:
    from lexcomp.book.sources import read_sources
    from lexcomp.outputs import publish
    from lexcomp.paths import BOOK

    publish(read_sources(BOOK), args.output)
    print(f"Edit the chapters in {args.output}, then run `lexcomp build` in that folder.")


def students(args: Namespace) -> None:
    from lexcomp.book.handouts import student_notebooks
    from lexcomp.book.sources import find_book, read_sources
    from lexcomp.outputs import publish

    notebooks = student_notebooks(read_sources(find_book()))
    publish(notebooks, args.output)
    print(f"Wrote {len(notebooks)} student notebooks to {args.output}.")


def record(args: Namespace) -> None:
    params = parse(_given(args))
    from lexcomp.studies import records

    for study in args.study or records.STUDIES:
        print(f"Recording {study}", file=sys.stderr)
        records.save(records.compute(study, params), args.output or records.FOLDER)
