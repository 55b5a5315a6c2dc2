"""The headline's coefficient in each group or occasion, and each rater against themselves."""

from typing import NamedTuple

from ..messages import Message
from ..statistics.clusters import Sampled
from ..statistics.fit import Fit
from .contrast import Contrast, in_order
from .headline import Analysis
from .measures import MEASURES
from .units import Subset, Units

_NO_PAIR = Message("No unit here has two ratings, so there is no agreement to measure.")


class Repeat(NamedTuple):
    """One rater's agreement with themselves."""

    analysis: Analysis
    fit: Sampled


def in_each(whole: Analysis, parts: dict[str, Subset], column: str) -> Contrast:
    """One coefficient serves them all, or they could not be compared."""
    return Contrast({name: _fit(whole, parts[name]) for name in in_order(list(parts))}, column)


def within_raters(whole: Analysis, units: Units, occasions: list[str]) -> dict[str, Repeat]:
    """Occasions stand in for raters, so their number picks the coefficient, unless it was named."""
    found = {}
    for rater, part in units.repeated(occasions).items():
        asked = whole.asked_measure
        measure = None if asked and MEASURES[asked].obstacle(part.ratings) else asked
        analysis = Analysis(part.ratings, measure, whole.asked_weights, whole.level)
        found[rater] = Repeat(analysis, _sampled(analysis.headline, part))
    return found


def _fit(whole: Analysis, part: Subset) -> Sampled:
    if not part.ratings.paired_units:
        return _sampled(Fit(None, 0, _NO_PAIR), part)
    analysis = Analysis(part.ratings, whole.measure, whole.asked_weights, whole.level)
    return _sampled(analysis.headline, part)


def _sampled(fit: Fit, part: Subset) -> Sampled:
    return Sampled(fit, lambda: part.sample)
