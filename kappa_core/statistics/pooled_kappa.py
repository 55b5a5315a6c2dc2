"""One kappa for a set of codes: 1 − ΣDo/ΣDe (De Vries, Elliott, Kanouse and Teleki 2008)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import fsum, sqrt

from ..messages import Message
from ..ratings import NamedRatings, Pattern
from .fit import Fit, Interval
from .kernel import ChanceCorrected, Cohen, Term, moments_of
from .score_interval import Moments, RandomRaters, score_interval

# The number of units that got each combination of patterns, one pattern for each code.
Joint = Mapping[tuple[Pattern, ...], int]

_NO_CODE_VARIES = Message(
    "Every code was applied either to all units or to none, so the pooled kappa is 0 ÷ 0: "
    "undefined."
)


class PooledKappa(Fit):
    """`codes` are Cohen's or Conger's kappas. Without `joint`, there is no interval.

    Codes of one unit are not independent, so the interval sums their terms unit by unit.
    """

    def __init__(self, codes: Sequence[ChanceCorrected], joint: Joint | None) -> None:
        self._codes = codes
        self._joint = joint
        observed = fsum(code.pool.disagreement for code in codes)
        expected = fsum(code.chance.disagreement for code in codes)
        self.observed, self.expected = 1 - observed / len(codes), 1 - expected / len(codes)
        # A code that no one or everyone applied adds 0 to both sums, and has no terms.
        self._weights = {
            at: code.chance.disagreement / expected
            for at, code in enumerate(codes)
            if code.estimate is not None
        }
        units = max(code.units for code in codes)
        if joint:
            units = sum(n for patterns, n in joint.items() if max(map(len, patterns)) > 1)
        if self._weights:
            super().__init__(1 - observed / expected, units)
        else:
            super().__init__(None, units, _NO_CODE_VARIES)

    def se(self) -> float | None:
        if not self._terms:
            return None
        divides_by_n = all(isinstance(code, Cohen) for code in self._codes)
        return sqrt(self._moments.residual_square / (self._size - (0 if divides_by_n else 1)))

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        if self.estimate is None or not self._terms:
            return None
        size = self._size if units is None else round(units * self._size / self.units)
        found = score_interval(self._moments, self._random_raters, size, level)
        return found._replace(high=max(found.high, self.estimate))

    @cached_property
    def _size(self) -> int:
        return sum(term[0] for term in self._terms)

    @cached_property
    def _terms(self) -> list[Term]:
        if self._joint is None or self.units < 2:
            return []
        own = {at: dict(_terms_by_pattern(self._codes[at])) for at in self._weights}
        counted = {
            patterns: count
            for patterns, count in self._joint.items()
            if any(patterns[at] in terms for at, terms in own.items())
        }
        size = sum(counted.values())
        ys, xs = [0.0] * len(counted), [0.0] * len(counted)
        for at, weight in self._weights.items():
            code = self._codes[at]
            theta = code.pool.disagreement / code.chance.disagreement
            # A unit that lacks this code stands at its mean, and the others make up for it.
            stretch = size / code.pool.units
            for unit, patterns in enumerate(counted):
                _, y, x, _ = own[at].get(patterns[at], (0, theta, 1.0, 1.0))
                ys[unit] += weight * (theta + stretch * (y - theta))
                xs[unit] += weight * (1 + stretch * (x - 1))
        return [(n, y, x, x * x) for n, y, x in zip(counted.values(), ys, xs, strict=True)]

    @cached_property
    def _moments(self) -> Moments:
        return moments_of(self._terms, 1 - (self.estimate or 0.0))

    @cached_property
    def _random_raters(self) -> RandomRaters:
        weighted = [(weight, self._codes[at]) for at, weight in self._weights.items()]
        variance = fsum(
            weight**2 * code.random_raters.variance * self._size / code.pool.units
            for weight, code in weighted
        )
        lowest = min(code.random_raters.lowest for _, code in weighted)
        return RandomRaters(variance, 1 + variance, lowest)


def _terms_by_pattern(code: ChanceCorrected) -> Iterator[tuple[Pattern, Term]]:
    ratings = code.pool.ratings
    assert isinstance(ratings, NamedRatings)
    patterns = (p for group in code.pool.groups for p in ratings.patterns_by_tally[group.tally])
    return zip(patterns, code.terms(), strict=True)
