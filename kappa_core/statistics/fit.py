"""What every coefficient offers, whichever way it is computed."""

from math import sqrt
from typing import NamedTuple

from ..messages import Message, Phrase
from .distributions import critical_z


class Interval(NamedTuple):
    low: float
    high: float
    level: float
    # "score", "wald", "F", "jackknife", "F and jackknife", "mover", "t" or "chi-square"
    method: str


class Significance(NamedTuple):
    """A z, χ² or F test. Only z has no degrees of freedom, and only z has a null error."""

    statistic: float | None = None
    p: float | None = None
    df: tuple[int, ...] = ()
    se_null: float | None = None


class Fit:
    """A coefficient's value on some data. Everything past the estimate waits to be asked for."""

    observed: float | None = None
    expected: float | None = None

    def __init__(self, estimate: float | None, units: int, cause: Phrase | None = None) -> None:
        self.estimate = estimate
        self.units = units
        self.cause = cause  # why the estimate is None

    @property
    def plain(self) -> "Fit":
        """The same coefficient with its units taken as independent."""
        return self

    def se(self) -> float | None:
        return None

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        """The default interval; with `units`, the one that as many units like these would give."""
        return None

    def wald(self, level: float, units: int | None = None) -> Interval | None:
        """The classical interval, estimate ± z · SE, unclipped as other programs print it."""
        se = self.se()
        if self.estimate is None or se is None:
            return None
        margin = critical_z(level) * se * (sqrt(self.units / units) if units else 1)
        return Interval(self.estimate - margin, self.estimate + margin, level, "wald")

    def interval_by(self, method: str, level: float, units: int | None = None) -> Interval | None:
        """The interval of the chosen kind. An ICC has only its F interval."""
        return (self.wald(level, units) if method == "wald" else None) or self.interval(
            level, units
        )

    def test(self) -> Significance | None:
        """The test against no agreement, where the coefficient has one."""
        return None


ONE_CATEGORY = Message(
    "Every rating is in one category. Agreement is 100%, but so is the agreement expected by "
    "chance, so the coefficient is 0 ÷ 0: undefined, not 0 or 1. Report the observed agreement, "
    "or rate a sample that includes the other categories."
)
