"""The ``course`` command. Each part imports what it needs, so that --help is quick."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from course import needs
from course.material import FOLDER

SITE = FOLDER / "_build/html"


def init(args: argparse.Namespace) -> None:
    from course.init import init

    print(init(args.folder, args.lang))


def build(args: argparse.Namespace) -> None:
    needs.jupyter_book()
    needs.folder()
    from course.build import build

    print(f"Running the chapters in {FOLDER}.")
    print("The first build takes a few minutes.", flush=True)
    build(args.out)
    print(f"Wrote {args.out / 'index.html'}")


def pdf(args: argparse.Namespace) -> None:
    needs.jupyter_book()
    needs.folder()
    from course.build import build
    from course.pdf import find_browser, write_pdfs

    browser = find_browser()
    print("Building the site, then printing it. This takes a few minutes.", flush=True)
    build(SITE)
    for path in write_pdfs(SITE, args.out, browser):
        print(f"Wrote {path}")


def report(args: argparse.Namespace) -> None:
    from helpers import Report
    from helpers.language import _

    result = Report.from_file(
        args.file,
        args.true,
        args.predicted,
        args.group,
        sheet=args.sheet,
        similar=args.similar,
        encoding=args.encoding,
    )
    if args.html:
        result.save_html(args.html)
        print(
            _("Wrote {file}", file=args.html),
            file=sys.stderr if args.json else sys.stdout,
        )
    if args.json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    elif not args.html:
        print(result)


def release(args: argparse.Namespace) -> None:
    needs.repository()
    from course.homework.release import release

    print(release(args.assignment, args.out, args.roster, args.private, args.lang))


def grade(args: argparse.Namespace) -> None:
    needs.repository()
    from course.homework.grade import Options, grade

    options = Options(**{name: getattr(args, name) for name in Options.__annotations__})
    try:
        print(grade(args.assignment, args.submissions, args.out, options))
    except KeyboardInterrupt:
        sys.exit("Interrupted. No grade is lost: run the same command to go on.")


def bundle(args: argparse.Namespace) -> None:
    needs.folder()
    from course.downloads import write_bundle

    print(f"Wrote {write_bundle(FOLDER, args.out)}")


def translate(args: argparse.Namespace) -> None:
    needs.repository()
    if not find_spec("ruff"):
        raise ValueError("This needs the developers' tools. Run: make translations")
    from course.translation.edition import update

    if not update(args.files, args.lang):
        sys.exit(1)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def language_code(text: str) -> str:
    from helpers.language import languages

    if text.lower() not in languages():
        choices = ", ".join(languages())
        raise argparse.ArgumentTypeError(f"{text!r} is not one of: {choices}")
    return text.lower()


def parser() -> argparse.ArgumentParser:
    course = argparse.ArgumentParser("course", description="Tools of Beyond Accuracy.")
    commands = course.add_subparsers(title="commands", dest="command", required=True)

    def command(run: Callable[..., None], summary: str) -> Callable[..., object]:
        description = f"{summary[0].upper()}{summary[1:]}."
        new = commands.add_parser(run.__name__, help=summary, description=description)
        new.set_defaults(run=run)
        return new.add_argument

    def homework(run: Callable[..., None], summary: str) -> Callable[..., object]:
        add = command(run, summary)
        add("assignment", metavar="HW", help="hw1 to hw5")
        add("--out", metavar="DIR", type=Path, required=True, help="where to write")
        add(
            "--private",
            metavar="DIR",
            type=Path,
            default=Path("course-private"),
            help="where the secret seed and answers are kept (default: %(default)s)",
        )
        return add

    def language(add: Callable[..., object]) -> None:
        add(
            "--lang",
            metavar="CODE",
            type=language_code,
            default="en",
            help="the language, such as zh (default: %(default)s)",
        )

    def out(add: Callable[..., object], default: Path) -> None:
        add(
            "--out",
            metavar="DIR",
            type=Path,
            default=default,
            help=f"where to write (default: {default.relative_to(FOLDER).as_posix()})",
        )

    add = command(init, "lay out the chapters and hand-outs, overwriting nothing")
    add("folder", metavar="DIR", type=Path, help="a folder, new or not")
    language(add)

    add = command(build, "build the site, in each language that the folder has")
    out(add, SITE)

    add = command(pdf, "print the book as a PDF in each language (needs Chromium)")
    out(add, FOLDER / "_build/pdf")

    add = command(
        report, "judge a classifier from a table of true and predicted classes"
    )
    add("file", metavar="FILE", help="a CSV, TSV or Excel file")
    add("--true", metavar="COL", help="the column of true classes, if not obvious")
    add("--predicted", metavar="COL", help="the column of predictions, if not obvious")
    add("--group", metavar="COL", help="a column of patients or batches, if any")
    add("--json", action="store_true", help="print JSON instead of text")
    add("--html", metavar="FILE", help="write one web page, with figures")
    add("--sheet", metavar="NAME", help="the sheet, if several hold predictions")
    add(
        "--similar",
        choices=["ask", "merge", "keep"],
        default="ask",
        help="what to do with labels such as Cat and cat (default: stop and ask)",
    )
    add("--encoding", metavar="NAME", help="such as gbk, if labels come out garbled")
    language(add)

    add = homework(release, "write a homework's hand-outs")
    add("--roster", metavar="FILE", type=Path, help="give each student their own data")
    language(add)

    add = homework(grade, "grade submissions, and write grades.csv and feedback")
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a folder or a zip")
    add(
        "--timeout",
        metavar="SECONDS",
        type=positive,
        default=20,
        help="for one statement or one call (default: %(default)s)",
    )
    add(
        "--jobs",
        metavar="N",
        type=positive,
        help="notebooks at once (default: one per core, up to 4)",
    )
    add("--again", action="store_true", help="rerun notebooks that are already graded")
    add("--practice", action="store_true", help="the class had the practice file")
    add(
        "--unconfined",
        action="store_true",
        help="let students' code read and change your files, and use the network",
    )

    add = command(
        bundle, "zip the chapters and hand-outs for students, without solutions"
    )
    add("--out", metavar="DIR", type=Path, required=True, help="where to write")

    add = command(translate, "update the catalogues, and the editions made from them")
    add(
        "files",
        metavar="FILE",
        type=Path,
        nargs="*",
        help="English files (default: all)",
    )
    add("--lang", metavar="CODE", help="one language, which may be new (default: all)")
    return course


def main(argv: Sequence[str] | None = None) -> None:
    if argv is None:
        _restart_if_garbled()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # whatever the locale says
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    _run(parser().parse_args(argv))


def _restart_if_garbled() -> None:
    """An ASCII locale garbles a Chinese path or column name, and Sphinx fails on it."""
    names = "".join([*sys.argv, os.getcwd(), sys.prefix])
    if sys.getfilesystemencoding() == "ascii" and not names.isascii():
        os.environ["PYTHONUTF8"] = "1"  # for the programs that this one starts
        os.execv(sys.executable, [sys.executable, "-Xutf8", *sys.orig_argv[1:]])


def _run(args: argparse.Namespace) -> None:
    from helpers.language import ENGLISH, _, in_language

    with in_language(args.lang if args.run in (init, report) else ENGLISH):
        try:
            args.run(args)
        except BrokenPipeError:  # as with `| head`
            sys.stderr.close()
        except OSError as error:
            file, why = error.filename, error.strerror
            named = _("Cannot open {file}: {why}.", file=file, why=why)
            sys.exit(named if file else str(error))  # a full disk names no file
        except ValueError as error:
            sys.exit(str(error))
