"""The planner's numbers of units, tried on seeded simulated studies."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, median

import pytest

from kappa_core import KappaError, plan_units
from kappa_core.analysis import Analysis
from kappa_core.ratings import Categories, NamedRatings

from .helpers import of_matrix, of_rows

# The true kappa, the category shares, the raters, and the target for the lower limit.
DESIGNS = [
    (0.8, (1, 1), 2, 0.6),
    (0.95, (1, 1, 1), 2, 0.8),
    (0.3, (9, 1), 2, 0),
    (0.7, (5, 3, 2), 3, 0.55),
]


def interval_of(rows, measure=None):
    """Straight from the kernel, because reading hundreds of tables would take most of the time."""
    values = sorted({value for row in rows for value in row})
    place = {value: k for k, value in enumerate(values)}
    patterns = Counter(tuple(enumerate(map(place.get, row))) for row in rows)
    categories = Categories(list(map(str, values)), list(map(float, values)), ordered=True)
    ratings = NamedRatings(categories, list("ABC"[: len(rows[0])]), patterns)
    return Analysis(ratings, measure).headline.interval(0.95)


def studies(count, units, kappa, shares, raters):
    random = Random(1)
    for _ in range(count):
        truths, *guesses = (
            random.choices(range(len(shares)), shares, k=units) for _ in range(raters + 1)
        )
        yield [
            [truth if random.random() < sqrt(kappa) else guess for guess in guessed]
            for truth, *guessed in zip(truths, *guesses, strict=True)
        ]


def scores(random, units):
    """Three raters' scores with a true ICC of 4/(4 + 1)."""
    truths = [random.gauss(0, 2) for _ in range(units)]
    return [[round(random.gauss(truth, 1), 2) for _ in range(3)] for truth in truths]


@pytest.mark.parametrize(("kappa", "shares", "raters"), [design[:3] for design in DESIGNS])
def test_the_typical_study_reaches_the_width(kappa, shares, raters):
    units = plan_units(kappa, shares, raters=raters, width=0.25).for_width
    found = map(interval_of, studies(100, units, kappa, shares, raters))
    assert median(each.high - each.low for each in found) == pytest.approx(0.25, rel=0.1)


@pytest.mark.parametrize(("kappa", "shares", "raters", "target"), DESIGNS)
def test_four_studies_in_five_clear_the_lower_limit(kappa, shares, raters, target):
    units = plan_units(kappa, shares, raters=raters, lower=target).for_lower
    found = map(interval_of, studies(600, units, kappa, shares, raters))
    assert fmean(each.low > target for each in found) == pytest.approx(0.8, abs=0.06)


def test_a_plan_from_a_pilot_of_scores_holds_for_the_icc():
    random = Random(1)
    plan = of_rows(scores(random, 2000), measure="icc3", plan_lower=0.65, plan_width=0.15)["plan"]
    lows = [interval_of(scores(random, plan["for_lower"]), "icc3").low for _ in range(200)]
    assert fmean(low > 0.65 for low in lows) == pytest.approx(0.8, abs=0.1)
    found = [interval_of(scores(random, plan["for_width"]), "icc3") for _ in range(50)]
    assert median(each.high - each.low for each in found) == pytest.approx(0.15, rel=0.15)


def test_a_large_plan_follows_the_textbook_formulas():
    # Two equal categories give kappa a variance of (1 − κ²)/n.
    plan = plan_units(0.6, width=0.01, lower=0.595)
    assert plan.for_width == pytest.approx(0.64 * (1.96 / 0.005) ** 2, rel=0.01)
    assert plan.for_lower == pytest.approx(0.64 * ((1.96 + 0.8416) / 0.005) ** 2, rel=0.01)
    pilot = of_matrix([[40, 10], [10, 40]], plan_width=0.01, plan_lower=0.595)["plan"]
    assert pilot == pytest.approx(plan._asdict(), abs=1)


@pytest.mark.parametrize("target", [0.6, 0.9])
def test_no_study_clears_a_target_that_is_not_below_the_truth(target):
    assert plan_units(0.6, lower=target).for_lower is None


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"kappa": 1.2}, "between 0 and 1"),
        ({"shares": (1,)}, "at least two categories"),
        ({"shares": (1, 0)}, "above 0"),
        ({"raters": 1}, "2 to 50 raters"),
        ({"raters": 20, "shares": [1] * 20}, "too many categories"),
        ({"width": 0}, "width"),
    ],
)
def test_an_impossible_plan_is_refused(changes, complaint):
    with pytest.raises(KappaError, match=complaint):
        plan_units(**{"kappa": 0.6} | changes)
