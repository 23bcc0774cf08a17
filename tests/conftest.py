import os

import matplotlib
import pytest
from filelock import FileLock
from hypothesis import settings
from nbformat import v4, write

from course import build
from course.refresh import METADATA
from course.settings import site_settings

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def notebook_file(tmp_path):
    """Save cells as a notebook; a string is a code cell."""

    def save(*cells, name="lesson.ipynb"):
        cells = [v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        write(v4.new_notebook(cells=cells, metadata=METADATA), path)
        return path

    return save


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole site, from the notebooks' saved outputs. The workers share one."""

    def without_running(translate):
        files = site_settings(translate)
        files["_config.yml"]["execute"]["execute_notebooks"] = "off"
        return files

    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    with FileLock(folder / "site.lock"), pytest.MonkeyPatch.context() as patch:
        if not (folder / "site/index.html").exists():
            patch.setattr(build, "site_settings", without_running)
            build.build(folder / "site", work=folder / "work")
    return folder / "site"
