"""How far measurements of one unit lie apart, in the data's own units."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from math import fsum, sqrt
from typing import NamedTuple

from ..ratings import NamedRatings, Pattern, Ratings, Tally, size_of
from .differences import combined_margin
from .distributions import critical_f, critical_t, critical_z, f_tail
from .fit import Fit, Interval
from .sampling import Kind, Sample, t_for_blocks

_ENDLESS_DF = 1e15  # F with so many degrees of freedom below is χ² ÷ df
# A rater stands apart whose squared error is this many times the others', beyond chance.
_APART, _BY_CHANCE = 2.5, 0.01


class Spread(Fit):
    """`factor` times a standard deviation, from each kind of unit's sum of squares and its df."""

    def __init__(
        self, sample: Sample, parts: Mapping[Kind, tuple[float, float]], factor: float = 1.0
    ) -> None:
        self._sample, self._parts, self._factor = sample, parts, factor
        self.nominal_df = fsum(count * parts[kind][1] for kind, count in sample.kinds.items())
        squares = fsum(count * parts[kind][0] for kind, count in sample.kinds.items())
        self._variance = squares / self.nominal_df if self.nominal_df else 0.0
        super().__init__(factor * sqrt(self._variance) if self.nominal_df else None, sample.units)

    def times(self, factor: float) -> "Spread":
        return Spread(self._sample, self._parts, factor)

    @cached_property
    def _noise(self) -> float:
        """The variance of the variance, as a share of its square."""
        influences = {
            kind: (squares / self._variance - df) / self.nominal_df
            for kind, (squares, df) in self._parts.items()
        }
        return self._sample.variance_of_sum(influences)

    def _df(self, level: float) -> float:
        """Satterthwaite's, where clusters or long tails make the variance less sure."""
        sample, noise = self._sample, self._noise
        if sample.clustered:
            noise *= (t_for_blocks(level, sample.count, sample.evenness) / critical_z(level)) ** 2
        return max(1.0, min(self.nominal_df, 2 / noise)) if noise else self.nominal_df

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        if not self.estimate or self._sample.count < 2:
            return None
        tail, df = (1 - level) / 2, self._df(level)
        down, up = critical_f(tail, df, _ENDLESS_DF), critical_f(tail, _ENDLESS_DF, df)
        low, high = self.estimate / sqrt(max(1.0, down)), self.estimate * sqrt(max(1.0, up))
        return Interval(low, high, level, "chi-square")


class Bias(Fit):
    """The mean of the first rater's value less the second's."""

    def __init__(self, sample: Sample, values: Sequence[float]) -> None:
        self._sample, n = sample, sample.units
        differences = {kind: values[kind[0][1]] - values[kind[1][1]] for kind in sample.kinds}
        mean = fsum(count * differences[kind] for kind, count in sample.kinds.items()) / n
        super().__init__(mean, n)
        self._offsets = {kind: difference - mean for kind, difference in differences.items()}
        parts = {kind: (offset**2, (n - 1) / n) for kind, offset in self._offsets.items()}
        self.deviation = Spread(sample, parts)

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        sample, deviation = self._sample, self.deviation.estimate
        if self.estimate is None or not deviation or sample.count < 2:
            return None
        reach = critical_t(level, self.units - 1)
        if sample.clustered:
            effect = sample.design_effect(self._offsets)
            reach = max(reach, t_for_blocks(level, sample.count, sample.evenness) * sqrt(effect))
        margin = reach * deviation / sqrt(self.units)
        return Interval(self.estimate - margin, self.estimate + margin, level, "t")


