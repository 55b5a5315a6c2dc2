"""Timing rivals in turn, so that a noisy machine slows them alike."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import NamedTuple

# A small process starts the command, or the command would inherit this one's peak memory.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    answer: float
    megabytes: float = 0


def call(work: Callable[[], float | None], repeats: int = 1) -> Run:
    start = time.perf_counter()
    answers = [work() for _ in range(repeats)]
    return Run((time.perf_counter() - start) / repeats, answers[0] or 0)


def process(answer: Callable[[str], float], *arguments: object) -> Run:
    """A whole Python process, whose output `answer` turns into the estimate."""
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    seconds, peak = map(float, done.stderr.split()[-2:])
    return Run(seconds, answer(done.stdout), peak / (2**20 if sys.platform == "darwin" else 2**10))


def in_turn(
    rivals: Mapping[str, Callable[[], Run]], rounds: int, *, agree: bool = True
) -> dict[str, Run]:
    """Each rival's median. Unless told otherwise, their answers must agree to three decimals."""
    runs: dict[str, list[Run]] = {name: [] for name in rivals}
    for _ in range(rounds):
        for name, rival in rivals.items():
            runs[name].append(rival())
    answers = [run.answer for each in runs.values() for run in each]
    if agree and max(answers) - min(answers) > 0.00051:
        sys.exit(f"The answers differ: {runs}")
    return {name: Run(*map(median, zip(*each, strict=True))) for name, each in runs.items()}


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def versus(work: str, ours: Run, peer: str, theirs: Run, goal: str) -> None:
    ratio = f"{theirs.seconds / ours.seconds:.1f}×"
    row(work, shown(ours.seconds), f"{peer}: {shown(theirs.seconds)}", ratio, goal)
