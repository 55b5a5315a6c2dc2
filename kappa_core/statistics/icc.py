"""The six intraclass correlations of Shrout and Fleiss (1979), with their F intervals."""

from math import fsum, ulp
from typing import NamedTuple

from ..messages import Message
from ..ratings import NamedRatings
from .distributions import critical_f, f_tail
from .fit import Fit, Interval, Significance

TOO_FEW_COMPLETE = Message(
    "An ICC needs at least two units that every rater scored. "
    "Krippendorff's alpha at the interval level takes scores with gaps."
)
NO_SPREAD = Message(
    "The units' mean scores differ too little for this ICC to be defined. "
    "Score units that cover more of the scale."
)


class Anova(NamedTuple):
    """Mean squares of the two-way table of units by raters."""

    units: int
    raters: int
    between_units: float
    between_raters: float
    residual: float

    @property
    def within_units(self) -> float:
        return (self.between_raters + (self.units - 1) * self.residual) / self.units

    def resized(self, units: int) -> "Anova":
        """The mean squares to expect from another number of such units."""
        rater_variance = max(0.0, self.between_raters - self.residual) / self.units
        return self._replace(units=units, between_raters=self.residual + units * rater_variance)


def anova(complete: NamedRatings) -> Anova | None:
    """The mean squares, with the range of the scores as 1; None with fewer than two units."""
    n, k = complete.paired_units, len(complete.raters)
    if n < 2 or complete.categories.values is None:
        return None
    values = {category: complete.categories.values[category] for category in complete.paired_totals}
    lowest, highest = min(values.values()), max(values.values())
    span = (highest - lowest) or 1
    scores = {category: (value - lowest) / span for category, value in values.items()}
    rater_means = [fsum(scores[c] * t for c, t in m.items()) / n for m in complete.margins]
    grand_mean = fsum(rater_means) / k
    unit_terms, residual_terms = [], []
    for pattern, count in complete.patterns.items():
        offsets = [scores[category] - rater_means[rater] for rater, category in pattern]
        effect = sum(offsets) / k
        unit_terms.append(count * k * effect * effect)
        residual_terms.append(count * sum([(offset - effect) ** 2 for offset in offsets]))
    rater_terms = [n * (mean - grand_mean) ** 2 for mean in rater_means]
    # Decimals are stored inexactly, so a sum of squares that is 0 on paper may not be here.
    rounding = n * k * (ulp(max(-lowest, highest)) / span + 1e-15) ** 2

    def mean_square(terms: list[float], df: int) -> float:
        total = fsum(terms)
        return total / df if total > rounding else 0.0

    return Anova(
        n,
        k,
        mean_square(unit_terms, n - 1),
        mean_square(rater_terms, k - 1),
        mean_square(residual_terms, (n - 1) * (k - 1)),
    )


class Icc(Fit):
    """Model 1 is one-way, 2 measures absolute agreement and 3 consistency.

    `average` asks for the reliability of the raters' mean, not of one rater's score.
    """

    def __init__(self, table: Anova, model: int, *, average: bool) -> None:
        self.table = table
        self.model = model
        self.average = average
        estimate = self._value(table, table.between_units, average=average)
        super().__init__(estimate, table.units, NO_SPREAD if estimate is None else None)

    def test(self) -> Significance:
        error, df = self._error(self.table)
        if not error:
            return Significance()
        statistic = self.table.between_units / error
        return Significance(statistic, f_tail(statistic, self.units - 1, df), (self.units - 1, df))

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        table = self.table if units is None else self.table.resized(units)
        df = self._interval_df(table)
        if self.estimate is None or not df:
            return None
        tail = (1 - level) / 2
        down, up = critical_f(tail, table.units - 1, df), critical_f(tail, df, table.units - 1)
        # Each limit is the estimate's own formula, with the units' mean square moved by F.
        low = self._value(table, table.between_units / max(1.0, down), average=self.average)
        high = self._value(table, table.between_units * max(1.0, up), average=self.average)
        return None if low is None or high is None else Interval(low, high, level, "F")

    def _error(self, table: Anova) -> tuple[float, int]:
        if self.model == 1:
            return table.within_units, table.units * (table.raters - 1)
        return table.residual, (table.units - 1) * (table.raters - 1)

    def _value(self, table: Anova, between_units: float, *, average: bool) -> float | None:
        error, _ = self._error(table)
        noise = error
        if self.model == 2:
            noise += (table.between_raters - error) / table.units
        total = between_units - error + (1 if average else table.raters) * noise
        return (between_units - error) / total if total > 1e-12 * error else None

    def _interval_df(self, table: Anova) -> float | None:
        """The error's degrees of freedom, by Satterthwaite's approximation for model 2."""
        error, df = self._error(table)
        if not table.between_units:
            return None
        if self.model != 2:
            return df if error else None
        single = self._value(table, table.between_units, average=False)
        if single is None:
            return None
        n, k = table.units, table.raters
        from_raters = k * single * table.between_raters
        from_error = (n * (1 - single) + k * single * (n - 1)) * error
        spread = from_raters**2 / (k - 1) + from_error**2 / df
        return (from_raters + from_error) ** 2 / spread if spread else None
