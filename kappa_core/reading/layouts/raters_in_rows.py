"""One row per rater and one column per unit, as survey forms export their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...messages import Message, Quoted
from .. import hints
from ..columns import Column
from ..grouping import label_groups
from ..joining import Joiner
from ..table import Table
from ..written import Reading, Unit, Variable, ambiguous, table_reading
from .wide import rater_names

_FEWEST_UNITS = 3


def read(table: Table, layout: str | None) -> Reading | None:
    if not layout and table.width <= _FEWEST_UNITS:
        return None
    items = _item_columns(table)
    others = [column for column in table.columns if column not in items and column.filled]
    names = _name_column(table, others)
    evidence = _evidence(table, items, others, names)
    if len(items) < 1 or not (layout or evidence):
        return None

    joiner = Joiner()
    unit_names = rater_names(items)
    positions = [str(at) for at in range(len(items))]
    for number, row in table.numbered_rows():
        rater = (row[names.index].strip() if names else "") or f"#{number}"
        joiner.add(positions, [rater] * len(items), [row[column.index] for column in items])

    def places(_: str, rater: str) -> list[int]:
        return [n for n, row in table.numbered_rows() if names and rater in row[names.index]]

    joined = joiner.variable(None, places, lambda unit: unit_names[int(unit)])

    def units() -> Iterator[Unit]:
        for unit, ratings in joiner.units():
            yield Unit(unit_names[int(unit)], "", ratings)

    variable: Variable = joined._replace(units=units)
    sentence = Message(
        "Read as one row per rater and one column per unit. The raters are {raters}.",
        raters=Quoted(variable.raters),
    )
    roles = dict.fromkeys(items, "rating") | ({names: "rater"} if names else {})
    doubt = [] if layout or evidence > 1 else [ambiguous("raters_in_rows", "wide")]
    return table_reading(
        table, "raters_in_rows", sentence, [variable], roles, [*doubt, *joiner.notices()]
    )


def _item_columns(table: Table) -> list[Column]:
    def is_item(column: Column) -> bool:
        if column.role:
            return column.role == "rating"
        numbers_rows = column.index == 0 and column.serial and hints.stem(column.header) is None
        names_raters = (
            "rater" in column.hints and column.unique and hints.stem(column.header) is None
        )
        return column.may_hold_ratings and not (numbers_rows and column.header) and not names_raters

    groups = label_groups([column for column in table.columns if is_item(column)])
    items = {*(max(groups, key=len) if groups else ()), *table.with_role("rating")}
    if not items:
        return []
    # With a handful of rows, a unit on which all agree may share no label with another.
    first, last = min(c.index for c in items), max(c.index for c in items)
    numeric = all(column.numeric for column in items)
    return [
        column
        for column in table.columns
        if (
            column in items
            and (column.role or "summary" not in column.hints or column.index < last)
        )
        or (
            is_item(column)
            and column.index > first
            and column.numeric == numeric
            and not column.unique
            and not column.hints & {"context", "summary"}
        )
    ]


def _name_column(table: Table, others: Sequence[Column]) -> Column | None:
    free = [column for column in others if not column.role and not column.temporal]
    named = [column for column in free if "rater" in column.hints and not column.repetitive]
    unique = [column for column in free if column.unique and not column.prose]
    return next(iter(table.with_role("rater") or named or unique), None)


def _evidence(
    table: Table, items: Sequence[Column], others: Sequence[Column], names: Column | None
) -> int:
    """How many signs say that the rows are raters. One leaves room for doubt."""
    headers = Counter(
        "rater" if hints.names_a_rater(column.header) else "unit" if _names_a_unit(column) else ""
        for column in items
    )
    if len(items) < _FEWEST_UNITS or headers["rater"] > 1 or len(table.with_role("rater")) > 1:
        return 0
    rows = len(table.sample)
    named_raters = names is not None and (
        "rater" in names.hints
        or all(hints.names_a_rater(str(value)) for value in list(names.values)[:20])
    )
    named_units = names is not None and "unit" in names.hints and not named_raters
    more_units = table.sampled_whole and len(items) > max(rows, 4)
    from_a_form = any(column.temporal and column.index < items[0].index for column in others)
    return max(
        0,
        2 * named_raters
        + (headers["unit"] > len(items) / 2) * (1 + more_units)
        + more_units
        + (from_a_form and (more_units or (not named_units and len(items) > 5)))
        - named_units,
    )


def _names_a_unit(column: Column) -> bool:
    words = hints.tokens(column.header)
    return any("unit" in hints.kinds(word) for word in words[-2:]) or "?" in column.header
