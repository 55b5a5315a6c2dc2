"""The studies on which the intervals for a design's questions are tried. No cell is dropped."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import sqrt
from typing import NamedTuple

import numpy as np

from kappa_core.analysis.units import in_blocks
from kappa_core.ratings import Design
from kappa_core.statistics.clusters import Sampled
from kappa_core.statistics.distributions import critical_z
from kappa_core.statistics.fit import Fit
from kappa_core.statistics.kernel import ChanceCorrected
from kappa_core.statistics.pooled_kappa import PooledKappa

from . import coverage_worlds as world
from .coverage_bootstrap import Floats
from .coverage_worlds import Layout, Random

LEVEL = 0.95
_MEMORY = 0.5  # the share of ratings that a rater makes in the same way on the second occasion

Trial = tuple[str, Fit, float]  # the family, an estimate, and its true value


class Coding(NamedTuple):
    measure: str
    raters: int
    level: str = "nominal"
    gaps: float = 0.0

    def shares(self, skewed: bool) -> Sequence[float]:
        if self.level == "ordinal":
            return (0.6, 0.25, 0.1, 0.05) if skewed else (0.25,) * 4
        return (0.85, 0.15) if skewed else (1 / 3,) * 3


def _design(layout: Layout, group: str = "", occasion: str = "") -> Design:
    return Design(group, occasion, "cluster" * layout.clustered)


def _coded(
    layout: Layout, kappas: Sequence[float], shares: Sequence[float], random: Random
) -> tuple[world.Whole, world.Whole, Floats]:
    """Each unit's block, its true category and its ratings."""
    blocks = layout.draw(random)
    truths = world.true_categories(blocks, shares, random)
    skill = world.unit_skills(blocks, world.skills(kappas, layout), random)
    return blocks, truths, world.rated(truths, skill, shares, random)


def _kappa(layout: Layout, first: float, second: float) -> float:
    return world.true_kappa(*world.skills([first, second], layout).T)


def clusters(
    coding: Coding, layout: Layout, kappa: float, skewed: bool, random: Random
) -> Iterator[Trial]:
    blocks, _, table = _coded(layout, [kappa] * coding.raters, coding.shares(skewed), random)
    table = world.with_gaps(table, coding.gaps, random)
    units = world.units_of(table, world.places(blocks), _design(layout))
    answers, truth = (
        world.answers_of(units, coding.level, coding.measure),
        _kappa(layout, kappa, kappa),
    )
    yield "Kappa or alpha in clusters", answers.analysis.headline, truth
    if coding.gaps and (pair := answers.pairs.get((0, 1))):
        yield "A pair of raters in clusters", pair, truth


def pooled(
    codes: int, raters: int, gaps: float, layout: Layout, kappa: float, random: Random
) -> Iterator[Trial]:
    """Codes of falling frequency. A unit that is hard is hard for all of its codes."""
    blocks = layout.draw(random)
    levels = world.skills([kappa] * raters, Layout(1, 2))
    skill, where = world.unit_skills(blocks, levels, random), world.places(blocks)
    fits, columns = [], []
    for present in np.geomspace(0.4, 0.05, codes):
        shares = (1 - present, present)
        table = world.rated(world.true_categories(blocks, shares, random), skill, shares, random)
        units = world.units_of(world.with_gaps(table, gaps, random), where, Design())
        fit = world.answers_of(
            units, "nominal", "cohen" if raters == 2 else "conger"
        ).analysis.headline
        assert isinstance(fit, ChanceCorrected)
        fits.append(fit)
        given = dict(units.rows)
        columns.append([given.get(place, ()) for place in where])
    rows = list(zip(where, zip(*columns, strict=True), strict=True))
    pool = PooledKappa(fits, Counter(patterns for _, patterns in rows))
    truth = world.true_kappa(levels[:, 0], levels[:, 1])
    if layout.clustered:
        yield (
            "Pooled kappa in clusters",
            Sampled(pool, lambda: in_blocks(rows, _design(layout))),
            truth,
        )
    else:
        yield "Pooled kappa", pool, truth


