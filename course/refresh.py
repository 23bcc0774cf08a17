"""Run notebooks from top to bottom and save their outputs.

python -m course.refresh book/*.ipynb
"""

import argparse
import os
import sys
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import nbformat
from matplotlib.image import imread
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from course import NO_PROGRESS_BARS

# The same on every machine, whatever kernel or Python version last saved the file.
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


class NotebookWarned(Exception):
    """A cell wrote to stderr."""


def refresh(path: Path, notebook: NotebookNode | None = None) -> bool:
    """Run a notebook, by default the file's own, and say whether the file changed.

    A failure saves nothing.
    """
    saved = nbformat.read(path, as_version=4).cells if path.exists() else []
    notebook = notebook or nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        config=Config(KernelManager=Config(transport_encryption="auto")),
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute(env={**os.environ, **NO_PROGRESS_BARS})
    for cell, saved_cell in zip(notebook.cells, saved, strict=False):
        keep_unchanged_figures(cell, saved_cell)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise NotebookWarned(
                    f"This cell warns:\n{cell.source}\n\n{output.text}"
                )
    return save(notebook, path)


def save(notebook: NotebookNode, path: Path) -> bool:
    notebook.metadata = nbformat.from_dict(METADATA)
    data = f"{nbformat.writes(notebook)}\n".encode()
    if changed := not path.exists() or path.read_bytes() != data:
        path.write_bytes(data)
    return changed


def keep_unchanged_figures(cell: NotebookNode, saved: NotebookNode) -> None:
    """Another machine shades the edge of a line a little differently: ignore that."""
    for new, old in zip(
        cell.get("outputs", []), saved.get("outputs", []), strict=False
    ):
        images = [output.get("data", {}).get("image/png") for output in (new, old)]
        if all(images):
            a, b = (imread(BytesIO(b64decode(image))) for image in images)
            if a.shape == b.shape and abs(a - b).max() < 0.02:
                new.data["image/png"] = images[1]


def main() -> None:
    parser = argparse.ArgumentParser(description="Re-run notebooks and save them.")
    parser.add_argument("notebooks", nargs="+", type=Path)
    for path in parser.parse_args().notebooks:
        try:
            print(f"{path}: {'updated' if refresh(path) else 'unchanged'}")
        except (CellExecutionError, NotebookWarned, OSError) as error:
            sys.exit(f"{path} was not saved. {error}")


if __name__ == "__main__":
    main()
