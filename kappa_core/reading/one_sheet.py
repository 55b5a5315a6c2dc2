"""Choosing one sheet's layout: each is tried in turn, the most particular first."""

from collections.abc import Callable, Sequence

from ..messages import Message, Quoted
from ..notices import KappaError
from ..options import LAYOUTS, Options
from .dataset import Reading, table_reading
from .layouts import counts, frequencies, long, matrix, raters_in_rows, wide
from .sheet import Sheet
from .tables.table import Table

# Each reader, with the values of the `layout` option that ask for it.
_TABLE_LAYOUTS: list[tuple[Callable[[Table, str | None], Reading | None], tuple[str, ...]]] = [
    (long.read, ("long", "several_variables")),
    (frequencies.read, ("frequencies",)),
    (counts.read, ("counts",)),
    (raters_in_rows.read, ("raters_in_rows",)),
    (wide.read, ("wide", "several_variables")),
    (long.read_if_nothing_else, ("several_variables",)),
]


class UnclearTableError(KappaError):
    """No layout fits. `preview` shows the columns, so that the user can give their roles."""

    preview: Reading | None = None


def read_sheet(sheet: Sheet, options: Options) -> Reading:
    layout = options.layout
    as_table = sheet.roles or options.roles or options.header_row is not None
    may_be_matrix = layout == "matrix" or not (layout or as_table)
    if may_be_matrix and (reading := matrix.read(sheet, options)):
        return reading
    table = Table(sheet, options)
    check_roles([table], options)
    fewest_rows = 1 if table.frame.header or layout else 2
    if len(table.sample) < fewest_rows:
        message = Message("There are no ratings below the first row. Add a row for each unit.")
        raise KappaError(message, unfinished=True)
    for read, layouts in _TABLE_LAYOUTS:
        if (layout is None or layout in layouts) and (reading := read(table, layout)):
            return reading
    raise _unclear(table, layout)


def _unclear(table: Table, layout: str | None) -> KappaError:
    message = (
        Message(
            "These data do not fit the layout “{layout}”. Choose another, or give each "
            "column its role.",
            layout=LAYOUTS[layout],
        )
        if layout
        else Message(
            "No two of the columns {columns} share their labels, so it is unclear which hold "
            "the ratings. Give one column per rater, with the same labels in each, or one file "
            "per rater, opened together, or set each column's role.",
            columns=Quoted(column.name for column in table.columns),
        )
        if table.width > 1
        else Message(
            "There is only one column. Give one column per rater, separated by commas, "
            "semicolons or tabs, or open one file per rater."
        )
    )
    error = UnclearTableError(message, unfinished=len(table.sample) < 4)
    roles = {column: column.role for column in table.columns if column.role}
    error.preview = table_reading(table, layout or "wide", message, [], roles)
    return error


def check_roles(tables: Sequence[Table], options: Options) -> None:
    for key, _ in options.roles:
        if not any(table.named(key) for table in tables):
            raise KappaError(
                Message(
                    "There is no column {name}. The columns are {columns}.",
                    name=Quoted(key),
                    columns=Quoted(
                        (column.name for table in tables[:1] for column in table.columns), most=20
                    ),
                )
            )
