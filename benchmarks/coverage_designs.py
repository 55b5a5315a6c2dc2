"""How often the intervals for clusters, differences, models and measurements hold the truth."""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

from kappa_core.statistics.clusters import Sampled
from kappa_core.statistics.differences import Difference, combined_margin
from kappa_core.statistics.distributions import critical_z
from kappa_core.statistics.fit import Fit
from kappa_core.statistics.measurement_error import Bias, Limit, Spread

from .coverage_grid import LEVEL, Cell, grid

SEED = 3  # not the one on which the rules for unequal clusters were chosen
MOST_ERROR, LOW_COVERAGE, MOST_LOW_CELLS = 2.5, 90, 0.05


class Outcome(NamedTuple):
    """Percentages of the studies that have an interval, and of those that have none."""

    cell: Cell
    coverage: float
    wald: float
    without: float


def classical_se(fit: Fit) -> float | None:
    """The shipped error, which allows for clusters, or else the usual large-sample one."""
    match fit:
        case Difference() if fit.se() is None:
            first, second = classical_se(fit.first), classical_se(fit.second)
            return combined_margin(first, second, fit.correlation) if first and second else None
        case Sampled() if fit.se() is None and fit.jackknife and fit.estimate is not None:
            k = fit.jackknife.ratings
            return fit.jackknife.error * (1 - fit.estimate) * (1 + (k - 1) * fit.estimate) / k
        case Spread():
            return (fit.estimate or 0) / sqrt(2 * fit.nominal_df)
        case Bias():
            return (fit.deviation.estimate or 0) / sqrt(fit.units)
        case Limit():
            return (classical_se(fit.bias) or 0) * sqrt(1 + critical_z(LEVEL) ** 2 / 2)
    return fit.se()


def simulate(cell: Cell, studies: int, random: np.random.Generator) -> dict[str, Outcome]:
    held: defaultdict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for _ in range(studies):
        for family, fit, truth in cell(random):
            if fit.estimate is not None and (interval := fit.interval(LEVEL)):
                margin = critical_z(LEVEL) * (classical_se(fit) or 0)
                by_wald = abs(fit.estimate - truth) <= margin
                held[family].append((interval.low <= truth <= interval.high, by_wald))
    outcomes = {}
    for family, hits in held.items():
        own, wald = 100 * np.mean(hits, 0)
        outcomes[family] = Outcome(cell, own, wald, 100 - 100 * len(hits) / studies)
    return outcomes


def mean_error(coverages: Sequence[float]) -> float:
    return fmean(abs(coverage - 100 * LEVEL) for coverage in coverages)


def print_row(family: str, outcomes: Sequence[Outcome]) -> bool:
    """Whether the family meets the goals."""
    own, wald = [each.coverage for each in outcomes], [each.wald for each in outcomes]
    low = sum(coverage < LOW_COVERAGE for coverage in own)
    close = mean_error(own) <= MOST_ERROR and mean_error(own) < mean_error(wald)
    met = close and low <= MOST_LOW_CELLS * len(own)
    print(
        f"| {family} ({len(own)}) | {mean_error(own):.1f} / {min(own):.0f} | {fmean(own):.1f} "
        f"| {low} | {mean_error(wald):.1f} / {min(wald):.0f} | {'yes' if met else 'no'} |"
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=400, help="per cell (default: 400)")
    parser.add_argument("--only", nargs="+", metavar="STUDY", help="such as clusters, or models")
    parser.add_argument("--seed", type=int, default=SEED)
    given = parser.parse_args()
    families: defaultdict[str, list[Outcome]] = defaultdict(list)
    for index, cell in enumerate(grid()):
        if not given.only or cell.func.__name__ in given.only:
            random = np.random.default_rng([given.seed, index])
            for family, outcome in simulate(cell, given.studies, random).items():
                families[family].append(outcome)
    everything = [outcome for outcomes in families.values() for outcome in outcomes]
    print("Mean |coverage − 95| in points / lowest coverage in %\n")
    print("| Family (cells) | Default | Mean coverage | Cells under 90% | Wald | Goals met |")
    print("| --- " * 6 + "|")
    met = [print_row(*family) for family in [*families.items(), ("All", everything)]]
    without = [outcome.without for outcome in everything]
    print(f"\nNo interval, and skipped: {fmean(without):.2f}% (at worst {max(without):.1f}%)")
    for family, outcomes in families.items():
        for cell, coverage, *_ in outcomes:
            if coverage < LOW_COVERAGE:
                print(f"  {coverage:.1f}%  {family}: {', '.join(map(repr, cell.args))}")
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
