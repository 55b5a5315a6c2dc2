"""Tables that a console lines up with spaces, whose labels may hold spaces too."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..cells import is_number
from ..sheet import Row

_MOST_TITLES = 5  # lines above the table
_MOST_NOTES = 3  # lines below it
_SAMPLE_STRIPS = 50  # only bounds the work
_UNDERLINE = re.compile(r"(?=.*--) *+-++(?: ++-++)++")


class _Strip(NamedTuple):
    """The text between two gutters, which are blank in every line."""

    start: int
    end: int
    head: str
    cells: list[str]

    @property
    def is_column(self) -> bool:
        return bool(self.head) and any(self.cells)

    @property
    def is_punctuation(self) -> bool:
        """Like the dashes in a column of "1 - poor", "2 - fair"."""
        return {self.head, *self.cells} - {""} in ({"-"}, {"–"}, {"="})


def aligned_rows(lines: Sequence[str]) -> list[Row] | None:
    """The lines cut at their gutters, if they line up. A title or a note becomes one cell."""
    filled = [at for at, line in enumerate(lines) if line]
    # A note stands below an empty line.
    notes = [n for n in range(1, _MOST_NOTES + 1) if n < len(filled) and not lines[filled[-n] - 1]]
    for titles in range(_MOST_TITLES + 1):
        for end in (len(filled), *(len(filled) - n for n in notes)):
            table = filled[titles:end]
            if len(table) > 2 and (cuts := _cuts([lines[at] for at in table])):
                inside = range(table[0], table[-1] + 1)
                return [
                    _cut(line, cuts) if at in inside else [line.strip()]
                    for at, line in enumerate(lines)
                ]
    return None


def _cut(line: str, cuts: Sequence[slice]) -> Row:
    return [] if _UNDERLINE.fullmatch(line) else [line[cut].strip() for cut in cuts]


def _cuts(lines: Sequence[str]) -> list[slice] | None:
    """Where the columns lie, if the first line is their header."""
    header, body = lines[0], [line for line in lines[1:] if not _UNDERLINE.fullmatch(line)]
    inked = "".join(" " if set(at) == {" "} else "x" for at in zip_longest(*lines, fillvalue=" "))
    strips = [
        _Strip(start, end, header[start:end].strip(), [line[start:end].strip() for line in body])
        for start, end in (run.span() for run in re.finditer("x+", inked))
    ]
    labels = _label_strips(strips)
    rest = strips[labels:]
    starts = [0] * bool(labels) + [s.start for at, s in enumerate(rest) if not _continues(rest, at)]
    cuts = [slice(start, end) for start, end in zip_longest(starts, starts[1:])]
    if len(cuts) > 1 and all(_lines_up(header[cut], [b[cut] for b in body]) for cut in cuts[1:]):
        return cuts if not any(_holds_several(line[cuts[0]]) for line in body) else None
    return None


def _label_strips(strips: Sequence[_Strip]) -> int:
    """How many strips the row labels take up, with any name above them."""
    first = strips[0]
    worded = [
        at for at, strip in enumerate(strips) if not all(map(is_number, filter(None, strip.cells)))
    ]
    count = max(worded, default=0) + 1
    words = {cell for strip in strips[:count] for cell in strip.cells} - {""}
    heads_a_matrix = sum(strip.head in words for strip in strips[count:]) > 1
    if count > 1 and (heads_a_matrix or not strips[count - 1].head):
        return count  # labels of several words
    if count == 1 and first.head and len(strips) > 2 and _touches(strips, 1):
        # The 1 of "Coder 1". pandas has the other rater's name in the next line.
        second, third = strips[1:3]
        if not any(second.cells[1:]) and (second.cells[0] or third.head in first.cells):
            return 2
    row_names = not first.head and len(set(first.cells)) == len(first.cells)
    return int(row_names and (count == 1 or all(map(is_number, first.cells))))


def _continues(strips: Sequence[_Strip], at: int) -> bool:
    """Whether the gutter before this strip is only a space inside a name or a label."""
    if not _touches(strips, at):
        return False
    left, strip = strips[at - 1], strips[at]
    # Columns are flush right, so words with nothing above or below them belong to what follows.
    if not left.is_column or left.is_punctuation or strip.is_punctuation:
        return True
    same_word = len(set(left.cells)) == 1 and not is_number(left.cells[0])
    if same_word and sum(other.head == left.head for other in strips[:_SAMPLE_STRIPS]) > 1:
        return True  # "Rater 1" over "topic a"
    return not (strip.is_column or _touches(strips, at + 1))


def _touches(strips: Sequence[_Strip], at: int) -> bool:
    return 0 < at < len(strips) and strips[at].start == strips[at - 1].end + 1


def _lines_up(head: str, cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    flush_right = len({len(cell.rstrip()) for cell in filled}) == 1
    flush_left = len({len(cell) - len(cell.lstrip()) for cell in filled}) == 1
    return (
        bool(head.strip()) and (flush_left or flush_right) and not any(map(_holds_several, filled))
    )


def _holds_several(cell: str) -> bool:
    words = cell.split()
    return "  " in cell.strip() or (len(words) > 1 and all(map(is_number, words)))
