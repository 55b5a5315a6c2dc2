"""A sheet seen as a header and rows of data, known from a sample and streamed on demand."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

from ... import limits
from ...messages import Message, Plural, Quoted
from ...notices import KappaError, Notice
from ...options import Options
from .. import hints
from ..cells import fold
from ..sheet import Row, Sheet, is_filled, row_text, rows_left_out
from .columns import Column, columns_of
from .framing import Body, Frame, find_footer, find_frame

_SAMPLE_CELLS = 6_000
_FEWEST_SAMPLE_ROWS = 200
_FRAMING_ROWS = 120


class Table:
    def __init__(self, sheet: Sheet, options: Options) -> None:
        self.sheet = sheet
        head, tail = _sample(sheet, options.header_row or 0)
        self.sampled_whole = not tail
        filled = [row for row in head if is_filled(row)]
        ending = [row for row in tail or head if is_filled(row)][-_FRAMING_ROWS // 4 :]
        body = Body(filled[:_FRAMING_ROWS] + ending if tail else filled[: 3 * _FRAMING_ROWS])
        self.frame = self._frame(head, body, options.header_row)
        self.start = self.frame.start
        self._above = [
            row
            for at, row in enumerate(head[: self.start])
            if is_filled(row) and at not in (self.frame.header_at, self.frame.groups_at)
        ]
        self._footer = find_footer(tail or head[self.start :], body)
        self._repeats = 0
        # A header that comes again, as in files joined end to end, is not a row of ratings.
        self._unusual = list(self._footer)
        written = [] if self.frame.header_at is None else head[self.frame.header_at]
        if any(map(str.isalpha, "".join(written))) and not body.is_data(written):
            self._unusual.append(written)

        rows = [row for row in head[self.start :] if is_filled(row) and row not in self._unusual]
        header = self._aligned_header(rows)
        self.width = self._width(header, rows)
        if self.width > limits.RATERS:
            check_rater_count(self.width - sum(map(hints.is_background, header[:10])))
        later = [
            r for r in tail if len(r) == self.width and is_filled(r) and r not in self._unusual
        ]
        self.sample = self._evened(rows) + later
        self._top_up(header)
        self.columns = columns_of(header + [""] * (self.width - len(header)), self.sample)
        self._by_name: dict[str, list[Column]] = {}
        for column in self.columns:
            self._by_name.setdefault(fold(column.name), []).append(column)
        for key, role in (*sheet.roles.items(), *options.roles):
            for column in self.named(key):
                column.role = role

    def named(self, key: str) -> list[Column]:
        """The columns that a name, or else a position from 1, stands for."""
        if by_name := self._by_name.get(fold(key)):
            return by_name
        return [column for column in self.columns if str(column.index + 1) == key]

    def key(self, column: Column) -> str:
        """The reverse of `named`."""
        return column.name if len(self.named(column.name)) == 1 else str(column.index + 1)

    def with_role(self, role: str) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def rows(self) -> Iterator[Row]:
        """Each row of data, with a cell for every column."""
        return chain.from_iterable(self.batches())

    def batches(self) -> Iterator[list[Row]]:
        return self._cleaned(self.sheet.batches(self.start))

    def numbered_rows(self) -> Iterator[tuple[int, Row]]:
        """The same rows with their numbers in the sheet, more slowly."""
        for number, row in islice(enumerate(self.sheet.rows(), 1), self.start, None):
            if is_filled(row) and row not in self._unusual:
                yield number, row + [""] * (self.width - len(row))

    def count(self, columns: Sequence[Column]) -> Counter[tuple[str, ...]]:
        """How many rows hold each combination of these columns' cells."""
        return self.count_each([columns])[0]

    def count_each(self, groups: Sequence[Sequence[Column]]) -> list[Counter[tuple[str, ...]]]:
        """`count` for several groups of columns, in one pass."""
        indexes = [[column.index for column in group] for group in groups]
        counts: list[Counter[tuple[str, ...]]] = [Counter() for _ in groups]
        batches: Iterable[list[Row]] = self.sheet.batches(self.start)
        first = indexes[0][0]
        if not self.sampled_whole and indexes == [list(range(first, self.width))]:
            counts[0], batches = self.sheet.count_endings(
                self.start, first, self.width, self._unusual
            )
        picks = list(map(picker, indexes))
        for batch in self._cleaned(batches):
            for counter, pick in zip(counts, picks, strict=True):
                counter.update(map(pick, batch))
        return counts

    def notices(self) -> list[Notice]:
        """The rows that were left out. Repeated headers are known once the rows have been read."""
        message = Plural(
            "{count} row repeats the header, and is left out.",
            "{count} rows repeat the header, and are left out.",
            self._repeats,
        )
        repeats = [Notice("reading", message)] if self._repeats > 0 else []
        return [*rows_left_out(self._above + self._footer), *repeats]

    def _frame(self, head: list[Row], body: Body, header_row: int | None) -> Frame:
        header_row = self.sheet.header_row if header_row is None else header_row
        if header_row is None:
            return find_frame(head, body)
        if header_row == 0:
            return Frame(None, [], 0)
        if header_row > len(head) or not is_filled(head[header_row - 1]):
            raise KappaError(
                Message("Row {row} is empty, so it cannot be the header.", row=header_row)
            )
        return Frame(header_row - 1, head[header_row - 1], header_row)

    def _width(self, header: Row, rows: list[Row]) -> int:
        usual, times = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        # With no header, rows of many lengths are units with more ratings or fewer.
        if not header and self.sheet.keeps_empty_cells and times < 0.8 * len(rows):
            return max(map(len, rows))
        return max(len(header), usual)

    def _aligned_header(self, rows: list[Row]) -> Row:
        """R and pandas print no name above the row names."""
        header = self.frame.header
        one_longer = rows and all(len(row) == len(header) + 1 and row[-1].strip() for row in rows)
        if header and one_longer and len({row[0] for row in rows}) == len(rows):
            return ["", *header]
        return header

    def _top_up(self, header: Row) -> None:
        """Fetch rows for named columns that the sample found empty, such as a late rater's."""
        empty = [
            at for at, name in enumerate(header) if name and not any(r[at] for r in self.sample)
        ]
        if empty and not self.sampled_whole:
            pick, wanted = picker(empty), dict.fromkeys(empty, 30)
            for row in self.rows():
                if any(pick(row)) and (found := [at for at in empty if row[at] and wanted[at]]):
                    self.sample.append(row)
                    wanted.update({at: wanted[at] - 1 for at in found})

    def _cleaned(self, batches: Iterable[list[Row]]) -> Iterator[list[Row]]:
        """Each check runs over a whole batch in C; only a batch that fails one is walked."""
        skipped = 0
        for batch in batches:
            if any(row in batch for row in self._unusual):
                skipped += sum(row in self._unusual for row in batch)
                batch = [row for row in batch if row not in self._unusual]
            if set(map(len, batch)) != {self.width} or not all(
                map(str.strip, map(itemgetter(0), batch))
            ):
                batch = self._evened(list(filter(is_filled, batch)))
            yield batch
        self._repeats = skipped - len(self._footer)

    def _evened(self, rows: list[Row]) -> list[Row]:
        if any(len(row) != self.width and self._misfits(row) for row in rows):
            raise self._ragged_error()
        return [
            row if len(row) == self.width else (row + [""] * self.width)[: self.width]
            for row in rows
        ]

    def _misfits(self, row: Row) -> bool:
        short = len(row) < self.width and not self.sheet.keeps_empty_cells
        return short or is_filled(row[self.width :])

    def _ragged_error(self) -> KappaError:
        rows = islice(enumerate(self.sheet.rows(), 1), self.start, None)
        number, row = next(
            (number, row)
            for number, row in rows
            if is_filled(row) and row not in self._unusual and self._misfits(row)
        )
        message = Message(
            "Row {row} does not line up with the others: {text}. Cells in this row: {found}; in "
            "the table: {expected}. Put quotation marks around a cell that holds the separator, "
            "and write NA for a gap.",
            row=number,
            text=Quoted(row_text(row)),
            found=len(row),
            expected=self.width,
        )
        return KappaError(message, unfinished=len(row) < self.width)


def check_rater_count(count: int) -> None:
    if count > limits.RATERS:
        raise KappaError(
            Message(
                "There are {count} raters, and the limit is {limit}. Check which column "
                "names the raters, or give counts per unit.",
                count=count,
                limit=limits.RATERS,
            )
        )


def picker(indexes: Sequence[int]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """A function that takes these cells from a row, always as a tuple."""
    if len(indexes) == 1:
        return lambda row: (row[indexes[0]],)
    return itemgetter(*indexes)


def _sample(sheet: Sheet, header_row: int) -> tuple[list[Row], list[Row]]:
    """The first rows and, where those are not all, rows from further down."""
    head: list[Row] = []
    cells = filled = 0
    rows = sheet.rows()
    for row in rows:
        head.append(row)
        if any(row) and len(head) > header_row:
            cells, filled = cells + len(row), filled + 1
        if cells > _SAMPLE_CELLS and filled > _FEWEST_SAMPLE_ROWS:
            break
    # A sheet that is only a little longer is taken whole, so that no row is sampled twice.
    rest = list(islice(rows, 4 * filled + 1))
    if len(rest) <= 4 * filled:
        return head + rest, []
    return head, sheet.later_rows(filled // 8)
