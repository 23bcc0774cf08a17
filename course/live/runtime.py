"""Fetch the Python that runs in the browser: Pyodide from npm, and NumPy from PyPI."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from course import material

# The wheel's platform must be the one that this Pyodide was built for.
PYODIDE, NUMPY = "314.0.8", "2.6.0"
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
FOLDER = material.FOLDER / f"_build/python/{PYODIDE}-{NUMPY}"
# Some hosts do not serve .mjs as JavaScript.
FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
NOTICE = f"""\
Pyodide {PYODIDE}, unchanged but for two file names, is under the Mozilla Public
License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at
https://github.com/pyodide/pyodide. It holds CPython, under the PSF licence
(https://docs.python.org/3/license.html).
numpy.zip is NumPy {NUMPY} less its tests, headers and stubs. Its licences are inside.
"""


class Unavailable(Exception):
    """A download could not be made."""


def prepare() -> bool:
    """Make sure that ``FOLDER`` holds the runtime, or say in one line why not."""
    if FOLDER.exists():
        return True
    FOLDER.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=FOLDER.parent) as temporary:
        work = Path(temporary)
        try:
            _fetch(work)
        except Unavailable as why:
            print(f"The exercises will have no Run button: {why}.", flush=True)
            return False
        if not FOLDER.exists():  # another build may have been quicker
            os.rename(work / "runtime", FOLDER)
    return True


def npm_package(name: str, sha256: str, work: Path) -> tarfile.TarFile:
    """Download a package's archive, without installing it or running its scripts."""
    if not (npm := shutil.which("npm")):
        raise Unavailable("npm is not installed")
    command = [npm, "pack", "--ignore-scripts", "--fetch-retries=0", name]
    return tarfile.open(_download(name, command, work, "*.tgz", sha256))


def _fetch(work: Path) -> None:
    out = work / "runtime"
    out.mkdir()
    with npm_package(f"pyodide@{PYODIDE}", PYODIDE_SHA256, work) as package:
        for name, served in FILES.items():
            file = package.extractfile(f"package/{name}")
            assert file
            (out / served).write_bytes(file.read())

    name = f"numpy=={NUMPY}"
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    path = _download(name, [*pip, *PLATFORM, name], work, "*.whl", NUMPY_SHA256)
    with (
        zipfile.ZipFile(path) as wheel,
        zipfile.ZipFile(out / "numpy.zip", "w", zipfile.ZIP_DEFLATED) as lean,
    ):
        for name in wheel.namelist():
            if "/tests/" not in name and not name.endswith((".pyi", ".h", ".a")):
                lean.writestr(name, wheel.read(name))
    (out / "NOTICE.txt").write_text(NOTICE, "utf-8")


def _download(
    name: str, command: list[str], work: Path, kind: str, sha256: str
) -> Path:
    result = subprocess.run(command, cwd=work, capture_output=True)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise Unavailable(f"{name} could not be downloaded ({reason.strip()})")
    (path,) = work.glob(kind)
    if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise ValueError(f"The download of {name} is not the file that is pinned.")
    return path