class Limit(Fit):
    """A limit of agreement (Bland and Altman 1986): the bias plus `z` standard deviations."""

    def __init__(self, bias: Bias, z: float) -> None:
        self.bias, self._z = bias, z
        mean, deviation = bias.estimate, bias.deviation.estimate
        limit = None if mean is None or deviation is None else mean + z * deviation
        super().__init__(limit, bias.units)

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        of_bias, spread = self.bias.interval(level), self.bias.deviation
        of_spread = spread.interval(level)
        if self.estimate is None or spread.estimate is None or not (of_bias and of_spread):
            return None
        margin = (of_bias.high - of_bias.low) / 2
        down, up = sorted(self._z * (limit - spread.estimate) for limit in of_spread[:2])
        low = self.estimate - combined_margin(margin, down)
        return Interval(low, self.estimate + combined_margin(margin, up), level, "mover")


def measurement_error(ratings: Ratings, sample: Sample, level: float) -> dict[str, Fit]:
    """`sem` and `sdc`, and for two raters `bias`, `lower_limit` and `upper_limit`."""
    values, z = ratings.categories.values or (), critical_z(level)
    parts: dict[Kind, tuple[float, float]] = {}
    for tally in ratings.tallies:
        if df := size_of(tally) - 1:
            parts |= dict.fromkeys(ratings.kinds_of(tally), (_squares(tally, values), df))
    paired = sample.only(parts.__contains__)
    sem = Spread(paired, parts)
    found: dict[str, Fit] = {"sem": sem, "sdc": sem.times(z * sqrt(2))}
    if len(ratings.raters) == 2 and parts:
        bias = Bias(paired, values)
        found |= {"bias": bias, "lower_limit": Limit(bias, -z), "upper_limit": Limit(bias, z)}
    return found


def mean_of(tally: Tally, values: Sequence[float]) -> float:
    # From one of the values, so that equal ones have exactly their own mean.
    origin = values[tally[0][0]]
    return origin + sum([times * (values[k] - origin) for k, times in tally]) / size_of(tally)


def range_of(tally: Tally, values: Sequence[float]) -> float:
    given = [values[category] for category, _ in tally]
    return max(given) - min(given)


def range_at(ratings: Ratings, share: float) -> float:
    """The smallest range that this share of the units with two ratings stay within."""
    values = ratings.categories.values or ()
    ranges = sorted((range_of(t, values), n) for t, n in ratings.tallies.items() if size_of(t) > 1)
    passed = accumulate(count for _, count in ranges)
    wanted = share * ratings.paired_units
    return next(spread for (spread, _), n in zip(ranges, passed, strict=True) if n >= wanted)


def _squares(tally: Tally, values: Sequence[float]) -> float:
    mean = mean_of(tally, values)
    return sum([times * (values[k] - mean) ** 2 for k, times in tally])


class Apart(NamedTuple):
    rater: int
    offset: float  # from the mean of the others, on average
    sem_without: float


def rater_apart(ratings: NamedRatings, design_effect: float = 1.0) -> Apart | None:
    """The rater whose measurements lie clearly further from the others' than theirs do."""
    values = ratings.categories.values or ()
    # By rater: units, their offsets, their share of the squares, and the others' squares and df.
    sums: defaultdict[int, list[float]] = defaultdict(lambda: [0.0] * 5)

    def enter(pattern: Pattern, mean: float, squares: float) -> None:
        count, size = ratings.patterns[pattern], len(pattern)
        for rater, category in pattern:
            offset = (values[category] - mean) * size / (size - 1)
            own = offset**2 * (size - 1) / size
            for at, amount in enumerate((1, offset, own, max(0.0, squares - own), size - 2)):
                sums[rater][at] += count * amount

    for tally, patterns in ratings.patterns_by_tally.items():
        for pattern in patterns if size_of(tally) > 2 else ():
            enter(pattern, mean_of(tally, values), _squares(tally, values))

    found = []
    for rater, (units, offsets, own, others, df) in sums.items():
        ratio = own / units / max(others / df, own * 1e-12) if own else 0.0
        p = f_tail(ratio, units / design_effect, df / design_effect) if ratio >= _APART else 1.0
        if p * len(sums) < _BY_CHANCE:
            found.append((ratio, Apart(rater, offsets / units, sqrt(others / df))))
    return max(found)[1] if found else None
