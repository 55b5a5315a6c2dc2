"""One row per combination of ratings, with the number of units that got it."""

from collections import Counter
from math import prod

from ...messages import Message, Quoted
from .. import hints
from ..columns import Column
from ..counting import column_counts
from ..grouping import cover
from ..table import Table
from ..written import Reading, Variable, Written, ambiguous, table_reading
from .wide import rater_groups, rater_names


def read(table: Table, layout: str | None) -> Reading | None:
    forced = bool(layout or table.with_role("count"))
    counter = _count_column(table, forced=forced)
    if counter is None:
        return None
    others = [c for c in table.columns if c is not counter and c.may_hold_ratings]
    candidates = [
        c for c in others if c.role or not (c.serial and c.index == 0 and len(others) > 2)
    ]
    groups = rater_groups(candidates)
    raters = groups[0] if groups else candidates if forced else []
    named = _is_named_count(counter)
    if len(raters) < 2 or not (forced or _fits(table, raters, counter, named=named)):
        return None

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
    doubtful = not (forced or named) and raters[0].numeric
    notices = [ambiguous("frequencies", "wide")] if doubtful else []
    return table_reading(table, "frequencies", sentence, [variable], roles, notices)


def _is_named_count(column: Column) -> bool:
    words = hints.tokens(column.header)
    return "count" in column.hints and (words[0] in ("count", "n") or len(words) == 1)


def _count_column(table: Table, *, forced: bool) -> Column | None:
    numeric = [c for c in table.columns if c.numeric and not c.role and (forced or not c.serial)]
    named = [column for column in numeric if _is_named_count(column)]
    edges = [c for c in reversed(numeric) if forced or not c.hints - {"count", "unit"}]
    last = max((column.index for column in table.columns if column.filled), default=0)
    unnamed = [column for column in edges if column.index in (0, last)]
    return next(iter(table.with_role("count") or named or unnamed), None)


def _fits(table: Table, raters: list[Column], counter: Column, *, named: bool) -> bool:
    """A frequency list names each combination once, and has no ids."""
    rest = [c for c in table.columns if c.filled and c is not counter and c not in raters]
    keys = [*raters, *(column for column in rest if not column.unique)]
    rows = len(table.sample)
    once_each = len(set(zip(*(column.cells for column in keys), strict=True))) == rows
    if named:
        has_ids = any(column.unique and column.header for column in rest)
        plain_count = hints.tokens(counter.header)[0] not in ("n", "total", "weight", "jumlah")
        if plain_count:
            return not has_ids or once_each
        return once_each and not has_ids and not _sums_rows(raters, counter)
    labels: Counter[str | float] = sum((column.labels for column in raters), Counter())
    if raters[0].numeric:
        dense = rows >= 0.5 * prod(column.distinct for column in raters) and rows > 3
        sibling = hints.stem(counter.header) is not None
        if sibling or not dense or cover(counter.labels, labels) > 0.6 or len(labels) > rows:
            return False
    is_id = "unit" in counter.hints and counter.unique and counter.index == 0
    return once_each and not rest and counter.whole and rows > 2 and not is_id


def _sums_rows(columns: list[Column], total: Column) -> bool:
    rows = zip(total.cells, *(column.cells for column in columns), strict=True)
    return all(first == sum(c for c in cells if isinstance(c, float)) for first, *cells in rows)
