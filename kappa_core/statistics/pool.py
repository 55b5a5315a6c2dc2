"""The observed side of every coefficient: the units, and how much each one disagrees."""

from collections import defaultdict
from functools import cached_property
from math import fsum
from typing import NamedTuple

from ..ratings import Ratings, Tally, size_of
from .distances import Distance, Mass


class Group(NamedTuple):
    """The units that share one tally."""

    tally: Tally
    units: int
    size: int  # ratings in each unit
    disagreement: float  # the mean distance over each unit's pairs of ratings


class Pool:
    """Units that count equally. One with a single rating informs the shares, and nothing else."""

    def __init__(self, ratings: Ratings, distance: Distance) -> None:
        self.ratings = ratings
        self.distance = distance
        self.groups = []
        for tally, units in ratings.tallies.items():
            size = size_of(tally)
            if self.keeps(size):
                pairs = size * (size - 1) or 1
                self.groups.append(Group(tally, units, size, distance.within(dict(tally)) / pairs))
        self.sizes = {size: n for size, n in sorted(ratings.sizes.items()) if self.keeps(size)}
        self.units = sum(self.sizes.values())
        self.paired_units = ratings.paired_units
        self.total = sum(size * units for size, units in self.sizes.items())
        self.weights = {size: self.weight(size) for size in self.sizes}

    def keeps(self, size: int) -> bool:
        return True

    def weight(self, size: int) -> float:
        """A unit's weight in the observed disagreement. The weights average 1."""
        return self.units / self.paired_units if size > 1 else 0.0

    def share_weight(self, size: int) -> float:
        """A unit's weight in the category shares."""
        return 1.0

    @cached_property
    def disagreement(self) -> float:
        terms = [g.units * self.weights[g.size] * g.disagreement for g in self.groups]
        return fsum(terms) / self.units

    @cached_property
    def shares(self) -> Mass:
        # Whole-number totals first, so that the order of the units cannot move a last digit.
        totals: defaultdict[tuple[int, int], int] = defaultdict(int)
        for tally, units, size, _ in self.groups:
            for category, times in tally:
                totals[category, size] += times * units
        shares: defaultdict[int, float] = defaultdict(float)
        for (category, size), total in sorted(totals.items()):
            shares[category] += self.share_weight(size) * total / (size * self.units)
        return dict(shares)


class PairablePool(Pool):
    """Krippendorff's pooling: every rating counts equally, if its unit has another."""

    def keeps(self, size: int) -> bool:
        return size > 1

    def weight(self, size: int) -> float:
        return size * self.units / self.total

    share_weight = weight
