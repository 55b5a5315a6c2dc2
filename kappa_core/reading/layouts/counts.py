"""One row per unit and one column per category, holding how many raters chose it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...messages import Message, Quoted
from .. import hints
from ..dataset import Reading, Unit, Variable, Written, ambiguous, table_reading
from ..tables.columns import Column
from ..tables.counting import column_counts
from ..tables.grouping import describing_roles
from ..tables.signs import spread_of_totals, variance
from ..tables.table import Table, picker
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

    patterns: Counter[Written] = Counter()
    for cells, count in rows.items():
        patterns[written(cells)] += count
    variable = Variable(None, (), patterns, units, listed=labels, ordered=not named)
    sentence = Message(
        "Read as counts per unit: how many raters chose each of {categories}.",
        categories=Quoted(labels),
    )
    spread, height = spread_of_totals(_rows(columns)), len(table.sample)
    certain = forced or (spread == 0 and height > 4) or (spread < 0.2 and height > 10 and named)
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
        numbers_rows = column.serial and len(column.cells) > 2
        too_large = column.index == 0 and column.dwarfs(columns[1:])
        return not column.role and (named or numbers_rows or too_large)

    if not constant(columns) or (len(columns) > 2 and is_id(columns[0]) and constant(columns[1:])):
        ids = [c for c in columns if is_id(c)] or [
            c for c in columns[:1] if c.unique and constant(columns[1:])
        ]
        columns = [column for column in columns if column not in ids or column.role]
    for total in columns[-1:] + columns[:1]:
        others = [column for column in columns if column is not total]
        if not total.role and _is_total(total, others):
            return others
    return columns


def _is_total(column: Column, others: Sequence[Column]) -> bool:
    """In a few rows, or beside one used category, a category can equal the rest by accident."""
    if len(others) < 2 or _row_sums(others) != _row_sums([column]):
        return False
    used = sum(any(other.numbers) for other in others)
    return bool(column.hints & {"total", "count", "rater"}) or (used > 1 and len(column.cells) > 5)


def _rows(columns: Sequence[Column]) -> list[list[float]]:
    rows = zip(*(column.cells for column in columns), strict=True)
    return [[cell if isinstance(cell, float) else 0.0 for cell in cells] for cells in rows]


def _row_sums(columns: Sequence[Column]) -> list[float]:
    return list(map(sum, _rows(columns)))


def _fits(columns: Sequence[Column]) -> bool:
    """Raters' scores rise and fall together. Counts cancel out, as their total hardly moves."""
    if any(hints.names_a_rater(c.header) or min(c.numbers, default=0) < 0 for c in columns):
        return False
    rows = _rows(columns)
    sums = list(map(sum, rows))
    if max(sums) < 2 or len(rows) < 2:
        return False
    if len(set(sums)) == 1:
        everyone_agrees = all(column.cells == columns[0].cells for column in columns)
        rows_differ = any(row != rows[0] for row in rows)
        return not everyone_agrees and (rows_differ or 0 in columns[-1].values)
    headed_by_units = all("unit" in column.hints for column in columns)
    if len(rows) < 5 or max(map(max, rows)) < 2 or headed_by_units:
        return False
    zeros = sum(column.values[0.0] for column in columns) / (len(columns) * len(rows))
    if not zeros and any(column.filled < len(rows) for column in columns):
        return _empty_cells_are_zeros(rows)
    if len(rows) < len(columns) and zeros < 0.5:
        return False  # a few raters in rows, whose totals are alike too
    headed = all(column.header for column in columns)
    limit = 0.75 if headed and zeros > 0.3 else 0.4
    return spread_of_totals(rows) < (limit if zeros > 0.1 and len(rows) > 5 else 0.15)


def _empty_cells_are_zeros(rows: Sequence[Sequence[float]]) -> bool:
    """With gaps among scores, a fuller row has a larger total. With counts, it has not."""
    filled = [float(sum(map(bool, row))) for row in rows]
    sums = list(map(sum, rows))
    mean_cell = sum(sums) / sum(filled)
    one_cell_can_hold_all = max(sums) == max(map(max, rows)) and max(filled) > 1
    return one_cell_can_hold_all or variance(sums) < 0.4 * variance(filled) * mean_cell**2
