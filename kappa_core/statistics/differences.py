"""The difference of two coefficients, with an interval built from their own (MOVER)."""

from functools import cached_property
from math import fsum, sqrt

from .clusters import Sampled
from .fit import Fit, Interval

# A correlation that rests on this many disputed units counts for half.
_HALF_TRUSTED = 8


def combined_margin(first: float, second: float, correlation: float = 0.0) -> float:
    """The margin of a difference, from the margins of its two terms (Zou and Donner 2008).

    >>> combined_margin(3, 4)
    5.0
    """
    return sqrt(max(0.0, first**2 + second**2 - 2 * correlation * first * second))


class Difference(Fit):
    """The first less the second. They may rest on the same units, on others, or on some of each."""

    def __init__(self, first: Sampled, second: Sampled) -> None:
        self.first, self.second = first, second
        estimate = None
        if first.estimate is not None and second.estimate is not None:
            estimate = first.estimate - second.estimate
        super().__init__(estimate, max(first.units, second.units), first.cause or second.cause)

    @cached_property
    def paired(self) -> bool:
        return not self.first.sample.blocks.keys().isdisjoint(self.second.sample.blocks)

    @cached_property
    def correlation(self) -> float:
        if not self.paired:
            return 0.0
        first, second = self.first.influences, self.second.influences
        spread = fsum(u * u for u in first.values()) * fsum(u * u for u in second.values())
        shared = fsum(u * second.get(key, 0.0) for key, u in first.items())
        return shared / sqrt(spread) if spread else 0.0

    def se(self) -> float | None:
        first, second = self.first.se(), self.second.se()
        if first is None or second is None:
            return None
        return combined_margin(first, second, self.correlation)

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        first, second = self.first.limits(level), self.second.limits(level)
        a, b = self.first.estimate, self.second.estimate
        if a is None or b is None or first is None or second is None:
            return None
        correlation = self._trusted_correlation
        below = combined_margin(a - first.low, second.high - b, correlation)
        above = combined_margin(first.high - a, b - second.low, correlation)
        return Interval(a - b - below, a - b + above, level, "mover")

    @cached_property
    def _trusted_correlation(self) -> float:
        """A few shared disagreements can give a correlation of 1, and so no width at all."""
        if not self.correlation or (self.first.jackknife and self.second.jackknife):
            return self.correlation
        first, second = self.first.disputed, self.second.disputed
        disputed = sum(max(first.get(key, 0), second.get(key, 0)) for key in {*first, *second})
        return self.correlation * disputed / (disputed + _HALF_TRUSTED)
