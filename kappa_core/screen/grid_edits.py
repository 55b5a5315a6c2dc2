"""What an edit of the grid comes to: its cells, and the text."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..notices import KappaError
from ..options import Options
from ..reading.formats.files import sheets_of
from ..reading.read import read
from ..reading.sheet import File, is_filled
from .grid import LARGEST, Grid, grid_of, grid_text, resized


class Edited(NamedTuple):
    grid: Grid | None  # None where a paste does not fit one, and becomes the text itself
    text: str
    is_new: bool = False  # nothing is left of the old counts, so their settings go too


def edited(cells: Grid, resize: int = 0, paste: Mapping[str, Any] | None = None) -> Edited:
    grid = resized(cells, resize or len(cells))
    if paste is None:
        return Edited(grid, grid_text(grid))
    return _pasted(grid, **paste)


def _pasted(grid: Grid, row: int, column: int, text: str) -> Edited:
    """A block of counts fills the cells from this one on. A labelled matrix replaces them all."""
    as_text = Edited(None, text.replace("\r\n", "\n"), is_new=True)
    try:
        sheets = sheets_of([File("", text)], lambda _: None)
        block = list(filter(is_filled, sheets[0].rows()))
        width = max(map(len, block), default=0)
        has_words = any(letter.isalpha() for cells in block for cell in cells for letter in cell)
        if width > 1 and len(block) > 1 and (has_words or _has_empty_corner(block)):
            whole = grid_of(read(sheets, Options()))
            return Edited(whole, grid_text(whole), is_new=True) if whole else as_text
    except KappaError:
        return as_text
    column = column if has_words else max(column, 1)  # numbers are never meant as names
    size = max(row + len(block), column + width - 1)
    if size > LARGEST:
        return as_text
    replaces_all = row == 0 and column == 1 and min(len(block), width) >= len(grid)
    grid = resized(grid, max(size, len(grid)))
    for at, cells in enumerate(block, row):
        grid[at][column : column + width] = [*cells, *[""] * (width - len(cells))]
    return Edited(grid, grid_text(grid), replaces_all)


def _has_empty_corner(block: Sequence[Sequence[str]]) -> bool:
    """Whether the same numbers head the rows and the columns."""
    return [cells[0] for cells in block] == ["", *block[0][1:]]
