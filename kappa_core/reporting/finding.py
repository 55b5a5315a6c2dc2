"""What there is to report: one `Finding` per coded variable, and the `Findings` of an input."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ..analysis import ICC_FORMS, Analysis
from ..messages import Phrase
from ..notices import Notice
from ..options import Options, check_choice
from ..ratings import Pattern, Tally
from ..statistics.fit import Fit, Interval
from .scales import SCALES, Scale


class RatedUnit(NamedTuple):
    id: str
    text: str
    tally: Tally
    marks: Pattern  # empty where it is unknown who gave which rating


class Origin(NamedTuple):
    """What only the reading of a variable can tell."""

    name: str | None
    notices: Callable[[], Sequence[Notice]]
    merged: Sequence[tuple[str, str]]  # the labels that the user merged, each with its new one
    unrated: int  # units with no rating at all
    units: Callable[[], Iterator[RatedUnit]] | None
    # The same variable under other options; None where those give no result for it.
    under: Callable[[Mapping[str, object]], Analysis | None]


class Finding:
    def __init__(self, analysis: Analysis, options: Options, origin: Origin) -> None:
        self.analysis = analysis
        self.options = options
        self.origin = origin
        self.is_icc = analysis.measure in ICC_FORMS
        usual = "koo_li" if self.is_icc else "landis_koch"
        self.scale_key = check_choice("scale", options.scale or usual, SCALES)

    @property
    def fit(self) -> Fit:
        return self.analysis.headline

    @property
    def scale(self) -> Scale:
        return SCALES[self.scale_key]

    @cached_property
    def interval(self) -> Interval | None:
        return self.interval_of(self.fit)

    def interval_of(self, fit: Fit) -> Interval | None:
        """The interval of the chosen kind. An ICC has only its F interval."""
        level = self.options.confidence
        return (fit.wald(level) if self.options.interval == "wald" else None) or fit.interval(level)

    @property
    def label(self) -> Phrase | None:
        """Percent agreement gets none: the scales are for chance-corrected values."""
        if self.fit.estimate is None or self.analysis.measure == "percent":
            return None
        return self.scale.band(self.fit.estimate).label

    @property
    def units_left_out(self) -> int:
        return self.analysis.ratings.sizes.total() - self.fit.units + self.origin.unrated

    @cached_property
    def disputed_count(self) -> int:
        return sum(n for tally, n in self.analysis.ratings.tallies.items() if len(tally) > 1)

    def disputed(self) -> Iterator[RatedUnit]:
        """The units whose ratings are not all the same, in the order of the input."""
        listed = self.origin.units() if self.origin.units and self.disputed_count else ()
        return (unit for unit in listed if len(unit.tally) > 1)


class Findings(NamedTuple):
    layout: str
    read_as: Phrase
    notices: Sequence[Notice]  # about the input as a whole
    results: Sequence[Finding]
    options: Options
    inputs: Callable[[], Sequence[tuple[str, bytes | str]]]  # each file's name and content
