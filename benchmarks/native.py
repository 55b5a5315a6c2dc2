"""The command and the API."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sklearn.metrics import cohen_kappa_score

import kappa_core

from . import inputs, peers
from .timing import Run, call, in_turn, process, row, shown, versus


def command(paths: Sequence[Path]) -> Run:
    """The whole default report, as a user would ask for it."""

    def headline(report: str) -> float:
        return float(re.findall(r"(?m)= (-?[\d.]+).*\n====", report)[0])

    return process(headline, "-m", "kappa_core", *paths)


def peer(name: str, path: Path) -> Run:
    # -P keeps this folder off the path, where its modules would hide the peers' own.
    return process(float, "-P", peers.__file__, name, path)


def large_files(rounds: int) -> None:
    for work, paths, names in (
        ("CSV, 1,000,000 × 2", inputs.wide(1_000_000), list(peers.PEERS)),
        ("CSV, 100,000 × 6 with gaps", inputs.wide(100_000, 6, 0.15), ["krippendorff", "irrCAC"]),
    ):
        rivals = {name: partial(peer, name, paths[0]) for name in names}
        runs = in_turn({"ours": partial(command, paths), **rivals}, rounds)
        ours = runs.pop("ours")
        fastest = min(runs, key=runs.__getitem__)
        versus(f"{work}, whole process", ours, f"pandas, {fastest}", runs[fastest], "2×")
        leanest = min(run.megabytes for run in runs.values())
        memory = f"{ours.megabytes:.0f} MB", f"the leanest: {leanest:.0f} MB"
        row(f"{work}, peak memory", *memory, f"{leanest / ours.megabytes:.1f}×", "2×")


def lists(rounds: int) -> None:
    def with_interval(first: list[str], second: list[str]) -> float | None:
        result = kappa_core.cohen_kappa(first, second)
        return result.estimate if result.interval else None

    for units, repeats in ((100, 200), (1_000_000, 1)):
        first, second = map(list, zip(*inputs.ratings(units, 2), strict=True))
        rivals = {
            name: partial(call, partial(function, first, second), repeats)
            for name, function in (("ours", with_interval), ("theirs", cohen_kappa_score))
        }
        ours, theirs = in_turn(rivals, rounds).values()
        versus(f"`cohen_kappa`, {units:,} strings", ours, "scikit-learn", theirs, "2×")


def growth(small: Sequence[Path], large: Sequence[Path], rounds: int) -> list[str]:
    """The API on both inputs, the ratio of the two, and the command on the large one."""

    def api(paths: Sequence[Path]) -> float | None:
        report = kappa_core.analyze(paths)
        return report.results[0].estimate if [each.interval for each in report.results] else None

    rivals = {str(paths): partial(call, partial(api, paths)) for paths in (small, large)}
    times = [run.seconds for run in in_turn(rivals, rounds, agree=False).values()]
    return [*map(shown, times), f"{times[1] / times[0]:.1f}×", shown(command(large).seconds)]
