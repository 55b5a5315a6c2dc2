"""One row per unit and one column per category, holding how many raters chose it."""

from collections.abc import Iterator, Sequence

from ...messages import Message, Quoted
from .. import hints
from ..columns import Column
from ..counting import column_counts
from ..grouping import describing_roles
from ..table import Table, picker
from ..written import Reading, Unit, Variable, Written, ambiguous, table_reading
from .wide import described_rows, rater_names


def read(table: Table, layout: str | None) -> Reading | None:
    forced = bool(layout) or len(table.with_role("count")) > 1
    columns = _category_columns(table, forced=forced)
    if len(columns) < 2 or not (forced or _fits(columns)):
        return None
    named = any(column.header for column in columns)
    labels = rater_names(columns) if named else [str(at + 1) for at in range(len(columns))]
    rows = table.count(columns)
    count_of = column_counts(table, columns, {cell for cells in rows for cell in cells})
    roles = describing_roles(table, dict.fromkeys(columns, "count"))
    pick = picker([column.index for column in columns])

    def written(cells: Sequence[str]) -> Written:
        pairs = zip(map(count_of.__getitem__, cells), labels, strict=True)
        return tuple(pair for pair in pairs if pair[0])

    def units() -> Iterator[Unit]:
        for unit_id, text, row in described_rows(table, roles):
            yield Unit(unit_id, text, written(pick(row)))

    patterns: dict[Written, int] = {}
    for cells, count in rows.items():
        pattern = written(cells)
        patterns[pattern] = patterns.get(pattern, 0) + count
    variable = Variable(None, (), patterns, units, listed=labels, ordered=not named)
    sentence = Message(
        "Read as counts per unit: how many raters chose each of {categories}.",
        categories=Quoted(labels),
    )
    totals = set(_row_sums(columns))
    certain = forced or (len(totals) == 1 and len(table.sample) > 4)
    notices = [] if certain else [ambiguous("counts", "wide")]
    return table_reading(table, "counts", sentence, [variable], roles, notices)


def _category_columns(table: Table, *, forced: bool) -> list[Column]:
    columns = [
        column
        for column in table.columns
        if column.role == "count"
        or (not column.role and (column.whole or (forced and column.numeric)))
    ]

    def constant(group: Sequence[Column]) -> bool:
        return len(group) > 1 and len(set(_row_sums(group))) == 1

    def is_id(column: Column) -> bool:
        # "no" heads a column of row numbers, but also the category beside "yes".
        named = "unit" in column.hints and column.unique and len(column.cells) > 3
        return not column.role and (named or (column.serial and len(column.cells) > 2))

    if not constant(columns) or (len(columns) > 2 and is_id(columns[0]) and constant(columns[1:])):
        ids = [c for c in columns if is_id(c)] or [c for c in columns[:1] if constant(columns[1:])]
        columns = [column for column in columns if column not in ids or column.role]
    for total in columns[-1:] + columns[:1]:
        others = [column for column in columns if column is not total]
        if len(others) > 1 and not total.role and _row_sums(others) == _row_sums([total]):
            return others
    return columns


def _row_sums(columns: Sequence[Column]) -> list[float]:
    rows = zip(*(column.cells for column in columns), strict=True)
    return [sum(cell for cell in cells if isinstance(cell, float)) for cells in rows]


def _fits(columns: Sequence[Column]) -> bool:
    """Raters' scores rise and fall together. Counts cancel out, as their total hardly moves."""
    sums = _row_sums(columns)
    if any(hints.names_a_rater(c.header) or min(c.numbers, default=0) < 0 for c in columns):
        return False
    if max(sums) < 2 or len(sums) < 2:
        return False
    separate = sum(_variance(_row_sums([column])) for column in columns)
    if len(set(sums)) == 1:
        everyone_agrees = all(column.cells == columns[0].cells for column in columns)
        return not everyone_agrees and (separate > 0 or 0 in columns[-1].values)
    zeros = sum(column.values[0.0] for column in columns) / (len(columns) * len(sums))
    several = max(max(column.numbers) for column in columns) > 1
    headed = all(column.header for column in columns)
    limit = 0.75 if headed and zeros > 0.3 else 0.4
    return several and len(sums) > 5 and zeros > 0.1 and _variance(sums) < limit * separate


def _variance(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / len(values)
