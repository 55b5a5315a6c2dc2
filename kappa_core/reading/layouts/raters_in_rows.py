"""One row per rater and one column per unit, as survey forms export their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...messages import Message, Quoted
from .. import hints
from ..dataset import Reading, Unit, Variable, ambiguous, table_reading
from ..tables.columns import Column
from ..tables.grouping import label_groups
from ..tables.joiner import Joiner
from ..tables.table import Table
from .wide import rater_names

_FEWEST_UNITS = 3


def read(table: Table, layout: str | None) -> Reading | None:
    if not layout and table.width <= _FEWEST_UNITS:
        return None
    items = _item_columns(table)
    taken = set(items)
    others = [column for column in table.columns if column not in taken and column.filled]
    names = _name_column(table, others)
    evidence = _evidence(table, items, others, names)
    if not items or not (layout or evidence):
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
    candidates = list(filter(_may_be_item, table.columns))
    groups = label_groups(candidates)
    items = {*max(groups, key=len, default=()), *table.with_role("rating")}
    if not items:
        return []
    first, last = min(items, key=lambda c: c.index), max(items, key=lambda c: c.index)
    numeric = all(column.numeric for column in items)
    scale = [number for column in items for number in column.numbers]
    lowest, highest = min(scale, default=0), max(scale, default=0)

    def belongs(column: Column) -> bool:
        if column in items:
            sums_up = column is last and "summary" in column.hints and not column.role
            return not sums_up
        if column.numeric != numeric or column.hints & {"context", "summary"}:
            return False
        # With a handful of rows, a unit may share no label with any other.
        between = first.index < column.index < last.index
        named_alike = _numbering(column) == _numbering(last) is not None
        on_the_scale = numeric and all(lowest - 1 <= n <= highest + 1 for n in column.numbers)
        return between or named_alike or (on_the_scale and not column.serial)

    return list(filter(belongs, candidates))


def _numbering(column: Column) -> tuple[str, ...] | None:
    """What numbered headers have in common: "Item" for Item 3, and nothing for "3. Why?"."""
    return () if column.header[:1].isdecimal() else hints.stem(column.header)


def _may_be_item(column: Column) -> bool:
    if column.role:
        return column.role == "rating"
    unnumbered = bool(column.header) and hints.stem(column.header) is None
    numbers_rows = column.index == 0 and column.serial
    names_raters = "rater" in column.hints and column.unique
    return column.may_hold_ratings and not (unnumbered and (numbers_rows or names_raters))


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
    rows_named_as_raters = names is not None and ("rater" in names.hints or names.names_people)
    rows_named_as_units = names is not None and "unit" in names.hints and not rows_named_as_raters
    columns_named_as_units = headers["unit"] > len(items) / 2
    wider_than_long = table.sampled_whole and len(items) > max(len(table.sample), 4)
    timestamped = any(column.temporal and column.index < items[0].index for column in others)
    form_sized = wider_than_long or (len(items) > 5 and not rows_named_as_units)
    signs = [
        2 * rows_named_as_raters,
        columns_named_as_units,
        wider_than_long,
        columns_named_as_units and wider_than_long,
        timestamped and form_sized,
        -2 * rows_named_as_units,
    ]
    return max(0, sum(signs))


def _names_a_unit(column: Column) -> bool:
    words = hints.tokens(column.header)
    return any("unit" in hints.kinds(word) for word in words[-2:]) or "?" in column.header
