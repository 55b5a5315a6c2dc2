"""How often each 95% interval holds the true value, in seeded simulated studies."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import t as student

from kappa_core.analysis import Analysis
from kappa_core.ratings import Categories, NamedRatings
from kappa_core.statistics.fit import Fit

from .coverage_bootstrap import GAP, Floats, percentile_interval, resampling_weights

SEED = 1
LEVEL = 0.95
UNITS = (20, 60, 200)
KAPPAS = (0.3, 0.5, 0.7, 0.9)
CATEGORIES = (2, 3, 5)
DOMINANT_SHARE = 0.8
METHODS = ("Default", "Wald", "Gwet t", "Percentile bootstrap")
# Drawing the resamples costs more than using them, so a few studies share one draw.
_STUDIES_PER_DRAW = 50


class Design(NamedTuple):
    name: str
    measure: str
    raters: int
    gaps: float = 0.0
    weights: str = "none"


DESIGNS = (
    Design("Cohen", "cohen", 2),
    Design("Cohen, quadratic", "cohen", 2, weights="quadratic"),
    Design("Fleiss, 3 raters", "fleiss", 3),
    Design("Alpha, 3 raters, 20% gaps", "krippendorff", 3, gaps=0.2),
    Design("AC1, 2 raters", "gwet", 2),
)


class Cell(NamedTuple):
    design: Design
    units: int
    kappa: float
    categories: int
    skewed: bool

    @property
    def shares(self) -> Floats:
        first = DOMINANT_SHARE if self.skewed else 1 / self.categories
        others = self.categories - 1
        return np.array([first, *[(1 - first) / others] * others])

    @property
    def truth(self) -> float:
        """Under this rater model every coefficient but AC1 equals kappa, whatever the weights."""
        if self.design.measure != "gwet":
            return self.kappa
        unlike = 1 - float(self.shares @ self.shares)
        return 1 - (1 - self.kappa) * unlike / (1 - unlike / (self.categories - 1))


class Score(NamedTuple):
    """One method in one cell. All but the width are percentages of the studies."""

    coverage: float
    too_high: float  # the lower limit lies above the truth
    too_low: float
    width: float


class Outcome(NamedTuple):
    cell: Cell
    undefined: float
    scores: Sequence[Score]  # by METHODS


def grid() -> Iterator[Cell]:
    for cell in map(Cell._make, product(DESIGNS, UNITS, KAPPAS, CATEGORIES, (False, True))):
        # With two categories, weights change nothing.
        if cell.design.weights == "none" or cell.categories > 2:
            yield cell


def draw_studies(cell: Cell, studies: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Each rater sees the true category with probability √κ, or else guesses from the shares."""
    shape = (studies, cell.units, cell.design.raters)
    truths = random.choice(cell.categories, (*shape[:2], 1), p=cell.shares)
    guesses = random.choice(cell.categories, shape, p=cell.shares)
    given = np.where(random.random(shape) < sqrt(cell.kappa), truths, guesses)
    return np.where(random.random(shape) < cell.design.gaps, GAP, given)


def shipped_fit(cell: Cell, study: NDArray[np.int64]) -> Fit:
    patterns = {
        marks: count
        for row, count in Counter(map(tuple, study.tolist())).items()
        if (marks := tuple(mark for mark in enumerate(row) if mark[1] != GAP))
    }
    categories = Categories([str(k) for k in range(cell.categories)], ordered=True)
    ratings = NamedRatings(categories, [str(j) for j in range(cell.design.raters)], patterns)
    return Analysis(ratings, cell.design.measure, cell.design.weights).headline


