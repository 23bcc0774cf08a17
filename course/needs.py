"""Say what a command lacks, before it imports something that may not be there."""

import tomllib
from importlib.util import find_spec

from course import ROOT
from course.material import FOLDER, ORIGINAL, is_course


def install_command() -> str:
    """What adds the ``book`` extra to this installation."""
    if ORIGINAL == FOLDER and ORIGINAL.samefile("."):
        return "pip install -r requirements.txt"
    # Not by the course's name, which would send pip to an index that does not have it.
    project = tomllib.loads((ORIGINAL / "pyproject.toml").read_text("utf-8"))["project"]
    packages = project["optional-dependencies"]["book"]
    return "pip install " + " ".join(f'"{package}"' for package in packages)


def folder() -> None:
    if not is_course(FOLDER):
        raise ValueError(
            "Run this in the course's folder, the one that holds book and _config.yml. "
            "To make one: course init DIR"
        )


def jupyter_book() -> None:
    if not find_spec("jupyter_book"):
        raise ValueError(f"This needs Jupyter Book: {install_command()}")


def repository() -> None:
    if not (ROOT / "homework/hw1_data.py").exists():
        raise ValueError(
            "This needs files that are only in the course's repository. Run it in a "
            "clone of that, after: pip install -r requirements-teach.txt"
        )
