"""Populations whose true agreement is known, and studies drawn from them for the shipped code."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kappa_core.analysis import Analysis
from kappa_core.analysis.answers import Answers
from kappa_core.analysis.units import Units, is_linked
from kappa_core.ratings import Categories, Design, NamedRatings, Place

from .coverage_bootstrap import Floats

Random = np.random.Generator
Whole = NDArray[np.int64]

_SKILL_SWING = 0.2  # between easy and hard clusters, either way
_SHARED_TRUTH = 0.5  # of the units that take their cluster's category, or of the true variance
_SHARED_ERROR = 0.3  # of the error variance, which a rater repeats throughout a cluster
_ERROR_SWING = 0.5  # of the error variance, between easy and hard clusters
_TAIL_DF, _SKEW = 5, 0.5


class Layout(NamedTuple):
    """So many blocks: single units, or clusters of this mean size."""

    blocks: int
    size: int = 1
    uneven: bool = False

    @property
    def clustered(self) -> bool:
        return self.size > 1

    def draw(self, random: Random) -> Whole:
        """Each unit's block."""
        sizes = random.geometric(1 / self.size, self.blocks) if self.uneven else self.size
        return np.repeat(np.arange(self.blocks), sizes)

    def __repr__(self) -> str:
        if not self.clustered:
            return f"{self.blocks} units"
        return f"{self.blocks} clusters of {'about ' * self.uneven}{self.size}"


def skills(kappas: Sequence[float], layout: Layout) -> Floats:
    """Each rater's chance of seeing the true category, in an easy and in a hard cluster."""
    middle = np.sqrt(kappas)
    swing = np.minimum(_SKILL_SWING, 1 - middle) * layout.clustered
    return np.array([middle + swing, middle - swing])


def true_kappa(first: Floats, second: Floats) -> float:
    """Of two raters with these skills. It holds for any weights, and for alpha."""
    return float(np.mean(first * second))


def true_categories(blocks: Whole, shares: Sequence[float], random: Random) -> Whole:
    own, common = (random.choice(len(shares), n, p=shares) for n in (len(blocks), blocks[-1] + 1))
    return np.where(random.random(len(blocks)) < _SHARED_TRUTH, common[blocks], own)


def unit_skills(blocks: Whole, skill: Floats, random: Random) -> Floats:
    of_units: Floats = skill[random.integers(2, size=blocks[-1] + 1)[blocks]]
    return of_units


def rated(truths: Whole, skill: Floats, shares: Sequence[float], random: Random) -> Floats:
    """A rater who does not see the true category guesses from the shares."""
    guesses = random.choice(len(shares), skill.shape, p=shares)
    return np.where(random.random(skill.shape) < skill, truths[:, None], guesses).astype(float)


def measured(blocks: Whole, errors: Sequence[float], long_tails: bool, random: Random) -> Floats:
    """True values with a variance of 1, and for each column an error of this deviation."""
    units, count, columns = len(blocks), blocks[-1] + 1, len(errors)
    truths = sqrt(_SHARED_TRUTH) * random.normal(size=count)[blocks]
    truths += sqrt(1 - _SHARED_TRUTH) * random.normal(size=units)
    noise = random.normal(size=(units, columns))
    if long_tails:
        grown = np.exp(_SKEW**2)
        truths = np.exp(_SKEW * truths) / sqrt(grown * (grown - 1))
        noise = random.standard_t(_TAIL_DF, (units, columns)) * sqrt(1 - 2 / _TAIL_DF)
    if count < units:
        shared = random.normal(size=(count, columns))[blocks]
        noise = sqrt(_SHARED_ERROR) * shared + sqrt(1 - _SHARED_ERROR) * noise
        noise *= np.sqrt(1 + _ERROR_SWING * random.choice([-1, 1], count))[blocks, None]
    values: Floats = truths[:, None] + noise * np.array(errors)
    return values


def with_gaps(table: Floats, share: float, random: Random) -> Floats:
    return np.where(random.random(table.shape) < share, np.nan, table)


def places(blocks: Whole, group: str = "", occasion: str = "") -> list[Place]:
    return [Place(str(at), group, occasion, f"{group}{b}") for at, b in enumerate(blocks.tolist())]


def units_of(table: Floats, where: Sequence[Place], design: Design) -> Units:
    """The raters are named 0, 1, 2 and so on. One with no rating at all is left out."""
    active = np.flatnonzero(~np.isnan(table).all(0))
    values = np.unique(table[~np.isnan(table)]).tolist()
    number = {value: at for at, value in enumerate(values)}
    patterns = [
        tuple((rater, number[value]) for rater, value in enumerate(row) if value in number)
        for row in table[:, active].tolist()
    ]
    categories = Categories(list(map(str, values)), values)
    ratings = NamedRatings(categories, list(map(str, active)), Counter(filter(None, patterns)))
    return Units(ratings, design, lambda: zip(where, patterns, strict=True))


def answers_of(units: Units, level: str, measure: str | None = None) -> Answers:
    clusters = (lambda: units.sample) if is_linked(units.design) else None
    everyone = units if units.design.models else None
    return Answers(Analysis(units.ratings, measure, None, level, clusters), units, everyone)
