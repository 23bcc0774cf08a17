"""The machinery around the lessons: the command, the site, the homework, the checks."""

from pathlib import Path

CODE = Path(__file__).parents[1]
# The repository, for the homework's sources and the catalogues. A wheel has neither.
ROOT = CODE if (CODE / "book/setup.md").exists() else Path()

# For a notebook that runs unattended. A progress bar would put timings in its output.
NO_PROGRESS_BARS = {"TQDM_DISABLE": "1"}


def folder_of(language: str) -> str:
    """English is at the top, in the sources and on the site. The others are below."""
    return "" if language == "en" else language


def edition_of(path: Path | str, language: str) -> Path:
    """Where a language has its book/x or homework/x: book/zh/x, homework/zh/x."""
    top, *rest = Path(path).parts
    return Path(top, folder_of(language), *rest)


def helper_files() -> list[Path]:
    """The code, data and catalogues of ``helpers``, without caches or hidden files."""
    paths = sorted((CODE / "helpers").rglob("[!.]*.*"))
    return [
        p for p in paths if p.is_file() and not p.parent.name.startswith((".", "__"))
    ]
