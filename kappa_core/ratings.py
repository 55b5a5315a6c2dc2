"""The one data model: each distinct way that a unit was rated, with its number of units."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

Mark = tuple[int, int]  # (rater, category)
Pattern = tuple[Mark, ...]  # one unit's marks, by rater; a gap has no mark
Tally = tuple[tuple[int, int], ...]  # one unit's (category, number of ratings), by category

_category_of = itemgetter(1)


class Categories(NamedTuple):
    """The categories on offer, unused ones included."""

    labels: Sequence[str]
    values: Sequence[float] | None = None  # where every label is a number
    ordered: bool = False  # the user gave this order, so weights follow it, not the values
    tabulated: bool = False  # they head a table of counts, so they are not measurements
    graded: bool = False  # their words, such as mild and severe, suggest an order
    unit: str = ""  # a unit of measurement that is written in, such as mm or %


class Design(NamedTuple):
    """What else a study records about a variable. An empty name means that it has no such part."""

    group: str = ""  # the names of the columns
    occasion: str = ""
    cluster: str = ""
    reference: str = ""  # the names of the raters
    models: tuple[str, ...] = ()
    # Whose agreement the headline is: "people", or for want of two, "models", "pair" or "self".
    headline: str = "people"


class Place(NamedTuple):
    """Where a unit stands in the study."""

    unit: str
    group: str = ""
    occasion: str = ""
    cluster: str = ""


class Ratings:
    """Ratings of one variable, as tallies. Counts per unit give no more than this."""

    raters: Sequence[str] = ()

    def __init__(self, categories: Categories, tallies: Mapping[Tally, int]) -> None:
        self.categories = categories
        self.tallies = tallies

    @property
    def kinds(self) -> Mapping[Pattern, int]:
        """The number of units of each kind, told apart as finely as the data allow."""
        return self.tallies

    def kinds_of(self, tally: Tally) -> Sequence[Pattern]:
        return [tally]

    @cached_property
    def sizes(self) -> Counter[int]:
        """The number of units that have each number of ratings."""
        sizes: Counter[int] = Counter()
        for tally, count in self.tallies.items():
            sizes[size_of(tally)] += count
        return sizes

    @property
    def paired_units(self) -> int:
        return self.sizes.total() - self.sizes[1]

    @property
    def rater_count(self) -> int:
        return len(self.raters) or max(self.sizes, default=0)

    @cached_property
    def paired_totals(self) -> dict[int, int]:
        """Ratings per used category, in order, among units with at least two ratings."""
        totals: defaultdict[int, int] = defaultdict(int)
        for tally, count in self.tallies.items():
            if len(tally) > 1 or tally[0][1] > 1:
                for category, times in tally:
                    totals[category] += times * count
        return _in_order(totals)


class NamedRatings(Ratings):
    """Ratings that also record who gave which. Every rater has at least one rating."""

    def __init__(
        self, categories: Categories, raters: Sequence[str], patterns: Mapping[Pattern, int]
    ) -> None:
        self.raters = raters
        self.patterns = patterns
        alike: defaultdict[tuple[int, ...], list[Pattern]] = defaultdict(list)
        for pattern in patterns:
            alike[tuple(sorted(map(_category_of, pattern)))].append(pattern)
        self.patterns_by_tally = {_tally(given): group for given, group in alike.items()}
        tallies = {
            tally: sum(map(patterns.__getitem__, group))
            for tally, group in self.patterns_by_tally.items()
        }
        super().__init__(categories, tallies)

    @property
    def kinds(self) -> Mapping[Pattern, int]:
        return self.patterns

    def kinds_of(self, tally: Tally) -> Sequence[Pattern]:
        return self.patterns_by_tally[tally]

    @cached_property
    def complete(self) -> "NamedRatings":
        """The units that every rater rated."""
        everyone = len(self.raters)
        if set(self.sizes) == {everyone}:
            return self
        kept = {p: count for p, count in self.patterns.items() if len(p) == everyone}
        return NamedRatings(self.categories, self.raters, kept)

    @cached_property
    def patterns_by_count(self) -> dict[int, list[Pattern]]:
        """Patterns grouped by their number of units, so that each group can be counted in C."""
        groups: defaultdict[int, list[Pattern]] = defaultdict(list)
        for pattern, count in self.patterns.items():
            groups[count].append(pattern)
        return groups

    @cached_property
    def margins(self) -> list[dict[int, int]]:
        """For each rater, the number of ratings in each category that they used, in order."""
        margins: list[dict[int, int]] = [{} for _ in self.raters]
        for count, group in self.patterns_by_count.items():
            for (rater, category), times in Counter(chain.from_iterable(group)).items():
                margins[rater][category] = margins[rater].get(category, 0) + times * count
        return list(map(_in_order, margins))


def _in_order(totals: Mapping[int, int]) -> dict[int, int]:
    return {category: totals[category] for category in sorted(totals)}


def size_of(tally: Tally) -> int:
    """The number of ratings in a unit."""
    return sum(map(_category_of, tally))


def _tally(sorted_categories: Sequence[int]) -> Tally:
    times = dict.fromkeys(sorted_categories, 0)
    for category in sorted_categories:
        times[category] += 1
    return tuple(times.items())
