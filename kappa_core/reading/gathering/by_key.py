"""Tables in which a unit's ratings stand in several rows, or on several sheets."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import count, islice, repeat
from operator import itemgetter

from ...messages import Message, Quoted
from ...notices import Action, KappaError, Notice
from ...plan import Plan
from ..cells import fold, identifier, loosened
from ..dataset import Listing, Unit, Variable
from ..formats.files import blaming
from ..limit_checks import check_variable_count
from ..sheet import BATCH_ROWS, Row
from ..table import Table
from .by_row import rows_are_units
from .ledger import CODE_BREAK, Contradiction, Ledger
from .unit_names import JOINT, describer, key_places, placer
from .unmatched import check_lengths, unmatched_notices

_Place = tuple[str, str, str]  # a column's own variable, rater and unit


class _Feed:
    """One table's ratings, each with its unit and its rater."""

    def __init__(self, table: Table, plan: Plan) -> None:
        self.table, self.plan = table, plan
        self.source = source = table.source
        self.keys = [] if rows_are_units(plan) else key_places(source, plan.sources)
        self.rater_keys = source.places("rater")
        self.columns: defaultdict[_Place, list[int]] = defaultdict(list)
        for at in source.places("rating"):
            column = source.columns[at]
            self.columns[source.variable_of(column), column.rater, column.unit].append(at)
        self.units_in_columns = any(unit for _, _, unit in self.columns)
        named = self.keys and source.having("unit")
        self.by_position = not (named or self.units_in_columns)
        self._clean = cache(loosened if plan.loose_ids else identifier)

    def into(self, ledgers: defaultdict[str, Ledger]) -> None:
        done, turns = 0, Counter[str]()
        for batch in self.table.batches():
            rows = self._complete(batch)
            units = list(self.units(rows, done))
            raters = list(self.raters(rows, done))
            if self.plan.raters_take_turns:
                raters = [turns.update([unit]) or f"#{turns[unit]}" for unit in units]
            for prefix, places in self._by_variable(rows).items():
                if places is None:
                    self._add(ledgers, prefix, rows, units, raters)
                else:
                    parts = ([each[at] for at in places] for each in (rows, units, raters))
                    self._add(ledgers, prefix, *parts)  # type: ignore[arg-type]
            check_variable_count(len(ledgers))
            done += len(batch)

    def units(self, rows: Sequence[Row], done: int) -> Iterable[str]:
        parts: list[Iterable[str]] = [_cells(rows, at) for at in self.keys]
        if len(parts) > 1 or self.plan.loose_ids:
            parts = [map(self._clean, cells) for cells in parts]
        if self.source.group:
            parts.insert(0, repeat(self.source.group, len(rows)))
        if self.by_position:
            parts.append(f"#{at}" for at in range(done + 1, done + len(rows) + 1))
        return _joined(parts, len(rows))

    def raters(self, rows: Sequence[Row], done: int) -> Iterable[str]:
        if self.rater_keys:
            return _joined([_cells(rows, at) for at in self.rater_keys], len(rows))
        if self.units_in_columns and not self.source.rater:
            return (f"#{at}" for at in range(done + 1, done + len(rows) + 1))
        return repeat(self.source.rater, len(rows))

    def described(self, known: Container[str] = ()) -> Iterator[tuple[str, str, int, Unit]]:
        """Each key that is not `known`, in each row, with the rater and the row's number."""
        describe, lines, done = describer(self.source), self.table.numbered_rows(), 0
        own_units = dict.fromkeys(unit for _, _, unit in self.columns)
        while batch := list(islice(lines, BATCH_ROWS)):
            rows = [row for _, row in batch]
            keys, raters = self.units(rows, done), self.raters(rows, done)
            for (number, row), key, rater in zip(batch, keys, raters, strict=True):
                for own in own_units:
                    if (whole_key := _within(key, own)) not in known:
                        unit = describe(number, row)
                        if own:
                            unit = unit._replace(id=_within(unit.id if self.keys else "", own))
                        yield whole_key, rater, number, unit
            done += len(batch)

    def _add(
        self,
        ledgers: defaultdict[str, Ledger],
        prefix: str,
        rows: Sequence[Row],
        units: Sequence[str],
        raters: Sequence[str],
    ) -> None:
        lone = len({variable for variable, _, _ in self.columns}) == 1
        for (variable, rater, unit), places in self.columns.items():
            name = prefix if prefix and lone else ": ".join(filter(None, (prefix, variable)))
            ledger = ledgers[name]
            ledger.holds_codes |= len(places) > 1
            ledger.add(
                [_within(key, unit) for key in units] if unit else units,
                repeat(rater) if rater else raters,
                _joined([_cells(rows, at) for at in places], len(rows), CODE_BREAK),
            )

    def _by_variable(self, rows: Sequence[Row]) -> dict[str, list[int] | None]:
        """The rows of each variable that a column names. None stands for all of them."""
        keys = self.source.places("variable")
        if not keys:
            return {"": None}
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for at, name in zip(count(), _joined([_cells(rows, key) for key in keys], len(rows))):
            groups[fold(name)].append(at)
        return dict(groups)

    def _complete(self, rows: list[Row]) -> list[Row]:
        """The rows that name their unit and their rater. A rating that lacks either is an error."""
        for places in filter(None, (self.keys, self.rater_keys)):
            if all(map(str.strip, _cells(rows, places[-1]))):
                continue
            nameless = partial(_is_blank, places=places)
            if any(self._is_rated(row) for row in filter(nameless, rows)):
                raise self._nameless_error(places)
            rows = [row for row in rows if not nameless(row)]
        return rows

    def _is_rated(self, row: Row) -> bool:
        return not _is_blank(row, self.source.places("rating"))

    def _nameless_error(self, places: Sequence[int]) -> KappaError:
        rows = self.table.numbered_rows()
        numbers = [n for n, row in rows if _is_blank(row, places) and self._is_rated(row)]
        without = self.source._replace(left_out=(*self.source.left_out, *numbers))
        sources = tuple(without if s is self.source else s for s in self.plan.sources)
        message = Message(
            "Row {row} has a rating, but nothing under {column}. Fill that cell in, or leave "
            "the row out.",
            row=numbers[0],
            column=Quoted(self.source.columns[at].name for at in places),
        )
        leave = {"reading": self.plan._replace(sources=sources).to_json()}
        label = Message("Leave out every such row ({count})", count=len(numbers))
        return KappaError(message, [Action(label, leave)])


