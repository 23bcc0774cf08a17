"""Start the student's side, confined by bubblewrap to Python and its libraries."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
from pathlib import Path

from course import CODE
from course.homework.storage import inside

DISK = 200 * 2**20
OWN_CODE = ["helpers", "course/homework/worker.py", "course/homework/wire.py"]
HOW = (
    "Grading runs students' code inside bubblewrap 0.8 or newer, which needs Linux. On "
    "Debian 12, Ubuntu 24.04 or later, or on either under Windows with WSL 2, run "
    "`sudo apt install bubblewrap`. To run their code with your own rights instead, "
    "able to read and change your files and to use the network, add --unconfined."
)


class Sandbox:
    def __init__(self, confined: bool, private: list[Path]) -> None:
        """``private`` lists what the students' code must not see."""
        self.confined = confined
        packages = [*site.getsitepackages()]
        packages += [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
        path = ["/grader" if confined else str(CODE), *packages]
        python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
        start = f"import sys; sys.path += {path}; import course.homework.worker as w"
        self.command = [python, "-I", "-S", "-Xutf8", "-c", f"{start}; w.main()"]
        if confined:
            self.command = [*_bubblewrap([python, *packages], private), *self.command]

    def start(self, folder: str) -> subprocess.Popen[bytes]:
        """``folder`` is scratch space, for when the code is not confined."""
        home = "/tmp" if self.confined else folder
        passed = ("OPENBLAS_CORETYPE", "SYSTEMROOT")  # Windows needs the second
        return subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            start_new_session=True,  # Ctrl+C is for the grader
            env={
                **{name: os.environ[name] for name in passed if name in os.environ},
                **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], home),
                **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1"),
                "JOBLIB_MULTIPROCESSING": "0",
                "MPLBACKEND": "agg",
                "TQDM_DISABLE": "1",
                "CONFINED": "1" * self.confined,
            },
        )


def _bubblewrap(python: list[str], private: list[Path]) -> list[str]:
    bwrap = shutil.which("bwrap")
    if not bwrap:
        raise ValueError(f"bubblewrap (bwrap) was not found. {HOW}")
    libraries = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"]
    libraries += [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib"]
    shown = {path: path for path in [*libraries, *python] if os.path.exists(path)}
    shown |= {str(CODE / part): f"/grader/{part}" for part in OWN_CODE}
    command = [bwrap, "--unshare-all", "--unshare-user", "--disable-userns"]
    command += ["--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    command += ["--dev", "/dev", "--size", str(DISK), "--tmpfs", "/tmp"]
    for path, seen_as in shown.items():
        command += ["--ro-bind", path, seen_as]
        for secret in private:
            if inside(secret, Path(path)):
                raise ValueError(
                    f"{secret} is inside {path}, which students' code must be able "
                    "to read. Move it elsewhere."
                )
    command += ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]
    trial = subprocess.run([*command, python[0], "-V"], capture_output=True, text=True)
    if trial.returncode:
        raise ValueError(
            f"bubblewrap does not work here. {trial.stderr.strip()}\n{HOW}"
        )
    return command
