"""What people wait for: imports, commands, notebooks and builds."""

from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from course import ROOT
from scripts.benchmark.files import write_predictions
from scripts.benchmark.measure import command, times

COURSE = ["-m", "course"]
IMPORTS = "import sklearn.linear_model, sklearn.metrics"
REPORT = """import sys, pandas as pd
from sklearn.metrics import classification_report, confusion_matrix
path = sys.argv[1]
table = pd.read_csv(path) if path[-1] == "v" else pd.read_excel(path, engine="calamine")
pair = table["true"], table["predicted"]
print(confusion_matrix(*pair), classification_report(*pair))"""


def beside_peers(folder: Path) -> None:
    def row(title: str, ours: list[str], peer: list[str], runs: int = 3) -> None:
        a, b = command(*ours, runs=runs), command(*peer, runs=runs)
        print(f"| {title} | {a} | {b} | {times(b.seconds / a.seconds)} |", flush=True)

    print("| Command | Ours | Peer | Speed-up |\n|---|--:|--:|--:|")
    row("`import helpers`", ["-c", "import helpers"], ["-c", IMPORTS])
    row("`course --help`", [*COURSE, "--help"], ["-m", "nbgrader", "--help"])
    for kind, n, K in [
        *(("csv", n, 10) for n in (100, 100_000, 1_000_000)),
        ("csv", 1_000_000, 200),
        ("xlsx", 100_000, 10),
    ]:
        path = str(write_predictions(folder / f"predictions.{kind}", n, K))
        title = f"`course report`, {kind}, {n:,} rows, {K} classes"
        row(title, [*COURSE, "report", path], ["-c", REPORT, path], runs=2)


def alone(folder: Path) -> None:
    def row(title: str, *arguments: str | Path) -> None:
        print(f"| {title} | {command(*arguments, cwd=folder, runs=1)} |", flush=True)

    print("\n| Wait | Time and memory |\n|---|--:|")
    table = write_predictions(folder / "predictions.csv", 100_000)
    row(
        "`course report --html`, 100,000 rows",
        *COURSE,
        "report",
        table,
        "--html",
        "r.html",
    )
    row("`course init`", *COURSE, "init", ".")
    for path in sorted(folder.glob("book/*.ipynb")):
        row(f"Notebook {path.stem}", "-m", "course.refresh", path)

    command(*COURSE, "init", ".", "--lang", "zh", cwd=folder, runs=1)
    if (runtime := ROOT / "_build/python").exists():  # so that no download is timed
        (folder / "_build").mkdir()
        (folder / "_build/python").symlink_to(runtime)
    row("`course build`, both editions", *COURSE, "build")
    row("Again, with nothing changed", *COURSE, "build")
    notebook = nbformat.read(path := folder / "book/03-metrics.ipynb", 4)
    notebook.cells[0].source += "\n\nOne more sentence."
    nbformat.write(notebook, path)
    row("Again, after editing chapter 3", *COURSE, "build")


def main() -> None:
    for part in beside_peers, alone:
        with TemporaryDirectory() as folder:
            part(Path(folder))
