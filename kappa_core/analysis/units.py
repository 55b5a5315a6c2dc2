"""A variable's ratings unit by unit, from which any set of raters or units can be taken."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ..ratings import Design, NamedRatings, Pattern, Place, Ratings
from ..statistics.sampling import Sample

Row = tuple[Place, Pattern]  # where the raters are unknown, the pattern is a tally


class Subset(NamedTuple):
    ratings: Ratings
    sample: Sample


class Units:
    """`rows` is a second pass over the data, so it waits until the design calls for it."""

    def __init__(self, ratings: Ratings, design: Design, rows: Callable[[], Iterable[Row]]) -> None:
        self.ratings = ratings
        self.design = design
        self._rows = rows

    @cached_property
    def rows(self) -> list[Row]:
        return [row for row in self._rows() if row[1]]

    @cached_property
    def sample(self) -> Sample:
        if not is_linked(self.design):
            return Sample.independent(self.ratings.kinds)
        return in_blocks(self.rows, self.design)

    def split(self, by: str) -> dict[str, Subset]:
        """The units of each "group" or "occasion". Those with a blank there are in none."""
        parts: defaultdict[str, list[Row]] = defaultdict(list)
        for row in self.rows:
            parts[getattr(row[0], by)].append(row)
        return {
            name: self._subset(self._sample(rows, name)) for name, rows in parts.items() if name
        }

    @cached_property
    def repeats_are_clear(self) -> bool:
        """Whether no unit's name stands for two units on one occasion."""
        return len({place for place, _ in self.rows}) == len(self.rows)

    @cached_property
    def ids_across_groups(self) -> int:
        """The ids that stand in more than one group. A row's number is no id."""
        seen = Counter(unit for unit, _ in {(place.unit, place.group) for place, _ in self.rows})
        return sum(groups > 1 for unit, groups in seen.items() if not unit.startswith("#"))

    def repeated(self, occasions: Sequence[str]) -> dict[str, Subset]:
        """For each rater, the units that they rated more than once, with occasions as raters."""
        number = {name: at for at, name in enumerate(occasions)}
        given: defaultdict[tuple[int, Place], list[tuple[int, int]]] = defaultdict(list)
        for place, pattern in self.rows:
            unit = place._replace(occasion="")
            for rater, category in pattern if place.occasion in number else ():
                given[rater, unit].append((number[place.occasion], category))
        rows: defaultdict[int, list[Row]] = defaultdict(list)
        for (rater, unit), marks in given.items():
            if len(marks) > 1:
                rows[rater].append((unit, tuple(sorted(marks))))
        return {
            self.ratings.raters[rater]: self._subset(self._sample(rows[rater]), occasions)
            for rater in sorted(rows)
        }

    def _sample(self, rows: Sequence[Row], name: str = "") -> Sample:
        if not is_linked(self.design):
            return Sample.independent(Counter(pattern for _, pattern in rows), name)
        return in_blocks(rows, self.design)

    def _subset(self, sample: Sample, raters: Sequence[str] = ()) -> Subset:
        """With only those raters who rated any of these units."""
        categories, raters = self.ratings.categories, raters or self.ratings.raters
        if not raters:
            return Subset(Ratings(categories, sample.kinds), sample)
        active = sorted({rater for pattern in sample.kinds for rater, _ in pattern})
        if len(active) < len(raters):
            number = {rater: at for at, rater in enumerate(active)}
            sample = sample.recoded(lambda marks: tuple((number[who], k) for who, k in marks))
        return Subset(NamedRatings(categories, [raters[at] for at in active], sample.kinds), sample)


def is_linked(design: Design) -> bool:
    """Whether some rows may belong together: as one cluster, or as one unit seen again."""
    return bool(design.cluster or design.occasion)


def in_blocks(rows: Iterable[tuple[Place, tuple[object, ...]]], design: Design) -> Sample:
    """Each unit in its cluster. One with no cluster goes with its own other occasions."""

    def block(at: int, place: Place) -> Hashable:
        if design.cluster and place.cluster:
            return place.cluster
        return (place.group, place.unit) if design.occasion else (at, place)

    return Sample.of((block(at, place), kind) for at, (place, kind) in enumerate(rows))
