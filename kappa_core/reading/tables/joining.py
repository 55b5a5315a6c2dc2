"""From tables that hold one rating in a row, to variables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count, repeat
from operator import itemgetter
from typing import NamedTuple

from ... import limits
from ...messages import Message, Quoted
from ...notices import KappaError, Notice
from ..cells import fold, identifier
from ..dataset import Unit, Variable
from ..sheet import Row
from .columns import Column
from .joiner import Joiner
from .table import Table


class Source(NamedTuple):
    """A table of ratings. With no `rater` its sheet is the rater; with no `unit`, order counts."""

    table: Table
    unit: Column | None
    rater: Column | None
    ratings: Mapping[str, Column]  # by variable
    text: Column | None = None
    variable: Column | None = None  # names each row's variable, where one column rates several
    within: Sequence[Column] = ()  # larger units that complete the id, as a sentence's document

    @property
    def id_columns(self) -> list[Column]:
        return [*self.within, self.unit] if self.unit else []

    def roles(self) -> dict[Column, str]:
        others = {self.rater: "rater", self.text: "text", self.variable: "variable"}
        return {
            **dict.fromkeys(self.ratings.values(), "rating"),
            **dict.fromkeys(self.id_columns, "unit"),
            **{column: role for column, role in others.items() if column},
        }

    def ids(self, rows: Sequence[Row]) -> Iterator[str]:
        parts = [_cells(rows, column) for column in self.id_columns]
        if len(parts) == 1:
            return parts[0]
        return (" / ".join(map(identifier, cells)) for cells in zip(*parts, strict=True))

    def id_of(self, row: Row) -> str:
        return next(self.ids([row]), "")

    def rater_of(self, row: Row) -> str:
        return row[self.rater.index] if self.rater else self.table.sheet.name


def join(sources: Sequence[Source]) -> tuple[list[Variable], list[Notice]]:
    joiners: defaultdict[str, Joiner] = defaultdict(Joiner)
    for source in sources:
        _feed(joiners, source)

    def rows_of(unit: str, rater: str) -> list[int]:
        return [
            number
            for source in sources
            for number, row in source.table.numbered_rows()
            if identifier(source.id_of(row)) == identifier(unit)
            if identifier(source.rater_of(row)) == identifier(rater)
        ]

    variables = [
        joiner.variable(name if len(joiners) > 1 else None, rows_of)._replace(
            units=_unit_lister(joiner, sources)
        )
        for name, joiner in joiners.items()
    ]
    return variables, [notice for joiner in joiners.values() for notice in joiner.notices()]


def _feed(joiners: defaultdict[str, Joiner], source: Source) -> None:
    done = 0
    for batch in source.table.batches():
        for name, column, all_rows in _by_variable(source, batch):
            rows = _with_ids(source, all_rows, column)
            units = source.ids(rows) if source.unit else map(str, count(done + 1))
            raters = _cells(rows, source.rater) if source.rater else repeat(source.table.sheet.name)
            joiners[name].add(units, raters, _cells(rows, column))
        done += len(batch)
        if len(joiners) > limits.VARIABLES:
            raise KappaError(
                Message(
                    "There are more than {limit} variables. Check the role of each column.",
                    limit=limits.VARIABLES,
                )
            )


def _cells(rows: Iterable[Row], column: Column) -> Iterator[str]:
    return map(itemgetter(column.index), rows)


def _by_variable(source: Source, batch: list[Row]) -> list[tuple[str, Column, list[Row]]]:
    if source.variable is None:
        return [(name, column, batch) for name, column in source.ratings.items()]
    groups: defaultdict[str, list[Row]] = defaultdict(list)
    for row in batch:
        groups[fold(row[source.variable.index])].append(row)
    return [
        (f"{group}: {name}" if len(source.ratings) > 1 else group, column, rows)
        for group, rows in groups.items()
        for name, column in source.ratings.items()
    ]


def _with_ids(source: Source, rows: list[Row], rating: Column) -> list[Row]:
    """The rows that name their unit and rater. A rating that lacks either is an error."""
    for key in filter(None, (*source.id_columns, source.rater)):
        if all(map(str.strip, _cells(rows, key))):
            continue
        for row in rows:
            if not row[key.index].strip() and row[rating.index].strip():
                raise KappaError(
                    Message(
                        "Row {row} has a rating, but nothing under {column}. "
                        "Fill that cell in, or delete the row.",
                        row=next(n for n, other in source.table.numbered_rows() if other == row),
                        column=Quoted(key.name),
                    )
                )
        rows = [row for row in rows if row[key.index].strip()]
    return rows


def _unit_lister(joiner: Joiner, sources: Sequence[Source]) -> Callable[[], Iterator[Unit]]:
    def units() -> Iterator[Unit]:
        texts = {
            source.id_of(row): row[source.text.index]
            for source in sources
            if source.unit and source.text
            for row in source.table.rows()
            if row[source.text.index]
        }
        return (Unit(unit.strip(), texts.get(unit, ""), given) for unit, given in joiner.units())

    return units
