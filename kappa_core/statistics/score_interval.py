"""The default interval: a z test inverted with the variance taken at each candidate value.

It works on θ = 1 − κ, the ratio of observed to expected disagreement. docs/methods.md derives
it, and says which parts are published and which are this project's own.
"""

from math import sqrt
from typing import NamedTuple

from .distributions import bisect


class Moments(NamedTuple):
    """Means over the units, where y is a unit's disagreement and x its effect on chance."""

    theta: float
    residual_square: float  # of (y − θx)²
    residual_cross: float  # of (y − θx)·x
    x_square: float
    rating_square: float  # of x² taken rating by rating, which is x² under perfect agreement

    def variance(self, t: float) -> float:
        """The linearised variance per unit, were θ equal to t."""
        step = self.theta - t
        return max(
            0.0, self.residual_square + 2 * step * self.residual_cross + step**2 * self.x_square
        )


class RandomRaters(NamedTuple):
    """What raters who rate at random would give on the same design."""

    variance: float  # of the coefficient, per unit
    mean_square: float  # of one unit's y
    lowest: float  # the coefficient's lower bound


def score_limits(
    moments: Moments, random: RandomRaters, units: int, z: float
) -> tuple[float, float]:
    reach = z**2 / units
    estimate = 1 - moments.theta
    low = estimate - _drop(moments, random, units, reach)
    high = _upper_limit(moments, units, reach)
    return max(low, min(random.lowest, estimate)), high


def _upper_limit(moments: Moments, units: int, reach: float) -> float:
    """Mix the data with perfect agreement until the test would reject the mixture."""
    # How far one typical disagreement moves θ. That matters only where a category is rare.
    step = moments.variance(0) / (units * moments.theta) if moments.theta else 0.0
    continuity = step**2 / 2

    def accepted(share_of_data: float) -> bool:
        t = share_of_data * moments.theta
        perfect = t * t * moments.rating_square
        variance = share_of_data * moments.variance(t) + (1 - share_of_data) * perfect
        return max(0.0, moments.theta - t - continuity) ** 2 <= reach * variance

    return 1 - bisect(accepted, 0.0, 1.0) * moments.theta


def _drop(moments: Moments, random: RandomRaters, units: int, reach: float) -> float:
    """How far below the estimate the lower limit lies."""
    theta, estimate = moments.theta, 1 - moments.theta
    # One pseudo-unit, rated at random, keeps the variance above 0 at perfect agreement.
    per_theta = (units * moments.residual_square + random.mean_square) / (units * theta + 1)
    chance_margin = sqrt(reach * random.variance)
    if estimate > chance_margin:
        slope = (random.variance - per_theta) / estimate
        a, b = 1 - reach * slope, reach * (per_theta + slope * theta)
        return (b + sqrt(b * b + 4 * a * reach * theta * per_theta)) / (2 * a)
    blend = 1.0 if estimate <= -chance_margin else max(0.0, -estimate / chance_margin)
    return (1 - blend) * chance_margin + blend * sqrt(reach * theta * per_theta)
