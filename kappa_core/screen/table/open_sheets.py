"""The sheets of one input, with what the table needs of them. Nothing is worked out twice."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice

from ...notices import KappaError
from ...options import READING_OPTIONS, Options
from ...plan import Column, Plan, Source
from ...reading.cells import column_letters
from ...reading.dataset import Reading
from ...reading.read import unassigned
from ...reading.sheet import Row, Sheet, is_filled
from ...study.kept import kept

Line = tuple[int, Row]  # a row with its number

_EXCERPTS_KEPT = 16
_MOST_LEFT_OUT = 6  # shown from further down than the first rows


class OpenSheets:
    def __init__(self, sheets: Sequence[Sheet], read: Callable[[Options], Reading]) -> None:
        self._all = sheets
        self._read = read
        self._failure: tuple[Options, KappaError] | None = None
        self._unassigned: dict[str, Source] = {}
        self._excerpts: dict[tuple[str, int, tuple[int, ...], int], list[Line]] = {}

    @cached_property
    def named(self) -> dict[str, Sheet]:
        """Those that hold anything."""
        return {sheet.name: sheet for sheet in self._all if any(map(is_filled, sheet.rows()))}

    def reading(self, options: Options) -> Reading:
        """A study keeps only readings that succeed, but a question is looked at for longer."""
        key = options.only(READING_OPTIONS)
        if self._failure is None or self._failure[0] != key:
            try:
                return self._read(options)
            except KappaError as error:
                self._failure = key, error
        raise self._failure[1].with_traceback(None)

    def plan(self, options: Options) -> Plan:
        """The plan that was used, or the one that was being tried, or else one with no roles."""
        try:
            plan = self.reading(options).plan
        except KappaError as error:
            plan = error.draft
        names = [name for name in self.named if options.sheet in (None, name)] or self.named
        return plan or Plan(tuple(map(self.unassigned, names)))

    def source(self, plan: Plan, name: str | None) -> Source:
        """This sheet as a table, whether the plan has it or not. By default, the plan's first."""
        if name is None or name not in self.named:
            names = (*(source.sheet for source in plan.sources), *self.named)
            name = next(each for each in names if each in self.named)
        planned = (s for s in plan.sources if s.sheet == name and not s.matrix)
        return next(planned, None) or self.unassigned(name)

    def unassigned(self, name: str) -> Source:
        if name not in self._unassigned:
            try:
                source = unassigned(self.named[name])
            except KappaError:
                width = len(next(filter(is_filled, self.named[name].rows())))
                source = Source(name, tuple(Column(column_letters(at)) for at in range(width)))
            self._unassigned[name] = source
        return self._unassigned[name]

    def excerpt(self, source: Source, rows: int) -> list[Line]:
        """The first rows below the header, then some that are left out further down."""

        def take(_: object) -> list[Line]:
            lines = islice(enumerate(self.named[source.sheet].rows(), 1), source.header_row, None)
            first = list(islice((line for line in lines if is_filled(line[1])), rows))
            reached = first[-1][0] if first else source.header_row
            later = sorted(n for n in source.left_out if n > reached)[:_MOST_LEFT_OUT]
            rest = islice(lines, max(later, default=reached) - reached)
            return first + [line for line in rest if line[0] in later]

        key = source.sheet, source.header_row, source.left_out, rows
        return kept(self._excerpts, key, take, _EXCERPTS_KEPT)
