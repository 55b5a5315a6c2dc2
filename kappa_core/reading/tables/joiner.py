"""Ratings that arrive one at a time, gathered by unit."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

from ...messages import Listed, Message, Plural, Quoted
from ...notices import KappaError, Notice
from ..cells import fold, identifier, is_gap, meaning_of
from ..dataset import Variable, Written

_Rating = tuple[str, str]  # (rater, label)


class Joiner:
    """Gathers one variable. A rating that is repeated counts once; a contradiction is an error."""

    def __init__(self) -> None:
        self._by_unit: defaultdict[str, list[_Rating]] = defaultdict(list)
        self._ratings: dict[_Rating, _Rating] = {}
        self._written: dict[tuple[_Rating, ...], Written] = {}
        self._repeats = 0
        self._respelled: list[str] = []

    def add(self, units: Iterable[str], raters: Iterable[str], labels: Iterable[str]) -> None:
        ratings = list(zip(raters, labels, strict=False))
        # Equal ratings share one object, so that a million rows cost a million pointers.
        shared = map(self._ratings.setdefault, ratings, ratings)
        by_unit = self._by_unit
        for unit, rating in zip(units, shared, strict=False):
            by_unit[unit].append(rating)

    def variable(
        self,
        name: str | None,
        rows_of: Callable[[str, str], Sequence[int]],
        unit_name: Callable[[str], str] = str,
    ) -> Variable:
        """`rows_of` finds the rows of a unit and a rater, should they contradict each other."""
        self._merge_spellings()
        raters = self._name_raters()
        position = {key: at for at, key in enumerate(raters)}
        marks = {rating: (position[identifier(rating[0])], rating[1]) for rating in self._ratings}
        patterns: Counter[Written] = Counter()
        for ratings, units in Counter(map(tuple, self._by_unit.values())).items():
            written = sorted(map(marks.__getitem__, ratings))
            if len(dict(written)) < len(written):
                written, clash = _without_repeats(written)
                if clash:
                    unit = next(u for u, r in self._by_unit.items() if tuple(r) == ratings)
                    rater = list(raters.values())[clash[0][0]]
                    raise _contradiction(unit_name(unit), rater, clash, rows_of(unit, rater))
                self._repeats += units * (len(ratings) - len(written))
            patterns[self._written.setdefault(ratings, tuple(written))] += units
        return Variable(name, list(raters.values()), patterns)

    def units(self) -> Iterator[tuple[str, Written]]:
        return ((unit, self._written[tuple(given)]) for unit, given in self._by_unit.items())

    def notices(self) -> list[Notice]:
        repeats = Plural(
            "{count} repeated rating is counted once.",
            "{count} repeated ratings are counted once.",
            self._repeats,
        )
        respelled = Message(
            "Ids and names that differ only in letter case, spaces or a final .0 are taken as "
            "one: {names}.",
            names=Quoted(self._respelled, most=4),
        )
        return [
            *([Notice("repeats_counted_once", repeats)] if self._repeats else []),
            *([Notice("reading", respelled)] if self._respelled else []),
        ]

    def _merge_spellings(self) -> None:
        by_unit = self._by_unit
        first_spelling: dict[str, str] = {}
        for unit in [unit for unit in by_unit if not unit.isdecimal()]:
            key = identifier(unit)
            first = (
                key if key.isdecimal() and key in by_unit else first_spelling.setdefault(key, unit)
            )
            if first != unit:
                by_unit[first] += by_unit.pop(unit)
                self._respelled.append(unit.strip())

    def _name_raters(self) -> dict[str, str]:
        raters: dict[str, str] = {}
        for rater in dict.fromkeys(map(itemgetter(0), self._ratings)):
            if raters.setdefault(identifier(rater), rater.strip()) != rater.strip():
                self._respelled.append(rater.strip())
        return dict(sorted(raters.items(), key=lambda item: (len(item[0]), item[0])))


def _without_repeats(written: Iterable[tuple[int, str]]) -> tuple[list[tuple[int, str]], Written]:
    """One mark per rater, and the first two marks that contradict each other, if any do."""
    kept: dict[int, str] = {}
    for rater, label in written:
        if is_gap(fold(kept.get(rater, ""))):
            kept[rater] = label
        elif not is_gap(fold(label)) and meaning_of(label) != meaning_of(kept[rater]):
            return [], ((rater, kept[rater]), (rater, label))
    return list(kept.items()), ()


def _contradiction(unit: str, rater: str, clash: Written, rows: Sequence[int]) -> KappaError:
    return KappaError(
        Message(
            "{rater} rated unit {unit} twice, with different labels: {labels} (rows {rows}). "
            "Keep one rating and delete the other.",
            rater=Quoted(rater),
            unit=Quoted(unit),
            labels=Quoted(label for _, label in clash),
            rows=Listed(rows),
        )
    )