def join(tables: Sequence[Table], plan: Plan) -> tuple[list[Variable], list[Notice]]:
    feeds = [_Feed(table, plan) for table in tables]
    by_position = len(feeds) > 1 and feeds[0].by_position and not rows_are_units(plan)
    notices = [check_lengths(tables)] if by_position else []
    ledgers: defaultdict[str, Ledger] = defaultdict(lambda: Ledger(plan.repeats))
    for feed in feeds:
        with blaming(feed.source.sheet if len(feeds) > 1 else ""):
            feed.into(ledgers)

    @cache
    def descriptions() -> dict[str, Unit]:
        found: dict[str, Unit] = {}
        settled: set[str] = set()  # keys about which later rows can tell no more
        has_texts = any(plan.having("text"))
        for key, _, _, unit in (line for feed in feeds for line in feed.described(settled)):
            known = found.setdefault(identifier(key), unit)
            if unit.text and not known.text:
                found[identifier(key)] = known._replace(text=unit.text)
            if unit.text or not has_texts:
                settled.add(key)
        return found

    def units(ledger: Ledger) -> Iterator[Unit]:
        known = descriptions()
        return (known[identifier(key)]._replace(ratings=given) for key, given in ledger.units())

    place = placer(loosened if plan.loose_ids else identifier)
    place_of = cache(lambda key: place(descriptions()[identifier(key)]))

    def listing(ledger: Ledger) -> Listing:
        return Listing(list(map(place_of, ledger.by_unit)), [given for _, given in ledger.units()])

    try:
        variables = [
            ledger.variable(name)._replace(
                units=partial(units, ledger), listing=cache(partial(listing, ledger))
            )
            for name, ledger in ledgers.items()
        ]
    except Contradiction as clash:
        lines = (line for feed in feeds for line in feed.described())
        raise clash.question(plan, lines) from None
    notices += [notice for ledger in ledgers.values() for notice in ledger.notices()]
    if ledgers and not feeds[0].units_in_columns:
        notices += unmatched_notices(ledgers[variables[0].name or ""], variables[0].raters, plan)
    return variables, notices


def _cells(rows: Iterable[Row], at: int) -> Iterator[str]:
    return map(itemgetter(at), rows)


def _joined(parts: Sequence[Iterable[str]], rows: int, joint: str = JOINT) -> Iterable[str]:
    if not parts:
        return repeat("", rows)
    return parts[0] if len(parts) == 1 else map(joint.join, zip(*parts, strict=True))


def _within(key: str, own: str) -> str:
    return JOINT.join(filter(None, (key, own))) if own else key


def _is_blank(row: Row, places: Sequence[int]) -> bool:
    return not any(row[at].strip() for at in places)
