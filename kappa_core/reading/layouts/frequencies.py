"""One row per combination of ratings, with the number of units that got it."""

from collections import Counter
from math import prod

from ...messages import Message, Quoted
from .. import hints
from ..dataset import Reading, Variable, Written, ambiguous, table_reading
from ..tables.columns import Column
from ..tables.counting import column_counts
from ..tables.grouping import cover, families
from ..tables.signs import TELLING_REPEATS, avoided_repeats
from ..tables.table import Table
from .wide import rater_groups, rater_names


def read(table: Table, layout: str | None) -> Reading | None:
    forced = bool(layout or table.with_role("count"))
    for counter in _count_columns(table, forced=forced):
        raters = _raters(table, counter, forced=forced)
        if len(raters) > 1 and (forced or _fits(table, raters, counter)):
            return _reading(table, raters, counter, forced=forced)
    return None


def _raters(table: Table, counter: Column, *, forced: bool) -> list[Column]:
    others = [c for c in table.columns if c is not counter and c.may_hold_ratings]
    if len(others) > 2 and table.columns[0].serial and not table.columns[0].role:
        others = [column for column in others if column.index > 0]  # R numbers its rows
    groups = rater_groups(others)
    return groups[0] if groups else others if forced else []


def _reading(table: Table, raters: list[Column], counter: Column, *, forced: bool) -> Reading:
    rows = table.count([*raters, counter])
    count_of = column_counts(table, [counter], {cells[-1] for cells in rows})
    patterns: Counter[Written] = Counter()
    for (*labels, count), repeats in rows.items():
        patterns[tuple(enumerate(labels))] += repeats * count_of[count]
    sentence = Message(
        "Read as a frequency list: the ratings of {raters}, with the number of units in {count}.",
        raters=Quoted(rater_names(raters)),
        count=Quoted(counter.name),
    )
    roles = dict.fromkeys(raters, "rater") | {counter: "count"}
    variable = Variable(None, rater_names(raters), patterns)
    named = hints.names_a_count(counter.header)
    doubtful = not (forced or named) and (raters[0].numeric or not _is_dense(raters))
    notices = [ambiguous("frequencies", "wide")] if doubtful else []
    return table_reading(table, "frequencies", sentence, [variable], roles, notices)


def _count_columns(table: Table, *, forced: bool) -> list[Column]:
    """The columns that may hold the counts: those named so, or else the last and the first."""
    numeric = [c for c in table.columns if c.numeric and not c.role and (forced or not c.serial)]
    named = [column for column in numeric if hints.names_a_count(column.header)]
    edges = [c for c in reversed(numeric) if forced or not c.hints - {"count", "unit"}]
    last = max((column.index for column in table.columns if column.filled), default=0)
    unnamed = [column for column in edges if column.index in (0, last)]
    return table.with_role("count") or named or unnamed


def _fits(table: Table, raters: list[Column], counter: Column) -> bool:
    """A frequency list names each combination once, and has no ids."""
    rest = [c for c in table.columns if c.filled and c is not counter and c not in raters]
    keys = [*raters, *(column for column in rest if not column.unique)]
    rows = len(table.sample)
    once_each = len(set(zip(*(column.cells for column in keys), strict=True))) == rows
    if hints.names_a_count(counter.header):
        has_ids = any(column.unique and column.header for column in rest)
        plain_count = hints.tokens(counter.header)[0] not in ("n", "total", "weight", "jumlah")
        if plain_count:
            return not has_ids or once_each
        adds_up = _sums_rows(raters, counter) or _sums_rows([*raters, *rest], counter)
        return once_each and not (has_ids or adds_up)
    is_id = "unit" in counter.hints and counter.unique and counter.index == 0
    if rest or is_id or rows < 3 or not (once_each and counter.whole):
        return False
    # Were the rows units, some would have got the same ratings, unless there are very few.
    telling = avoided_repeats(raters) >= TELLING_REPEATS or _is_sorted(raters)
    if not raters[0].numeric:
        could_be_ids = counter.unique and counter.index == 0
        return telling or _is_dense(raters) or not could_be_ids
    labels: Counter[str | float] = sum((column.labels for column in raters), Counter())
    like_a_rater = counter in families([*raters, counter]) or len(labels) > rows
    other_numbers = cover(counter.labels, labels) <= 0.6
    return not like_a_rater and (telling or (_is_dense(raters) and other_numbers and rows > 3))


def _is_dense(raters: list[Column]) -> bool:
    """Whether the rows list most of the combinations that there could be."""
    return len(raters[0].cells) >= 0.6 * prod(column.distinct for column in raters)


def _is_sorted(raters: list[Column]) -> bool:
    """Whether the rows come in the order that grouping gives, by value or as text."""
    rows = list(zip(*(column.cells for column in raters), strict=True))
    as_text = [tuple(map(str, row)) for row in rows]
    by_value = all(column.whole and column.filled == len(rows) for column in raters)
    in_order = as_text == sorted(as_text) or (by_value and rows == sorted(rows))
    return in_order and len(rows) > 5 and raters[0].distinct < len(rows)


def _sums_rows(columns: list[Column], total: Column) -> bool:
    rows = zip(total.cells, *(column.cells for column in columns), strict=True)
    return all(first == sum(c for c in cells if isinstance(c, float)) for first, *cells in rows)