def simulate(cell: Cell, studies: int, random: np.random.Generator) -> Outcome:
    design = cell.design
    critical_t = student.ppf((1 + LEVEL) / 2, np.arange(1, cell.units))
    limits = []
    for index, study in enumerate(draw_studies(cell, studies, random)):
        if index % _STUDIES_PER_DRAW == 0:
            resamples = resampling_weights(cell.units, random)
        fit = shipped_fit(cell, study)
        default, wald, se = fit.interval(LEVEL), fit.wald(LEVEL), fit.se()
        if fit.estimate is None or default is None or wald is None or se is None:
            continue
        # Gwet's variance divides by n − 1, and of the shipped ones only Cohen's does not.
        se *= sqrt(fit.units / (fit.units - 1)) if design.measure == "cohen" else 1
        margin = critical_t[fit.units - 2] * se
        gwet = (fit.estimate - margin, fit.estimate + margin)
        bootstrap = percentile_interval(
            study, cell.categories, design.measure, design.weights, resamples, LEVEL
        )
        limits.append([default[:2], wald[:2], gwet, bootstrap])
    lows, highs = np.clip(limits, -1, 1).T
    too_high, too_low = 100 * (lows > cell.truth).mean(1), 100 * (highs < cell.truth).mean(1)
    scores = map(Score, 100 - too_high - too_low, too_high, too_low, (highs - lows).mean(1))
    return Outcome(cell, 100 * (1 - len(limits) / studies), list(scores))


def mean_error(scores: Sequence[Score]) -> float:
    return fmean(abs(score.coverage - 100 * LEVEL) for score in scores)


def by_method(outcomes: Sequence[Outcome]) -> list[Sequence[Score]]:
    return list(zip(*(outcome.scores for outcome in outcomes), strict=True))


def print_table(outcomes: Sequence[Outcome]) -> None:
    groupings: list[Callable[[Cell], str]] = [
        lambda cell: cell.design.name,
        lambda cell: f"{cell.units} units",
        lambda cell: "Skewed" if cell.skewed else "Balanced",
        lambda _: "All",
    ]
    print("Mean |coverage − 95| in points / lowest coverage in % / mean width\n")
    print("| Cells |", " | ".join(METHODS), "|")
    print("| --- " * (1 + len(METHODS)) + "|")
    for group_of in groupings:
        for name in dict.fromkeys(group_of(outcome.cell) for outcome in outcomes):
            group = [outcome for outcome in outcomes if group_of(outcome.cell) == name]
            entries = [
                f"{mean_error(scores):.2f} / {min(s.coverage for s in scores):.0f} / "
                f"{fmean(s.width for s in scores):.3f}"
                for scores in by_method(group)
            ]
            print(f"| {name} ({len(group)}) |", " | ".join(entries), "|")


def print_weak_spots(outcomes: Sequence[Outcome]) -> None:
    for method, scores in zip(METHODS, by_method(outcomes), strict=True):
        print(
            f"{method}: lower limit too high in {fmean(s.too_high for s in scores):.1f}% "
            f"(at worst {max(s.too_high for s in scores):.1f}%), upper limit too low in "
            f"{fmean(s.too_low for s in scores):.1f}% "
            f"(at worst {max(s.too_low for s in scores):.1f}%), "
            f"{sum(s.coverage < 90 for s in scores)} cells under 90%"
        )
    undefined = [outcome.undefined for outcome in outcomes]
    print(f"Undefined, and skipped: {fmean(undefined):.2f}% (at worst {max(undefined):.1f}%)")
    print("\nThe default interval's lowest and highest coverage:")
    ranked = sorted(outcomes, key=lambda outcome: outcome.scores[0].coverage)
    for cell, _, scores in [*ranked[:5], *ranked[-3:]]:
        print(
            f"  {scores[0].coverage:.1f}%  {cell.design.name}, {cell.units} units, kappa "
            f"{cell.kappa}, {cell.categories} {'skewed' if cell.skewed else 'balanced'} categories"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000, help="per cell (default: 1000)")
    studies = parser.parse_args().studies
    outcomes = [
        simulate(cell, studies, np.random.default_rng([SEED, index]))
        for index, cell in enumerate(grid())
    ]
    print_table(outcomes)
    print()
    print_weak_spots(outcomes)
    own, *others = map(mean_error, by_method(outcomes))
    print("\nThe default's mean error as a share of the others' (the goal is at most 1/3):")
    for method, error in zip(METHODS[1:], others, strict=True):
        print(f"  {own / error:.2f} of {method}")
    return int(3 * own > min(others))


if __name__ == "__main__":
    raise SystemExit(main())