def groups(
    coding: Coding, layouts: Sequence[Layout], kappas: Sequence[float], skewed: bool, random: Random
) -> Iterator[Trial]:
    tables, where, truths = [], [], []
    for name, layout, kappa in zip("ab", layouts, kappas, strict=True):
        blocks, _, table = _coded(layout, [kappa] * coding.raters, coding.shares(skewed), random)
        tables.append(world.with_gaps(table, coding.gaps, random))
        where += world.places(blocks, name)
        truths.append(_kappa(layout, kappa, kappa))
    units = world.units_of(np.vstack(tables), where, _design(layouts[0], group="group"))
    contrast = world.answers_of(units, coding.level, coding.measure).parts["group"]
    yield "Difference, other units", contrast.differences(2, None)["a", "b"], truths[0] - truths[1]


def occasions(
    coding: Coding, layout: Layout, kappas: Sequence[float], skewed: bool, random: Random
) -> Iterator[Trial]:
    blocks, shares = layout.draw(random), coding.shares(skewed)
    truths, levels = world.true_categories(blocks, shares, random), world.skills(kappas, layout)
    skill, shape = world.unit_skills(blocks, levels, random), (2, len(blocks), coding.raters)
    luck, guesses = random.random(shape), random.choice(len(shares), shape, p=shares)
    same = random.random(shape[1:]) < _MEMORY
    luck[1][same], guesses[1][same] = luck[0][same], guesses[0][same]
    table = np.vstack(list(np.where(luck < skill.T[:, :, None], truths[:, None], guesses))) * 1.0
    where = [*world.places(blocks, occasion="1"), *world.places(blocks, occasion="2")]
    design = _design(layout, occasion="occasion")
    units = world.units_of(world.with_gaps(table, coding.gaps, random), where, design)
    answers = world.answers_of(units, coding.level, coding.measure)
    first, second = (world.true_kappa(each, each) for each in levels.T)
    difference = answers.parts["occasion"].differences(2, None)["1", "2"]
    yield "Difference, same units", difference, first - second
    yield "Over all occasions", answers.analysis.headline, (first + second) / 2
    repeated = float(np.mean(1 - abs(levels[:, 0] - levels[:, 1])))
    if own := answers.within_raters.get("0"):
        yield (
            "Intra-rater",
            own.fit,
            _MEMORY * repeated + (1 - _MEMORY) * world.true_kappa(*levels.T),
        )


def models(
    coding: Coding, layout: Layout, kappas: Sequence[float], skewed: bool, random: Random
) -> Iterator[Trial]:
    """`kappas` say how good the people and two models are. The reference is the truth."""
    people, good, poor = kappas
    skills = [*[people] * coding.raters, good, poor]
    blocks, truths, table = _coded(layout, skills, coding.shares(skewed), random)
    table = np.column_stack([world.with_gaps(table, coding.gaps, random), truths])
    first, second, gold = map(str, range(coding.raters, coding.raters + 3))
    design = _design(layout)._replace(models=(first, second), reference=gold)
    panel = world.answers_of(
        world.units_of(table, world.places(blocks), design), coding.level
    ).panel
    assert panel is not None
    among, with_good, with_poor = (_kappa(layout, people, other) for other in kappas)
    beside = panel.beside_people[first]
    yield "A model with the people", beside.with_raters, with_good
    yield "A model minus the people", beside.difference, with_good - among
    between = panel.models_with_people.differences(2, None)[first, second]
    yield "A model minus a model", between, with_good - with_poor
    yield "Against the reference", panel.against_reference[first].fit, _kappa(layout, good, 1)


def measurements(
    raters: int, gaps: float, layout: Layout, icc: float, long_tails: bool, random: Random
) -> Iterator[Trial]:
    """The raters' means lie apart, from half an error below the truth to half an error above."""
    blocks, error = layout.draw(random), sqrt(1 / icc - 1)
    offsets = error * np.linspace(-0.5, 0.5, raters)
    table = world.measured(blocks, [error] * raters, long_tails, random) + offsets
    units = world.units_of(
        world.with_gaps(table, gaps, random), world.places(blocks), _design(layout)
    )
    answers = world.answers_of(units, "interval", "krippendorff")
    within = error**2 + float(offsets.var(ddof=1))
    alpha = 1 - within / (1 + error**2 + float(offsets.var()))
    where = " in clusters" * layout.clustered
    yield f"Alpha on measurements{where}", answers.analysis.headline, alpha
    if layout.clustered:
        yield "ICC in clusters", answers.analysis.fit("icc2"), 1 / (1 + within)
    errors = answers.errors(LEVEL)
    yield "SEM and SDC", errors["sem"], sqrt(within)
    if "bias" in errors:
        yield "Bias", errors["bias"], -error
        yield (
            "Limits of agreement",
            errors["upper_limit"],
            (critical_z(LEVEL) * sqrt(2) - 1) * error,
        )


