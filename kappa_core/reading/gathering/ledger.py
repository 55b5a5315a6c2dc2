"""One variable's ratings, which arrive one at a time, entered under their units."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter

from ...messages import Listed, Message, Plural, Quoted
from ...notices import Action, Notice, Question
from ...plan import Plan
from ..cells import are_spelled_one_way, fold, identifier, is_gap, meaning_of
from ..dataset import Unit, Variable, Written

CODE_BREAK = "\x1f"  # between the codes that came from several columns or rows
APART = Message("Rows with the same id are different units, in the same order for every rater")
_Rating = tuple[str, str]  # (rater, label)


class Contradiction(Exception):  # noqa: N818 - it becomes a question, not an error
    def __init__(self, unit: str, rater: str, labels: Iterable[str], *, common: bool) -> None:
        self.unit, self.rater, self.labels, self.common = unit, rater, list(labels), common

    def question(self, plan: Plan, lines: Iterable[tuple[str, str, int, Unit]]) -> Question:
        """`lines` has each row's unit, rater, number and description."""
        wanted = identifier(self.unit), identifier(self.rater)
        found = [
            (number, unit.id)
            for key, rater, number, unit in lines
            if identifier(key) == wanted[0] and identifier(rater) in (wanted[1], "")
        ]
        message = Message(
            "{rater} rated unit {unit} twice, with different labels: {labels} (rows {rows}). If "
            "these rows are different units, mark the column that tells them apart as the unit "
            "too. If not, what do they mean?",
            rater=Quoted(self.rater),
            unit=Quoted(found[0][1] if found else self.unit),
            labels=Quoted(self.labels),
            rows=Listed(number for number, _ in found),
        )
        meanings = [
            ("last", Message("The rater changed their mind: the last row counts")),
            ("codes", Message("Each row is one more code that applies")),
        ]
        answers = [
            Action(label, {"reading": plan._replace(repeats=meaning).to_json()})
            for meaning, label in (*meanings[:: -1 if self.common else 1], ("apart", APART))
        ]
        return Question(message, answers)


class Ledger:
    """A rating that is repeated counts once. `repeats` says what a different one means."""

    def __init__(self, repeats: str) -> None:
        self.by_unit: defaultdict[str, list[_Rating]] = defaultdict(list)
        self.holds_codes = repeats == "codes"
        self._repeats = repeats
        self._ratings: dict[_Rating, _Rating] = {}
        self._written: dict[tuple[_Rating, ...], Written] = {}
        self._repeated = 0
        self._respelled: list[str] = []

    def add(self, units: Iterable[str], raters: Iterable[str], labels: Iterable[str]) -> None:
        ratings = list(zip(raters, labels, strict=False))
        # Equal ratings share one object, so that a million rows cost a million pointers.
        shared = map(self._ratings.setdefault, ratings, ratings)
        by_unit = self.by_unit
        for unit, rating in zip(units, shared, strict=False):
            by_unit[unit].append(rating)

    def variable(self, name: str) -> Variable:
        self._merge_spellings()
        names = self._name_raters()
        raters = list(names.values()) if any(names) else []
        position = {key: at for at, key in enumerate(names)}
        marks = {rating: (position[identifier(rating[0])], rating[1]) for rating in self._ratings}
        patterns: Counter[Written] = Counter()
        for ratings, units in Counter(map(tuple, self.by_unit.values())).items():
            written = sorted(map(marks.__getitem__, ratings), key=itemgetter(0))
            if not raters:
                written = [(1, label) for _, label in written]
            elif len(dict(written)) < len(written):
                written = self._settled(written, ratings, raters)
                self._repeated += units * (len(ratings) - len(written))
            patterns[self._written.setdefault(ratings, tuple(written))] += units
        return Variable(name, raters, patterns, code_set=name if self.holds_codes else None)

    def units(self) -> Iterator[tuple[str, Written]]:
        return ((unit, self._written[tuple(given)]) for unit, given in self.by_unit.items())

    def notices(self) -> Iterator[Notice]:
        if self._repeated and self._repeats != "codes":
            message = Plural(
                "{count} repeated rating is counted once.",
                "{count} repeated ratings are counted once.",
                self._repeated,
            )
            yield Notice("repeats_counted_once", message)
        if self._respelled:
            respelled = Message(
                "Ids and names that differ only in letter case, spaces or a final .0 are taken "
                "as one: {names}.",
                names=Quoted(self._respelled, most=4),
            )
            yield Notice("reading", respelled)

    def _settled(
        self, written: Iterable[tuple[int, str]], ratings: tuple[_Rating, ...], raters: list[str]
    ) -> list[tuple[int, str]]:
        """One mark for each rater."""
        kept: dict[int, str] = {}
        for rater, label in written:
            earlier = kept.get(rater, "")
            if is_gap(fold(earlier)):
                kept[rater] = label
            elif is_gap(fold(label)) or meaning_of(label) == meaning_of(earlier):
                continue
            elif self._repeats in ("ask", "apart"):
                unit = next(u for u, given in self.by_unit.items() if tuple(given) == ratings)
                doubled = sum(len(dict(given)) < len(given) for given in self.by_unit.values())
                common = doubled**2 > len(self.by_unit)  # more than the odd change of mind
                raise Contradiction(unit, raters[rater], (earlier, label), common=common)
            else:
                kept[rater] = label if self._repeats == "last" else earlier + CODE_BREAK + label
        return list(kept.items())

    def _merge_spellings(self) -> None:
        by_unit = self.by_unit
        if "".join(by_unit).isdecimal() or are_spelled_one_way(by_unit):
            return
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
