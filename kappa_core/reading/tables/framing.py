"""Where a table starts and ends: its header, and the titles and summaries around it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, takewhile
from math import fsum
from typing import NamedTuple

from .. import hints
from ..cells import fold, is_gap, is_number, number
from ..sheet import Row, is_filled
from .signs import spread_of_totals

_LISTED_NUMBERS = re.compile(r"\d[\d ,;|+]*")
_TOP_ROWS = 30
_BOTTOM_ROWS = 12
_MOST_COLUMNS = 40  # enough to tell a header from data


class Frame(NamedTuple):
    """Positions count from 0, and empty rows count."""

    header_at: int | None
    header: Row
    start: int
    groups_at: int | None = None  # a row above the header whose names span several columns


class Body:
    """What the rows of data look like, to tell other rows from them."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows = _without_repeated_headers([_folded(row) for row in rows])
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
            numbers_under_a_header = 0 < numbers == total - 1
            if numbers > 0.7 * total or numbers_under_a_header:
                self.numeric.add(at)
            elif len(values) < total or len(rows) < 6:
                self.coded.add(at)
                self.labels.update(values)

    def known_labels(self, row: Row) -> int:
        """How many of the row's cells hold a label that other rows hold too."""
        cells = [cell for at, cell in enumerate(_folded(row)) if cell and at in self.coded]
        return sum(self.labels[cell] > cells.count(cell) for cell in cells)

    def words_among_numbers(self, row: Row) -> int:
        cells = (cell for at, cell in enumerate(_folded(row)) if at in self.numeric)
        return sum(_is_word(cell) and not _LISTED_NUMBERS.fullmatch(cell) for cell in cells)

    def is_data(self, row: Row) -> bool:
        cells = _folded(row)
        numbers = [cell for at, cell in enumerate(cells) if at in self.numeric and is_number(cell)]
        strays, known = self.words_among_numbers(row), self.known_labels(row)
        if _counts_off(numbers) and (strays or self._heads_numbered_columns(cells, numbers)):
            return False
        if strays:
            names_the_ids = 0 in self.numeric & self.unique and _is_word(cells[0])
            return not names_the_ids and known + len(numbers) > strays
        coded = [cell for at, cell in enumerate(cells) if at in self.coded and cell]
        all_agree = len(coded) > 1 and len(set(coded)) == 1 and not hints.kinds(coded[0])
        few_known = known <= 1 and len(coded) > 2 * known
        reads_like_header = few_known and _hinted(row) > 1
        return bool(known or numbers or all_agree) and not reads_like_header

    def _heads_numbered_columns(self, cells: Row, numbers: Row) -> bool:
        """Whether 1, 2, 3 are the names of raters or categories, and not one unit's ratings."""
        if not cells[0]:
            return 0 not in self.numeric or 0 in self.unique or self._holds_counts(numbers)
        if _is_word(cells[0]):
            ids_have_digits = all(_has_digit(row[0]) for row in self._rows[-3:])
            return not _has_digit(cells[0]) and (ids_have_digits or bool(hints.kinds(cells[0])))
        return cells == self._rows[0] and self._holds_counts(numbers)

    def _holds_counts(self, names: Row) -> bool:
        rows = [[number(cell) or 0.0 for cell in row] for row in self._rows[1:]]
        # With three raters, "1, 2" is as good a row of counts as any other.
        could_be_counts = len(names) == 2 and sum(map(int, names)) in map(sum, rows)
        return len(rows) > 3 and spread_of_totals(rows) < 0.4 and not could_be_counts


def _without_repeated_headers(rows: list[Row]) -> list[Row]:
    """A header that comes again would make its names look like labels in use."""
    for row in rows[:5]:
        copies = rows.count(row)
        if 1 < copies < len(rows) / 3 and len(set(row)) == len(row) > 1:
            others = [other for other in rows if other != row]
            if set(filter(None, row)).isdisjoint(chain.from_iterable(others)):
                others.insert(rows.index(row), row)
                return others
    return rows


def _counts_off(numbers: Row) -> bool:
    runs = ([str(first + step) for step in range(len(numbers))] for first in (0, 1))
    return len(numbers) > 1 and numbers in runs


