"""Where a table starts and ends: its header, and the titles and summaries around it."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from math import fsum
from typing import NamedTuple

from . import hints
from .cells import fold, is_gap, is_number, number
from .sheet import Row, is_filled

_TOP_ROWS = 30
_BOTTOM_ROWS = 12
_MOST_COLUMNS = 40  # enough to tell a header from data


class Frame(NamedTuple):
    """Positions count from 0, and empty rows count."""

    header_at: int | None
    header: Row
    start: int


class Body:
    """What the rows of data look like, to tell other rows from them."""

    def __init__(self, rows: Sequence[Row]) -> None:
        rows = [_folded(row) for row in rows]
        self.width = max(map(len, rows), default=0)
        columns = [
            Counter(row[at] for row in rows if at < len(row) and row[at])
            for at in range(self.width)
        ]
        fills = sorted(sum(map(bool, row)) for row in rows)
        self.fill = fills[len(fills) // 2] if fills else 0
        self.numeric, self.coded, self.unique = set(), set(), set()
        self.labels: Counter[str] = Counter()
        for at, values in enumerate(columns):
            total = values.total()
            numbers = sum(count for text, count in values.items() if is_number(text))
            if len(values) == total > 0.8 * len(rows):
                self.unique.add(at)
            if numbers > 0.7 * total or (numbers and total - numbers == 1):
                self.numeric.add(at)
            elif len(values) < total or len(rows) < 6:
                self.coded.add(at)
                self.labels.update(values)

    def known_labels(self, row: Row) -> int:
        """How many of the row's cells hold a label that other rows hold too."""
        cells = [cell for at, cell in enumerate(_folded(row)) if cell and at in self.coded]
        return sum(self.labels[cell] > cells.count(cell) for cell in cells)

    def words_among_numbers(self, row: Row) -> int:
        cells = enumerate(_folded(row))
        return sum(at in self.numeric and bool(cell) and not is_number(cell) for at, cell in cells)

    def is_data(self, row: Row) -> bool:
        cells = _folded(row)
        numbers = [cell for at, cell in enumerate(cells) if at in self.numeric and is_number(cell)]
        strays, known = self.words_among_numbers(row), self.known_labels(row)
        counted_off = len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
        if counted_off and (not cells[0] or (cells[0].isalpha() and hints.kinds(cells[0]))):
            return False  # raters or categories that are named by number
        if strays and 0 in self.numeric & self.unique and cells[0] and not is_number(cells[0]):
            return False
        if strays:
            return known + len(numbers) > strays
        coded = [cell for at, cell in enumerate(cells) if at in self.coded and cell]
        agreed = len(coded) > 1 and len(set(coded)) == 1 and not hints.kinds(coded[0])
        return bool(known or numbers or agreed) and not (
            known <= 1 and len(coded) > 2 * known and _hinted(row) > 1
        )


def find_frame(head: Sequence[Row], body: Body) -> Frame:
    """The header is the fullest row above the data; of equals, the one nearest to it."""
    top = [(at, row) for at, row in enumerate(head) if is_filled(row)][:_TOP_ROWS]
    full = max(min(2, body.width), body.fill - 1 if body.fill > 3 else body.fill)
    above = list(
        takewhile(lambda item: not (body.is_data(item[1]) and _fill(item[1]) >= full), top)
    )
    candidates = [
        (at, row)
        for at, row in above
        if not body.is_data(row) and _fill(row) + 1 >= full and _fill(row) >= min(2, body.fill)
    ]
    if not candidates:
        titles = list(takewhile(lambda item: _is_title(item[1], body), above))
        return Frame(None, [], titles[-1][0] + 1 if titles else 0)

    def rank(item: tuple[int, Row]) -> tuple[int, ...]:
        at, row = item
        names = len({cell.strip() for cell in row[1:] if cell.strip()})
        leads_on = at + 1 < len(head) and is_filled(head[at + 1])
        return min(names, _MOST_COLUMNS), leads_on, _hinted(row) > 1, -at

    header_at, header = max(candidates[:5], key=rank)
    start = header_at + 1
    for at, row in candidates:
        if at == start and body.words_among_numbers(row) * 2 > len(body.numeric) > 1:
            start += 1  # a second header, such as a form's question texts or a row of units
    return Frame(header_at, _with_groups(header, head[header_at - 1] if header_at else []), start)


def find_footer(tail: Sequence[Row], body: Body) -> list[Row]:
    """The last rows, where they sum up the table or remark on it."""
    filled = [at for at, row in enumerate(tail) if is_filled(row)]
    footer: list[Row] = []
    for at in reversed(filled[2:][-_BOTTOM_ROWS:]):
        block = list(takewhile(is_filled, reversed(tail[:at])))
        apart = len(block) < min(at, _BOTTOM_ROWS // 2) and len(filled) > 2 * len(block) + 2
        if not _is_summary(tail[at], tail[:at], body, apart=apart):
            break
        footer.insert(0, tail[at])
    return footer


def _is_summary(row: Row, above: Sequence[Row], body: Body, *, apart: bool) -> bool:
    cells = _folded(row)
    first, caption = next(((at, cell) for at, cell in enumerate(cells) if cell), (0, ""))
    if not caption or is_number(caption) or body.known_labels(row):
        return False
    numbers = {at: value for at, cell in enumerate(cells) if (value := _figure(cell)) is not None}
    lone = _fill(row) == 1
    if hints.kinds(caption) & {"summary", "count"} and not any(c.isdigit() for c in caption[:9]):
        return bool(numbers) or lone or first in body.numeric
    if lone:
        return body.fill > 1 and (apart or first in body.numeric or caption.count(" ") > 2)
    in_place_of_id = first in body.numeric & body.unique and not any(map(str.isdigit, caption))
    sums = [
        value == fsum(_figure(fold(r[at])) or 0 for r in above if at < len(r))
        for at, value in numbers.items()
    ]
    return (
        (in_place_of_id and (apart or len(numbers) + 1 == _fill(row)) and len(body.numeric) != 2)
        or (bool(numbers) and all(at in body.coded for at in numbers))
        or (len(sums) > 1 and all(sums) and len(above) > 4)
    )


def _is_title(row: Row, body: Body) -> bool:
    return _fill(row) == 1 and body.fill > 1 and not body.is_data(row)


def _with_groups(header: Row, above: Row) -> Row:
    """Join names that repeat with the group names in the row above: Tone over A and B."""
    names = [cell.strip() for cell in header if cell.strip()]
    if len(set(names)) == len(names) or _fill(above) < 2:
        return header
    joined, group = [], ""
    for at, name in enumerate(header):
        group = (above[at].strip() if at < len(above) else "") or group
        joined.append(f"{group} {name}".strip() if names.count(name.strip()) > 1 else name)
    return joined


def _folded(row: Row) -> Row:
    return ["" if is_gap(cell) else cell for cell in map(fold, row[:_MOST_COLUMNS])]


def _fill(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row[:_MOST_COLUMNS])


def _hinted(row: Row) -> int:
    return sum(bool(hints.kinds(cell[:80]) - {"summary"}) for cell in row[:_MOST_COLUMNS])


def _figure(folded: str) -> float | None:
    return number(folded.removesuffix("%").strip())
