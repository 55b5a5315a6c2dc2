"""From whatever the user gives, to a `Study` of it."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from .messages import Message
from .notices import KappaError
from .options import Options
from .reading.cells import column_letters
from .reading.dataset import Reading, Variable, Written
from .reading.formats.files import open_paths, sheets_of
from .reading.formats.objects import as_list, cell_text, check_same_length, object_sheet
from .reading.read import read as read_sheets
from .reading.sheet import File, Sheet
from .study import Study


def study_of_files(files: Sequence[File]) -> Study:
    return study_of_sheets(sheets_of(files, lambda _: None))


def study_of_sheets(sheets: Sequence[Sheet]) -> Study:
    return Study(partial(read_sheets, sheets))


def study_of(source: Any) -> Study:
    """Text, bytes, one or more paths or `File`s, rows, or a DataFrame."""
    items = (
        source if isinstance(source, list | tuple) and not isinstance(source, File) else [source]
    )
    if items and all(isinstance(item, File) for item in items):
        return study_of_files(items)
    if isinstance(source, bytes) or (isinstance(source, str) and not _is_path(source)):
        return study_of_files([File("", source)])
    if items and all(isinstance(item, str | os.PathLike) for item in items):
        return study_of_files(open_paths(items))
    return study_of_sheets([object_sheet(source)])


def study_of_columns(columns: Sequence[Any]) -> Study:
    """One sequence of labels per rater. Nothing about their layout is guessed."""
    _check_same_index(columns)
    lists = [as_list(column) for column in columns]
    check_same_length(lists)
    return _study_of_counted(zip(*lists, strict=True), [])


def study_of_rows(rows: Any) -> Study:
    """One row per unit, and one entry per rater."""
    listed = as_list(rows)
    if not set(map(type, listed)) <= {list, tuple}:
        listed = list(map(as_list, listed))
    return _study_of_counted(map(tuple, listed), getattr(rows, "columns", []))


def _study_of_counted(rows: Any, names: Any) -> Study:
    try:
        counted: Counter[tuple[object, ...]] = Counter(rows)
    except TypeError:
        raise KappaError(
            Message("Each rating must be one label or one number, not a list.")
        ) from None
    patterns: Counter[Written] = Counter()
    for row, count in counted.items():
        patterns[tuple(enumerate(map(cell_text, row)))] += count
    width = max(map(len, patterns), default=0)
    raters = [*map(str, names)] or [*map(column_letters, range(width))]
    variable = Variable(None, raters or ["A"], patterns)
    reading = Reading("wide", Message("Read as one row per unit."), [variable])

    def read(layout_options: Options) -> Reading:
        if chosen := layout_options.chosen():
            raise KappaError(
                Message(
                    "This function takes every entry as a rating, so it has no option {option}. "
                    "Use kappa_core.analyze for other layouts.",
                    option=next(iter(chosen)),
                )
            )
        return reading

    return Study(read)


def _is_path(text: str) -> bool:
    if "\n" in text or len(text) > 1000:
        return False
    extension = os.path.splitext(text)[1][1:]
    return os.path.exists(text) or extension.isalpha()


def _check_same_index(columns: Sequence[Any]) -> None:
    """Labels pair by position, which is wrong for two Series that list units in other orders."""
    first, second = (getattr(column, "index", ()) for column in columns)
    if not (hasattr(first, "equals") and hasattr(second, "equals")):
        return
    if not first.equals(second) and set(as_list(first)) == set(as_list(second)):
        raise KappaError(
            Message(
                "The two Series list their units in different orders. Align them first, "
                "for example with second.reindex(first.index)."
            )
        )