def measured_parts(
    role: str, gaps: float, layout: Layout, iccs: Sequence[float], long_tails: bool, random: Random
) -> Iterator[Trial]:
    """Three raters, in two groups or on two occasions. With gaps the coefficient is alpha."""
    errors, blocks = [[sqrt(1 / icc - 1)] * 3 for icc in iccs], layout.draw(random)
    if role == "group":
        tables = [world.measured(blocks, each, long_tails, random) for each in errors]
        where = [*world.places(blocks, "1"), *world.places(blocks, "2")]
    else:
        tables = np.hsplit(world.measured(blocks, errors[0] + errors[1], long_tails, random), 2)
        where = [*world.places(blocks, occasion="1"), *world.places(blocks, occasion="2")]
    table = world.with_gaps(np.vstack(tables), gaps, random)
    units = world.units_of(table, where, _design(layout, **{role: role}))
    difference = world.answers_of(units, "interval").parts[role].differences(2, None)["1", "2"]
    yield "Difference of ICCs or of alphas", difference, iccs[0] - iccs[1]


def measuring_models(
    gaps: float, layout: Layout, errors: Sequence[float], long_tails: bool, random: Random
) -> Iterator[Trial]:
    (people, model), blocks = errors, layout.draw(random)
    table = world.measured(blocks, [people] * 3 + [model], long_tails, random)
    design = _design(layout)._replace(models=("3",))
    units = world.units_of(world.with_gaps(table, gaps, random), world.places(blocks), design)
    panel = world.answers_of(units, "interval").panel
    assert panel is not None
    beside, truth = panel.beside_people["3"], 1 / (1 + (people**2 + model**2) / 2)
    yield "A model with the people, measuring", beside.with_raters, truth
    yield "A model minus the people, measuring", beside.difference, truth - 1 / (1 + people**2)


Cell = partial[Iterator[Trial]]


def grid() -> Iterator[Cell]:
    def cells(study: Callable[..., Iterator[Trial]], *axes: Sequence[object]) -> Iterator[Cell]:
        return (partial(study, *values) for values in product(*axes))

    both = (False, True)
    cohen, sparse = Coding("cohen", 2), Coding("krippendorff", 4, gaps=0.25)
    graded = Coding("fleiss", 3, "ordinal")
    clustered = [Layout(n, *size) for n in (6, 15, 40) for size in ((2, False), (8, True))]
    few, many, nested = Layout(25), Layout(90), Layout(12, 6, uneven=True)
    small = [Layout(12), Layout(40), Layout(8, 5, uneven=True), Layout(25, 2)]
    changes = [(0.5, 0.5), (0.85, 0.6), (0.9, 0.9)]
    panels = [Coding("", 2), Coding("", 4, "ordinal", gaps=0.2)]

    yield from cells(clusters, [cohen, graded, sparse], clustered, (0.5, 0.85), both)
    yield from cells(pooled, (3, 8), (2, 3), (0, 0.2), [few, many, nested], (0.5, 0.85))
    sides = [(few, few), (Layout(15), Layout(120)), (nested, nested)]
    yield from cells(groups, [cohen, sparse], sides, changes, both)
    yield from cells(occasions, [cohen, sparse], [few, many, nested], changes, both)
    yield from cells(models, panels, [few, many, nested], [(0.6, 0.6, 0.4), (0.85, 0.7, 0.7)], both)
    yield from cells(measurements, (2, 4), (0, 0.15), small, (0.6, 0.99), both)
    roles, iccs = ("group", "occasion"), [(0.7, 0.7), (0.95, 0.8)]
    yield from cells(measured_parts, roles, (0, 0.15), small[:3], iccs, both)
    yield from cells(measuring_models, (0, 0.15), small[:3], [(0.3, 0.3), (0.3, 0.7)], both)
