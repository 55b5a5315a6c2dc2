"""How many units a study needs, found by asking the interval itself."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, fsum, prod, sqrt

from ..messages import Message
from ..notices import KappaError
from ..ratings import Categories, Ratings
from .distances import Nominal
from .distributions import critical_z, normal_tail
from .fit import Fit
from .kernel import Fleiss
from .pool import Pool

MOST_UNITS = 10**9
# The share of studies of the planned size in which the lower limit should clear its target.
ASSURANCE = 0.8
_MOST_TALLIES = 20_000
_POPULATION = 10**14


def units_for_width(fit: Fit, width: float, level: float, method: str = "score") -> int | None:
    """The fewest units whose interval is typically no wider than `width`."""
    if not 0 < width < 2:
        raise KappaError(Message("The interval's width must lie above 0 and below 2."))

    def enough(units: int) -> bool:
        interval = fit.interval_by(method, level, units)
        return interval is not None and 0 < interval.high - interval.low <= width

    return _fewest(enough)


def units_for_lower_limit(
    fit: Fit, target: float, level: float, method: str = "score"
) -> int | None:
    """The fewest units whose lower limit clears `target` in four studies out of five."""
    if fit.estimate is None or fit.estimate <= target:
        return None
    room, se = fit.estimate - target, fit.se()
    z, z_assurance = critical_z(level), critical_z(2 * ASSURANCE - 1)

    def enough(units: int) -> bool:
        if se is None:
            # An ICC has no standard error, but its log F varies alike at every true value.
            stricter = z + z_assurance
        else:
            # An unlucky estimate uses up part of the room, and the margin must fit in the rest.
            left = 1 - z_assurance * se * sqrt(fit.units / units) / room
            if left <= 0:
                return False
            stricter = z / left
        interval = fit.interval_by(method, 1 - 2 * normal_tail(stricter), units)
        return interval is not None and interval.high > interval.low > target

    return _fewest(enough)


def expected_study(kappa: float, shares: Sequence[float], raters: int) -> Fleiss:
    """A population with this kappa: each rater sees the true category, or else guesses.

    With two raters, Cohen's and Fleiss' kappa are the same on it.
    """
    _check_expectation(kappa, shares, raters)
    shares = [share / fsum(shares) for share in shares]
    accuracy = sqrt(kappa)
    tallies = {}
    for given in combinations_with_replacement(range(len(shares)), raters):
        tally = tuple(Counter(given).items())
        orders = factorial(raters) // prod(factorial(times) for _, times in tally)
        probability = orders * fsum(
            share
            * prod((accuracy * (k == true) + (1 - accuracy) * shares[k]) ** n for k, n in tally)
            for true, share in enumerate(shares)
        )
        if units := round(probability * _POPULATION):
            tallies[tally] = units
    categories = Categories([str(k) for k in range(len(shares))])
    return Fleiss(Pool(Ratings(categories, tallies), Nominal()))


def _check_expectation(kappa: float, shares: Sequence[float], raters: int) -> None:
    if not 0 <= kappa <= 1:
        raise KappaError(Message("The expected kappa must lie between 0 and 1."))
    if len(shares) < 2 or not all(0 < share < _POPULATION for share in shares):
        raise KappaError(
            Message("Give a share above 0 for each of at least two categories, such as 70 30.")
        )
    if not 2 <= raters <= 50:
        raise KappaError(Message("The planner takes from 2 to 50 raters."))
    if comb(len(shares) + raters - 1, raters) > _MOST_TALLIES:
        raise KappaError(
            Message(
                "That is too many categories for so many raters. "
                "Plan with fewer of either, or plan from a pilot sample."
            )
        )


def _fewest(enough: Callable[[int], bool]) -> int | None:
    """The smallest number of units that is enough; None if no practical number is."""
    too_few, plenty = 1, 2
    while not enough(plenty):
        if plenty > MOST_UNITS:
            return None
        too_few, plenty = plenty, plenty * 4
    while plenty - too_few > 1:
        middle = (too_few + plenty) // 2
        too_few, plenty = (too_few, middle) if enough(middle) else (middle, plenty)
    return plenty
