"""Time a call or a command, and find its peak memory. The method needs Linux."""

import ctypes
import multiprocessing
import resource
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

PATIENCE = 120  # seconds
# A command starts with its parent's peak memory, so run it from a small parent.
PEAK = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds = time.perf_counter() - start
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""

Job = Callable[[], Any]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    answer: Any = None

    def __str__(self) -> str:
        short = self.seconds < 0.9995
        time = f"{1000 * self.seconds:.3g} ms" if short else f"{self.seconds:.3g} s"
        return f"{time}, {self.megabytes:,.0f} MB"


@dataclass(frozen=True)
class Contest:
    """``agree`` compares our answer with a peer's. The fastest peer sets the ratio."""

    title: str
    ours: Job
    peers: list[Job]
    agree: Callable[[Any, Any], bool]
    remark: Callable[[Any, Any], str] = lambda ours, theirs: "yes"


def print_contests(contests: Iterable[Contest]) -> None:
    """Print a row for each, and fail at the end if any answers differ."""
    print("| Work | `helpers` | Peer | Speed-up | Agree |\n|---|--:|--:|--:|---|")
    wrong = []
    for contest in contests:
        ours = call(contest.ours)
        if ours is None:
            sys.exit(f"{contest.title}: helpers took over {PATIENCE} s.")
        if peers := list(filter(None, map(call, contest.peers))):
            best = min(peers, key=lambda peer: peer.seconds)
            verdict = contest.remark(ours.answer, best.answer)
            if not all(contest.agree(ours.answer, peer.answer) for peer in peers):
                wrong.append(contest.title)
                verdict = "NO"
            rest = f"{best} | {times(best.seconds / ours.seconds)} | {verdict}"
        else:
            rest = (
                f"over {PATIENCE} s | over {times(PATIENCE / ours.seconds)} | unknown"
            )
        print(f"| {contest.title} | {ours} | {rest} |", flush=True)
    if wrong:
        sys.exit(f"The answers differ: {'; '.join(wrong)}.")


def times(ratio: float) -> str:
    return f"{ratio:,.{(ratio < 10) + (ratio < 1)}f}×"


def call(job: Job) -> Cost | None:
    """Measure in a copy of this process, which is stopped if it takes too long."""
    ctypes.CDLL(None).malloc_trim(0)  # or memory that is used again would not count
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(
        target=_measure, args=(job, sender)
    )
    child.start()
    sender.close()  # so that a child that dies is an error, not a long wait
    cost = receiver.recv() if receiver.poll(PATIENCE) else None
    child.kill()
    child.join()
    return cost


def _measure(job: Job, sender: Connection) -> None:
    """The best of as many runs as fit in three seconds, up to 200."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = time.perf_counter()
    answer = job()
    first = time.perf_counter() - start
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    later = timeit.repeat(job, number=1, repeat=min(199, int(3 / first)))
    sender.send(Cost(min([first, *later]), added / 1024, answer))


def command(*arguments: str | Path, cwd: Path | None = None, runs: int = 3) -> Cost:
    """Run Python with these arguments, start-up included, and keep the best run."""
    line = [sys.executable, "-c", PEAK, sys.executable, *arguments]
    results = (subprocess.check_output(line, cwd=cwd).split() for _ in range(runs))
    seconds, kilobytes = min((float(s), int(kb)) for s, kb in results)
    return Cost(seconds, kilobytes / 1024)
