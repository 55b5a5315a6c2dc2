"""What a layout finds: ratings as they were written, and an account of how they were read."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..messages import Message, Phrase, Plural, Quoted
from ..notices import Action, Notice
from ..options import LAYOUTS
from .sheet import Row, Sheet
from .tables.columns import Column
from .tables.table import Table

Written = tuple[tuple[int, str], ...]  # one unit's (rater, label), by rater

PREVIEW_ROWS = 5


class Unit(NamedTuple):
    id: str
    text: str
    ratings: Written


class Variable(NamedTuple):
    """One thing that was coded.

    With no `raters`, who gave which rating is unknown, and each pair in a pattern is
    (number of ratings, label).
    """

    name: str | None
    raters: Sequence[str]
    patterns: Mapping[Written, int]
    units: Callable[[], Iterable[Unit]] | None = None  # a second pass, where units have ids
    listed: Sequence[str] = ()  # categories that head a table of counts, used or not
    ordered: bool = False  # they have no names, so their order is that of the rows
    code_set: str | None = None  # where it is one code, scored 1 or 0: its set's name, or ""


class PreviewColumn(NamedTuple):
    name: str
    key: str  # its name in the `roles` option
    role: str


class Reading(NamedTuple):
    layout: str
    sentence: Phrase
    variables: Sequence[Variable]
    notices: Sequence[Notice] = ()
    columns: Sequence[PreviewColumn] = ()
    preview: Sequence[Row] = ()
    header_row: int = 0
    sheet: str | None = None  # the one that was read, where there was a choice


def table_reading(
    table: Table,
    layout: str,
    sentence: Phrase,
    variables: Sequence[Variable],
    roles: Mapping[Column, str],
    notices: Sequence[Notice] = (),
) -> Reading:
    """A reading with the table's preview, which names every column that has no role."""
    return Reading(
        layout,
        sentence,
        variables,
        [*notices, *left_out(table, roles)],
        [PreviewColumn(c.name, table.key(c), roles.get(c, "ignored")) for c in table.columns],
        table.sample[:PREVIEW_ROWS],
        0 if table.frame.header_at is None else table.frame.header_at + 1,
    )


def left_out(table: Table, roles: Mapping[Column, str]) -> list[Notice]:
    ignored = [c.name for c in table.columns if c not in roles and (c.filled or c.header)]
    message = Plural(
        "{count} column is ignored: {names}.",
        "{count} columns are ignored: {names}.",
        len(ignored),
        names=Quoted(ignored, most=20),
    )
    return [*table.notices(), *([Notice("reading", message)] if ignored else [])]


def read_as(layout: str) -> Action:
    return Action(Message("Read as: {layout}", layout=LAYOUTS[layout]), {"layout": layout})


def read_alone(sheet: Sheet) -> Action:
    return Action(Message("Read only {name}", name=Quoted(sheet.name)), {"sheet": sheet.name})


def ambiguous(taken: str, other: str) -> Notice:
    message = Message(
        "These data can be read in two ways. The likelier one, “{layout}”, was taken.",
        layout=LAYOUTS[taken],
    )
    return Notice("ambiguous_layout", message, [read_as(other)])
