"""One file or sheet per rater, joined by the unit's id."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ...messages import Message, Quoted
from ...notices import KappaError, Notice
from .. import hints
from ..cells import fold
from ..dataset import Reading, left_out, read_alone, table_reading
from ..tables.columns import Column
from ..tables.grouping import cover, text_column
from ..tables.joining import Source, join
from ..tables.signs import follows_units
from ..tables.table import Table
from .long import rating_columns

Across = Sequence[Column]  # one column of each table, all with the same meaning


def read(tables: Sequence[Table], *, forced: bool) -> Reading | None:
    shared = _shared_columns(tables)
    units = _unit_columns(tables, shared)
    ratings = _rating_columns(tables, [c for c in shared if c is not units], units)
    if not ratings or not (forced or _one_rater_each(ratings)):
        return None
    notices = [] if units else [_by_position(tables)]
    sources = [
        Source(
            table,
            units[at] if units else None,
            None,
            {across[0].name: across[at] for across in ratings},
            text_column(table, [across[at] for across in [*ratings, *([units] if units else [])]]),
        )
        for at, table in enumerate(tables)
    ]
    variables, repeats = join(sources)
    names = Quoted(table.sheet.name for table in tables)
    sentence = Message(
        "Read as one file or sheet per rater ({raters}), with the rating in {ratings}.",
        raters=names,
        ratings=Quoted(sources[0].ratings),
    )
    if units:
        joined = Message("Units are matched by {column}.", column=Quoted(units[0].name))
        notices.append(Notice("reading", joined))
    notices += repeats
    if not forced and units and _agree_within(ratings, units):
        notices.insert(0, _may_be_rounds(tables))
    notices += [notice for other in sources[1:] for notice in left_out(other.table, other.roles())]
    layout = "several_variables" if len(variables) > 1 else "per_rater_files"
    return table_reading(tables[0], layout, sentence, variables, sources[0].roles(), notices)


def _shared_columns(tables: Sequence[Table]) -> list[Across]:
    """Columns matched by name, then those that are left by position, if as many are left."""
    named = [{fold(c.name): c for c in reversed(t.columns) if c.filled} for t in tables]
    shared = [[each[name] for each in named] for name in named[0] if all(name in e for e in named)]
    used = {column for across in shared for column in across}
    rest = [[c for c in table.columns if c.may_hold_ratings and c not in used] for table in tables]
    if len(set(map(len, rest))) == 1:
        shared += [list(across) for across in zip(*rest, strict=True) if _alike(across)]
    return sorted(shared, key=lambda across: across[0].index)


def _alike(across: Across) -> bool:
    first, *others = across
    return all(
        (first.numeric and other.numeric) or cover(other.labels, first.labels) > 0.3
        for other in others
    )


def _unit_columns(tables: Sequence[Table], shared: Sequence[Across]) -> Across | None:
    for across in shared:
        if across[0].role == "unit":
            return across

    def identifies(across: Across) -> bool:
        first = across[0]
        hinted = "unit" in first.hints and "rating" not in first.hints
        if first.role or first.temporal or (first.hints & {"note", "rating"} and not hinted):
            return False
        if first.numeric and not (hinted or first.whole):
            return False
        return all(column.unique or (hinted and not column.repetitive) for column in across)

    found = [across for across in shared if identifies(across)]
    reordered = any(c.cells[:50] != across[0].cells[:50] for across in found for c in across)

    def rank(across: Across) -> tuple[bool, ...]:
        first = across[0]
        overlapping = cover(across[1].values, first.values) > 0.3 or not tables[0].sampled_whole
        # Numbers that run 1, 2, 3 in every file may count rows that are in different orders.
        counts_rows = reordered and all(c.serial and c.numbers == sorted(c.numbers) for c in across)
        never_repeats = all(column.distinct == column.filled for column in across)
        return overlapping, never_repeats, not counts_rows, "unit" in first.hints, not first.prose

    return max(found, key=rank) if found and len(shared) > 1 else None


def _rating_columns(
    tables: Sequence[Table], shared: Sequence[Across], units: Across | None
) -> list[Across]:
    def names_the_rater(across: Across) -> bool:
        constants = [next(iter(c.values)) for c in across if c.distinct == 1]
        return len(set(constants)) == len(across) and len(shared) > 1

    def is_background(across: Across) -> bool:
        """Words or many numbers that are the same in every file were not coded by the raters."""
        if units is None or "rating" in across[0].hints:
            return False
        first, *others = (
            dict(zip(u.cells, c.cells, strict=True)) for u, c in zip(units, across, strict=True)
        )
        same = all(
            other[unit] == first[unit] for other in others for unit in other if unit in first
        )
        return same and (across[0].distinct > 7 or any("rating" in a[0].hints for a in shared))

    def is_score(column: Column) -> bool:
        across = next(across for across in shared if across[0] is column)
        ids = (c.cells for c in units) if units else (range(len(c.cells)) for c in across)
        return follows_units(chain(*ids), chain(*(c.cells for c in across)))

    kept = [a for a in shared if a[0].role or not names_the_rater(a)]
    kept = [a for a in kept if a[0].role or not is_background(a)] or kept
    chosen = rating_columns([across[0] for across in kept], is_score)
    return [across for across in kept if across[0] in chosen]


def _one_rater_each(ratings: Sequence[Across]) -> bool:
    """False where each table names several raters itself, as two rounds of a study do."""
    return sum(all(hints.names_a_rater(c.header) for c in across) for across in ratings) < 2


def _agree_within(ratings: Sequence[Across], units: Across) -> bool:
    """Whether two columns of one table agree more than a column does between the tables."""
    if len(ratings) < 2:
        return False
    own, neighbour, other_table = ratings[0][0], ratings[1][0], ratings[0][1]
    theirs = dict(zip(units[1].cells, other_table.cells, strict=True))
    rows = zip(units[0].cells, own.cells, neighbour.cells, strict=True)
    leads = [
        (cell == beside) - (cell == theirs[unit]) for unit, cell, beside in rows if unit in theirs
    ]
    return sum(leads) > 0.1 * len(leads) + 1


def _may_be_rounds(tables: Sequence[Table]) -> Notice:
    message = Message(
        "Each file or sheet was taken as one rater, but its own columns agree as raters do. "
        "If they are the raters, read one at a time."
    )
    return Notice("ambiguous_layout", message, [read_alone(table.sheet) for table in tables[:6]])


def _by_position(tables: Sequence[Table]) -> Notice:
    lengths = Counter({table.sheet.name: sum(map(len, table.batches())) for table in tables})
    (longest, most), *_, (shortest, fewest) = lengths.most_common()
    if most != fewest:
        raise KappaError(
            Message(
                "The files have no column of unit ids, and their rows cannot be matched by "
                "position: {longest} has {most} and {shortest} has {fewest}. Add an id column.",
                longest=Quoted(longest),
                most=most,
                shortest=Quoted(shortest),
                fewest=fewest,
            )
        )
    return Notice(
        "matched_by_position",
        Message(
            "The files have no column of unit ids, so their rows are matched by position. "
            "Check that every file lists the units in the same order."
        ),
    )
