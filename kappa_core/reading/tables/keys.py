"""Finding the two columns, a unit and a rater, that together name each row of a table."""

from collections.abc import Sequence
from itertools import groupby, islice, product
from typing import NamedTuple

from .columns import Column
from .grouping import families
from .signs import TELLING_REPEATS, avoided_repeats
from .table import Table

_MOST_KEY_COLUMNS = 30


class Key(NamedTuple):
    unit: Column
    rater: Column

    @property
    def hints(self) -> int:
        """How many of the two are named for their role. The "id" of worker_id names no unit."""
        names_unit = "unit" in self.unit.hints and "rater" not in self.unit.hints
        return names_unit + self.names_rater

    @property
    def is_named(self) -> bool:
        """Whether a header, or the user, says which of the two is which."""
        return bool(self.hints or self.unit.role or self.rater.role)

    @property
    def names_rater(self) -> bool:
        return "rater" in self.rater.hints or self.rater.names_people


def find_key(table: Table, variable: Column | None, *, forced: bool) -> Key | None:
    """The likeliest key. With a `variable` column, each key comes once per variable."""
    units, raters = table.with_role("unit"), table.with_role("rater")
    if units and len(raters) == 1 and forced:
        return Key(units[-1], raters[0])
    usable = [column for column in _id_like_columns(table) if column is not variable]
    units = units or [c for c in usable if c.distinct < c.filled or not table.sampled_whole]
    raters = raters or [c for c in usable if _may_name_raters(c, table)]

    fitting = {}
    for key in (Key(unit, rater) for unit, rater in product(units, raters) if unit is not rater):
        # Where the headers name both, repeated rows are a fault to report, not another layout.
        needed = 0.45 if key.hints == 2 else 0.8
        combinations = (
            key.unit.distinct * key.rater.distinct * (variable.distinct if variable else 1)
        )
        if combinations < needed * len(table.sample):
            continue
        if (uniqueness := _uniqueness(key, variable)) >= needed:
            fitting[key] = uniqueness
    if len(named := [key for key in fitting if key.names_rater]) == 1:
        return named[0]  # ranking would choose it too, more slowly
    return max(fitting, key=lambda key: _rank(key, fitting[key]), default=None)


def find_nested_key(table: Table) -> tuple[Key, Sequence[Column]] | None:
    """A key whose units are numbered within a larger one, as sentences are within documents."""
    for outer in _id_like_columns(table)[:3]:
        if "unit" in outer.hints and "rater" not in outer.hints and outer.repetitive:
            key = find_key(table, outer, forced=False)
            if key and key.names_rater and repeats_often(key) and _uniqueness(key, outer) > 0.95:
                return key, [outer]
    return None


def repeats_often(key: Key) -> bool:
    return _uniqueness(key, None) < 0.8


def is_telling(key: Key, table: Table) -> bool:
    """Whether the rows alone show that this is a key, with no help from the headers."""
    avoided = avoided_repeats(key)
    if avoided >= TELLING_REPEATS:
        return True
    return (avoided > 0 and _is_orderly(key.unit)) or _is_stacked(key, table)


def _is_orderly(unit: Column) -> bool:
    """Whether every unit has as many rows as the others, or has its rows together."""
    if unit.filled < 1.5 * unit.distinct:
        return False
    even = len(set(unit.values.values())) == 1
    return (even and unit.distinct > 3) or (_runs(unit) == unit.distinct > 7)


def _runs(column: Column) -> int:
    return sum(1 for _ in groupby(column.cells))


def _is_stacked(key: Key, table: Table) -> bool:
    """A long file that lists rater after rater repeats its units further on than the sample."""
    if table.sampled_whole or _runs(key.rater) > key.rater.distinct or key.unit.repetitive:
        return False
    first = {row[key.unit.index] for row in table.sample[:20]}
    return any(row[key.unit.index] in first for row in islice(table.rows(), 20, None))


def _id_like_columns(table: Table) -> list[Column]:
    siblings = families(table.columns)

    def is_id_like(column: Column) -> bool:
        measured = column.numeric and not column.whole
        sparse = column.filled <= 0.3 * len(table.sample)
        return not (column.role or column in siblings or sparse or measured or column.temporal)

    return list(filter(is_id_like, table.columns[:_MOST_KEY_COLUMNS]))


def _may_name_raters(column: Column, table: Table) -> bool:
    # In a large crowd, the sample may meet no rater twice.
    crowd = "rater" in column.hints and not table.sampled_whole
    return (crowd or 1 < column.distinct < column.filled) and not _names_ratings(column)


def _names_ratings(column: Column) -> bool:
    return "rating" in column.hints and "rater" not in column.hints


def _uniqueness(key: Key, variable: Column | None) -> float:
    columns = [*key, variable] if variable else key
    return len(set(zip(*(c.cells for c in columns), strict=True))) / len(key.unit.cells)


def _rank(key: Key, uniqueness: float) -> tuple[float, ...]:
    """The signs of a true key, the strongest first."""
    unit, rater = key
    named_otherwise = (rater.hints | unit.hints) & {"note", "context"} or _names_ratings(unit)
    rated_equally_often = unit.distinct > 7 and len(set(unit.values.values())) == 1
    return (
        key.names_rater,
        unit.distinct < unit.filled,
        key.hints,
        not named_otherwise,
        round(uniqueness, 1),
        not (unit.prose or rater.prose),
        rated_equally_often and unit.distinct < unit.filled,
        round(avoided_repeats(key), 6),
        unit.distinct,
        unit.numeric,
        -unit.index,
        -rater.index,
    )
