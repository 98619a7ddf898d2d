"""The `perfect-play` command. Jupyter is slow to load, so each job imports what it needs."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

import perfect_play.delivery.quick_start  # noqa: F401
from perfect_play import __version__
from perfect_play.delivery import DeliveryError
from perfect_play.delivery.console import run_command
from perfect_play.delivery.copying import place
from perfect_play.delivery.files import lessons_in
from perfect_play.delivery.own_copy import lessons_to_hand_out, prepare
from perfect_play.delivery.worksheets import MOST_SHEETS, write_worksheets

DEFAULT_FOLDER = "perfect-play-lessons"
COMMANDS = {
    "copy": "copy the lessons to DIR, and do not open them",
    "progress": "say what you have passed in DIR, what is due, and what comes next",
    "export": "write the course to DIR as HTML pages that read offline",
    "worksheets": "write printable worksheets and their answer keys to DIR",
    "site": "build the course in DIR as a static site that runs in a browser",
    "assign": "write a homework notebook to DIR, from your own exercises in FILE",
    "mark": "run the notebooks in DIR in a sandbox, and write their marks to OUT",
}
USAGE = """%(prog)s [DIR] [JupyterLab options]
       %(prog)s copy DIR
       %(prog)s progress [DIR]
       %(prog)s export DIR
       %(prog)s worksheets DIR [--seed S] [--count N]
       %(prog)s site DIR [--pyodide FOLDER]
       %(prog)s assign FILE DIR
       %(prog)s mark DIR --out OUT [--exercises FILE] [--gradebook CSV] [options]"""
DESCRIPTION = f"""Dynamic programming through two-player games.

With no command, copies the lessons to DIR (default: {DEFAULT_FOLDER})
and opens them in JupyterLab, passing on options such as --no-browser and
--port=9000. No command overwrites a file that you changed."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    return run_command(lambda: _dispatch(sys.argv[1:] if arguments is None else arguments))


def _dispatch(arguments: Sequence[str]) -> None:
    parser = _parser()
    first = arguments[0] if arguments else ""
    if first not in COMMANDS:
        for flag in ("-h", "--help", "--version"):
            if flag in arguments:
                parser.parse_args([flag])  # Prints and exits.
        _open(parser, arguments)
        return
    request = parser.parse_args(arguments)
    if request.command == "copy":
        print(place(request.folder, lessons_to_hand_out().items()))
    elif request.command == "progress":
        from perfect_play.course.progress import progress_in

        if not lessons_in(request.folder):
            raise DeliveryError(f"{request.folder} holds no lessons. Name the folder you work in.")
        print(progress_in(request.folder))
    elif request.command == "export":
        from perfect_play.delivery.export import export

        print(export(request.folder, lessons_to_hand_out()))
        print(f"Open {request.folder / 'index.html'} in a browser.")
    elif request.command == "site":
        from perfect_play.delivery.site import build_site

        print(build_site(request.folder, lessons_to_hand_out(), request.pyodide))
    elif request.command == "assign":
        from perfect_play.delivery.marking.setting.handout import assign

        print(assign(request.file, request.folder))
    elif request.command == "mark":
        from perfect_play.delivery.marking.command import Options, mark_folder

        request.only = " ".join(request.only).replace(",", " ").split()
        options = Options(**{each.name: getattr(request, each.name) for each in fields(Options)})
        print(mark_folder(request.folder, request.out, not request.no_sandbox, options))
    else:
        seeds = range(request.seed, request.seed + request.count)
        print(write_worksheets(request.folder, seeds))


def _open(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    from perfect_play.delivery.launching import launch, split_arguments

    words, options = split_arguments(arguments)
    if len(words) > 1:
        parser.error(
            f"expected one folder, but got {' and '.join(map(repr, words))}. "
            f"Put quotes around a name with spaces. The commands are {', '.join(COMMANDS)}."
        )
    if words and words[0] in COMMANDS:
        parser.error(f"put '{words[0]}' first, before any option")
    folder = _folder(words[0] if words else DEFAULT_FOLDER)
    prepare(folder)
    launch(folder, options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="perfect-play",
        usage=USAGE,
        description=DESCRIPTION,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(
        title="commands", dest="command", metavar="COMMAND", prog=parser.prog
    )
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        if name == "assign":
            command.add_argument("file", metavar="FILE", type=_folder, help="your Python file")
        if name == "progress":
            about = f"your lessons (default: {DEFAULT_FOLDER})"
            command.add_argument(
                "folder", metavar="DIR", type=_folder, help=about, nargs="?", default=DEFAULT_FOLDER
            )
            continue
        about = "a folder or a zip; only read" if name == "mark" else "made if it is missing"
        command.add_argument("folder", metavar="DIR", type=_folder, help=about)
    commands.choices["site"].add_argument(
        "--pyodide",
        metavar="FOLDER",
        type=_folder,
        help="an unpacked Pyodide core, in place of fetching it with npm",
    )
    _add_marking_options(commands.choices["mark"])
    sheets = commands.choices["worksheets"]
    sheets.add_argument(
        "--seed", metavar="S", type=int, default=1, help="the first sheet's seed (default: 1)"
    )
    sheets.add_argument(
        "--count", metavar="N", type=_count, default=1, help="sheets, with seeds S, S+1, ..."
    )
    return parser


def _add_marking_options(marking: argparse.ArgumentParser) -> None:
    add, one_of = marking.add_argument, marking.add_mutually_exclusive_group().add_argument
    add("--out", required=True, type=_folder, help="the folder for the spreadsheets and the pages")
    one_of("--exercises", metavar="FILE", type=_folder, help="your own, as given to `assign`")
    one_of(
        "--only",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help="the course's exercises that were set, or their lessons' numbers",
    )
    add("--gradebook", metavar="CSV", type=_folder, help="Canvas's or Moodle's list, to fill in")
    add("--by-folder", action="store_true", help="each folder or zip in DIR is one student's")
    add(
        "--gradebook-encoding",
        metavar="NAME",
        type=_encoding,
        default="utf-8",
        help="of that list, such as cp1252 (default: utf-8)",
    )
    add("--zip-encoding", metavar="NAME", type=_encoding, help="of the names in a zip, such as gbk")
    add(
        "--no-sandbox",
        action="store_true",
        help="run the notebooks with your own Python and all your rights; for work that you trust",
    )


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"there is no encoding called '{name}'") from None
    return name


def _folder(text: str) -> Path:
    # Windows shells leave ~ to the program.
    return Path(os.path.expanduser(text)).absolute()


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST_SHEETS:
        raise argparse.ArgumentTypeError(
            f"expected a whole number from 1 to {MOST_SHEETS}, but got '{text}'"
        )
    return int(text)
