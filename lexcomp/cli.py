"""The `lexcomp` command: its arguments. `lexcomp.commands` does the work."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from lexcomp.errors import LexcompError


def _path(text: str) -> Path:
    return Path(text).expanduser()


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "lexcomp", description="Recognise emotion from a face while speech is moving the mouth."
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, does: str, corpus: bool = False, params: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does)
        if corpus:
            sub.add_argument("corpus", help="a corpus name, a manifest or a corpus folder")
        if corpus or params:
            sub.add_argument(
                "-p",
                nargs=2,
                action="append",
                default=[],
                metavar=("NAME", "VALUE"),
                help="set a parameter",
            )
        return sub

    build = command("build", "execute the chapters and render the book", params=True)
    build.add_argument("--params", type=_path, metavar="FILE", help="YAML: parameters per chapter")
    build.add_argument(
        "--output", type=_path, default="_build", metavar="DIR", help="default: _build"
    )
    build.add_argument("--pdf", action="store_true", help="make DIR/pdf/lexcomp.pdf, not the pages")

    evaluate = command("evaluate", "score methods on unseen speakers", corpus=True)
    evaluate.add_argument(
        "--method",
        action="append",
        metavar="M",
        help="may be repeated; default: all of the papers' methods",
    )
    evaluate.add_argument(
        "--output", type=_path, metavar="DIR", help="for scores.csv and predictions.csv"
    )

    command("check", "say what loads, what is left out and why", corpus=True)
    command("fetch", "download an open corpus", corpus=True)

    align = command("align", "turn English audio and its words into TextGrids")
    align.add_argument("audio", type=_path, help="a file, a folder, or the SEMAINE release")
    align.add_argument(
        "transcript", type=_path, nargs="?", help="default: each audio file's .txt or .lab"
    )
    align.add_argument("--text", help="the words, in place of a transcript")
    align.add_argument("--output", type=_path, required=True, help="a folder, or one FILE.TextGrid")

    for name, does in {
        "chapters": "copy the book's sources out for editing",
        "students": "write student notebooks, without the solutions",
    }.items():
        command(name, does).add_argument("output", type=_path, metavar="DIR")

    record = command("record", "compute the results that chapters 10 and 11 show", params=True)
    record.add_argument("--study", action="append", choices=["replication", "beyond"])
    record.add_argument(
        "--output", type=_path, metavar="DIR", help="default: data_manifests/results"
    )
    return top


def main(argv: Sequence[str] | None = None) -> int:
    args = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from lexcomp import commands

        getattr(commands, args.command)(args)
    except BrokenPipeError:  # as in `lexcomp check ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LexcompError, OSError) as error:
        print(f"lexcomp: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lexcomp: stopped. Finished folds and chapters are cached.", file=sys.stderr)
        return 130
    return 0
