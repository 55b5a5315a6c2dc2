"""Python values as cells: lists, NumPy arrays and pandas objects, with neither imported."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...messages import Message
from ...notices import KappaError
from ..sheet import ListSheet, Sheet

_MISSING_TYPES = ("NAType", "NaTType", "MaskedConstant")


def cell_text(value: object) -> str:
    """The value as a file would hold it. None and NaN are empty, and True is 1.

    >>> [cell_text(value) for value in (3.0, 2.5, True, None, float("nan"))]
    ['3', '2.5', '1', '', '']
    """
    if isinstance(value, str):
        return str(value)
    if value is None or type(value).__name__ in _MISSING_TYPES:
        return ""
    if hasattr(value, "item") and getattr(value, "shape", None) == ():
        value = value.item()
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
        return "" if value != value else f"{value:.15g}" if value % 1 else f"{value + 0:.0f}"
    if isinstance(value, list | tuple | set | frozenset):
        return "; ".join(sorted(map(cell_text, value)))
    return str(int(value) if isinstance(value, bool) else value)


def as_list(values: Any) -> list[Any]:
    """A sequence's items, or a table's rows, as plain Python values."""
    if isinstance(values, list):
        return values
    if hasattr(values, "to_numpy") and hasattr(values, "columns"):
        values = values.to_numpy()
    if str(getattr(values, "dtype", "")) in ("float16", "float32"):
        values = values.astype(str).astype(float)  # or 0.1 would become 0.100000001490116
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str | bytes | Mapping | set) or not isinstance(values, Iterable):
        raise KappaError(
            Message(
                "Expected a list of ratings or of rows, but got a value of type {kind}.",
                kind=type(values).__name__,
            )
        )
    return list(values)


def object_sheet(table: Any) -> Sheet:
    """Rows, records, a mapping of columns or a DataFrame, as a sheet."""
    header, rows = _header_and_rows(table)
    rows = rows if header is None else [header, *rows]
    sheet = ListSheet([[cell_text(value) for value in as_list(row)] for row in rows])
    if header is not None or hasattr(table, "columns"):
        sheet.header_row = int(header is not None)
    return sheet


def _header_and_rows(table: Any) -> tuple[list[Any] | None, list[Any]]:
    if isinstance(table, Mapping):
        columns = [as_list(column) for column in table.values()]
        check_same_length(columns)
        return list(table), list(zip(*columns, strict=True))
    rows = as_list(table)
    if hasattr(table, "columns"):
        index = getattr(table, "index", range(len(rows)))
        if not _is_default(index):
            names = zip(index, rows, strict=True)
            return [getattr(index, "name", None), *table.columns], [
                [name, *row] for name, row in names
            ]
        return None if _is_default(table.columns) else list(table.columns), rows
    if rows and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for record in rows for key in record))
        return keys, [list(map(record.get, keys)) for record in rows]
    return None, rows


def _is_default(axis: Any) -> bool:
    """Whether a DataFrame's rows or columns are only numbered, not named."""
    return getattr(axis, "name", None) is None and list(axis) == list(range(len(axis)))


def check_same_length(columns: list[list[Any]]) -> None:
    lengths = sorted({len(column) for column in columns})
    if len(lengths) > 1:
        raise KappaError(
            Message(
                "One rater has {fewer} ratings and another has {more}. Give one for each unit, "
                "with None for a gap.",
                fewer=lengths[0],
                more=lengths[-1],
            )
        )