def find_frame(head: Sequence[Row], body: Body) -> Frame:
    """The header is the fullest row above the data; of equals, the one nearest to it."""
    top = [(at, row) for at, row in enumerate(head) if is_filled(row)][:_TOP_ROWS]
    full = max(min(2, body.width), body.fill - 1 if body.fill > 3 else body.fill)

    def is_above_data(line: tuple[int, Row]) -> bool:
        return _fill(line[1]) < full or not body.is_data(line[1])

    def could_be_header(row: Row) -> bool:
        return _fill(row) >= max(full - 1, min(2, body.fill)) and not body.is_data(row)

    def rank(line: tuple[int, Row]) -> tuple[int, ...]:
        at, row = line
        names = sum(bool(cell.strip()) for cell in row[1:_MOST_COLUMNS])
        leads_on = at + 1 < len(head) and is_filled(head[at + 1])
        return names, leads_on, _hinted(row) > 1, -at

    above = list(takewhile(is_above_data, top))
    candidates = [(at, row) for at, row in above if could_be_header(row)]
    if not candidates:
        titles = list(takewhile(lambda line: _is_title(line[1], body), above))
        return Frame(None, [], titles[-1][0] + 1 if titles else 0)

    header_at, header = max(candidates[:5], key=rank)
    start = header_at + 1
    for at, row in candidates:
        if at == start and _is_second_header(row, body):
            start += 1
    if header_at and _has_groups(header, head[header_at - 1]):
        return Frame(header_at, _with_groups(header, head[header_at - 1]), start, header_at - 1)
    return Frame(header_at, header, start)


def _is_second_header(row: Row, body: Body) -> bool:
    """Such as a form's question texts, or a row of units of measurement."""
    words_over_numbers = body.words_among_numbers(row) * 2 > len(body.numeric) > 1
    return words_over_numbers or (len(body.coded) > 3 and _fill(row) >= body.fill)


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
    if not _is_word(caption) or body.known_labels(row):
        return False
    numbers = {at: value for at, cell in enumerate(cells) if (value := _figure(cell)) is not None}
    stands_alone, among_numbers = _fill(row) == 1, first in body.numeric
    sums_up = "summary" in hints.kinds(caption) or hints.names_a_count(caption)
    if sums_up and cells.count(caption) == 1 and not _has_digit(caption[:9]):
        return bool(numbers) or stands_alone or among_numbers
    if stands_alone:
        is_sentence = caption.count(" ") > 2
        return body.fill > 1 and (apart or among_numbers or is_sentence)

    in_place_of_id = among_numbers and first in body.unique and not _has_digit(caption)
    only_figures_follow = len(numbers) + 1 == _fill(row)
    if in_place_of_id and (apart or only_figures_follow) and len(body.numeric) != 2:
        return True
    figures_under_labels = bool(numbers) and body.coded.issuperset(numbers)
    return figures_under_labels or _sums_columns(numbers, above)


def _sums_columns(numbers: Mapping[int, float], above: Sequence[Row]) -> bool:
    def column_sum(at: int) -> float:
        return fsum(_figure(fold(row[at])) or 0 for row in above if at < len(row))

    enough = len(numbers) > 1 and len(above) > 4 and any(numbers.values())
    return enough and all(value == column_sum(at) for at, value in numbers.items())


def _is_title(row: Row, body: Body) -> bool:
    return _fill(row) == 1 and body.fill > 1 and not body.is_data(row)


def _has_groups(header: Row, above: Row) -> bool:
    names = [cell.strip() for cell in header if cell.strip()]
    return len(set(names)) < len(names) and _fill(above) > 1


def _with_groups(header: Row, above: Row) -> Row:
    """Join names that repeat with the group names in the row above: Tone over A and B."""
    uses = Counter(map(str.strip, header))
    joined, group = [], ""
    for at, name in enumerate(header):
        group = (above[at].strip() if at < len(above) else "") or group
        joined.append(f"{group} {name}".strip() if uses[name.strip()] > 1 else name)
    return joined


def _is_word(folded: str) -> bool:
    return bool(folded) and not is_number(folded)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _folded(row: Row) -> Row:
    return ["" if is_gap(cell) else cell for cell in map(fold, row[:_MOST_COLUMNS])]


def _fill(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row[:_MOST_COLUMNS])


def _hinted(row: Row) -> int:
    """How many different cells hold a header's word. Summaries and counts read like labels too."""
    kinds = (hints.kinds(cell[:80]) for cell in set(row[:_MOST_COLUMNS]))
    return sum(bool(found - {"summary", "count"}) for found in kinds)


def _figure(folded: str) -> float | None:
    return number(folded.removesuffix("%").strip())
