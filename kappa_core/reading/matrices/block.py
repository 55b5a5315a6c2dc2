"""A matrix's cells with their labels and places, and what one of its cells can be."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..cells import fold, number
from ..sheet import Row

SMALL = 10  # up to here, numbers could as well be ratings on a scale
CORNER = 30  # rows and columns that are enough to tell a block's kind

Line = tuple[int, Row]  # a row with its number


class Block(NamedTuple):
    cells: list[Row]
    row_labels: list[str]
    column_labels: list[str]
    matched: bool  # rows and columns share labels, and are paired by them
    row_numbers: list[int]
    column_numbers: Sequence[int]
    header_number: int
    skipped: list[Row]


@lru_cache(maxsize=1024)
def figure(cell: str) -> float | None:
    """A cell's number, even where it is no count, so that the matrix can say what is wrong."""
    return number(fold(cell).partition("(")[0].strip().removesuffix("%").strip())


def is_word(cell: str) -> bool:
    return bool(cell) and figure(cell) is None
