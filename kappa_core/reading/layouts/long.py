"""One row per rating: a unit, a rater, and a label for each coded variable."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from ...messages import Message, Quoted
from .. import hints
from ..columns import Column
from ..grouping import describing_roles, families, label_groups, rating_candidates
from ..joining import Source, join
from ..table import Table
from ..written import Reading, left_out, table_reading

_MOST_KEY_COLUMNS = 30


class Key(NamedTuple):
    """The two columns that together name a row."""

    unit: Column
    rater: Column


def read(table: Table, layout: str | None) -> Reading | None:
    forced = layout == "long" or bool(table.with_role("rating"))
    source = find_source(table, forced=forced)
    return read_sources([source]) if source else None


def read_if_nothing_else(table: Table, layout: str | None) -> Reading | None:
    return read(table, "long")


def read_sources(sources: Sequence[Source]) -> Reading:
    """Read one table, or several with the same columns, as one."""
    first = sources[0]
    variables, notices = join(sources)
    assert first.unit is not None
    assert first.rater is not None
    sentence = Message(
        "Read as one row per rating, with the unit in {unit}, the rater in {rater} and the "
        "rating in {ratings}.",
        unit=Quoted(first.unit.name),
        rater=Quoted(first.rater.name),
        ratings=Quoted(first.ratings),
    )
    notices += [notice for other in sources[1:] for notice in left_out(other.table, other.roles())]
    layout = "several_variables" if len(variables) > 1 else "long"
    return table_reading(first.table, layout, sentence, variables, first.roles(), notices)


def find_source(table: Table, *, forced: bool) -> Source | None:
    variable = _variable_column(table)
    key = _find_key(table, variable, forced=forced)
    if key is None:
        return None
    taken = {*key, variable} - {None}
    others = [column for column in table.columns if column not in taken]
    varying = [column for column in others if column.role or not _describes(column, key, others)]
    ratings = rating_columns(varying, named_only=True)
    if not ratings or not (forced or _is_convincing(table, key, ratings)):
        return None
    roles = describing_roles(table, dict.fromkeys([*key, *ratings], "unit"))
    text = next((column for column, role in roles.items() if role == "text"), None)
    return Source(table, key.unit, key.rater, {c.name: c for c in ratings}, text, variable)


def rating_columns(columns: Sequence[Column], *, named_only: bool) -> list[Column]:
    """Of the columns beside the unit and the rater, those that hold ratings.

    With `named_only`, a column called "label" or the like rules out those that are not.
    """
    if chosen := [column for column in columns if column.role == "rating"]:
        return chosen
    free = [c for c in columns if not c.role and c.may_hold_ratings and not c.serial]
    free = [
        c for c in free if not c.hints & {"consensus", "rater"} or c.hints == {"rater", "rating"}
    ]
    plain = [column for column in free if not hints.is_background(column.header)] or free
    named = [column for column in plain if "rating" in column.hints]
    if named and named_only and len(plain) - len(named) < 2:
        return named
    coded = [c for c in plain if len(c.labels) <= 12 or (c.repetitive and not c.numeric)]
    return [column for column in plain if column in named or column in coded] or plain


def _variable_column(table: Table) -> Column | None:
    named = [
        column
        for column in table.columns
        if not column.role and "variable" in column.hints and column.repetitive
    ]
    return next(iter(table.with_role("variable") or named), None) if table.width > 3 else None


def _find_key(table: Table, variable: Column | None, *, forced: bool) -> Key | None:
    rows = len(table.sample)
    siblings = families(table.columns)
    usable = [
        column
        for column in table.columns[:_MOST_KEY_COLUMNS]
        if not column.role and column is not variable and column.filled > 0.3 * rows
        if not column.temporal and column not in siblings and (column.whole or not column.numeric)
    ]
    units = table.with_role("unit") or [
        c for c in usable if c.distinct < c.filled or not table.sampled_whole
    ]
    raters = table.with_role("rater") or [c for c in usable if 1 < c.distinct < c.filled]
    if table.with_role("unit") and len(table.with_role("rater")) == 1 and forced:
        return Key(units[0], raters[0])

    ranked = []
    for key in (Key(*pair) for pair in permutations({*units, *raters}, 2)):
        if (
            key.unit not in units
            or key.rater not in raters
            or "rating" in key.rater.hints - ({"rating"} if "rater" in key.rater.hints else set())
        ):
            continue
        room = key.unit.distinct * key.rater.distinct * (variable.distinct if variable else 1)
        named = ("rater" in key.rater.hints) + ("unit" in key.unit.hints - _unless_rater(key.unit))
        if room >= 0.45 * rows and (share := _uniqueness(key, variable)) >= (
            0.45 if named > 1 else 0.8
        ):
            ranked.append((_rank(key, named, share), key))
    return max(ranked, key=lambda item: item[0])[1] if ranked else None


def _unless_rater(column: Column) -> set[str]:
    """The "id" of worker_id does not make it a unit."""
    return {"unit"} if "rater" in column.hints else set()


def _uniqueness(key: Key, variable: Column | None) -> float:
    columns = [*key, variable] if variable else key
    return len(set(zip(*(c.cells for c in columns), strict=True))) / len(key.unit.cells)


def _rank(key: Key, named: int, uniqueness: float) -> tuple[float, ...]:
    unit, rater = key
    even = [len(set(column.values.values())) == 1 for column in key]
    return (
        "rater" in rater.hints,
        unit.distinct < unit.filled,
        named,
        not rater.hints & {"note", "context"} and not unit.hints & {"note", "context", "rating"},
        round(uniqueness, 1),
        not unit.prose and not rater.prose,
        # Of two keys that both fit, the tighter one is not an accident.
        -unit.distinct * rater.distinct,
        even[0] and not even[1],
        unit.distinct,
        -unit.index,
        -rater.index,
    )


def _describes(column: Column, key: Key, others: Sequence[Column]) -> bool:
    """Whether the column only describes the unit or the rater, while another one varies."""

    def follows(candidate: Column) -> bool:
        return any(
            len(set(zip(part.cells, candidate.cells, strict=True))) == len(set(part.cells))
            for part in key
            if part.distinct < 0.8 * part.filled
        )

    if "rating" in column.hints or not follows(column):
        return False
    return any(c.may_hold_ratings and ("rating" in c.hints or not follows(c)) for c in others)


def _is_convincing(table: Table, key: Key, ratings: Sequence[Column]) -> bool:
    """Whether to prefer this reading to one of columns that share their labels."""
    groups = [group for group in label_groups(rating_candidates(table)) if len(group) > 1]
    if any(not column.numeric and set(group) & set(key) for group in groups for column in group):
        return False
    rater_values = all(hints.names_a_rater(str(v)) for v in list(key.rater.values)[:20])
    if "rater" in key.rater.hints or rater_values:
        return not any(hints.names_a_rater(column.header) for column in ratings)
    if any(len(set(group) - set(key)) > 1 for group in groups):
        return False
    repeats = Counter(key.unit.values.values())
    crossed = len(repeats) == 1 and min(repeats) > 1 and _uniqueness(key, None) == 1
    return crossed and len(table.sample) >= 8
