"""What part of the data is on show, and what stands in the table's own fields."""

from typing import NamedTuple


class Run(NamedTuple):
    """The form for many columns, as it is filled in so far. Its fields give text."""

    start: str = ""  # a column's position from 0; empty for the first, or the last
    end: str = ""
    having: str = ""
    lacking: str = ""
    role: str = "rating"
    cut: str = ""  # so many words from the header's start, or from its end if below 0
    head: str = ""  # what the part before the cut names; empty for the likeliest
    tail: str = ""


class Position(NamedTuple):
    sheet: str | None = None
    column: str = ""  # the one to bring into view; empty for the first with ratings
    more_rows: bool = False
    every_sheet: bool = True  # a change to a column also goes to its namesakes
    cells_of: str = ""  # the variable whose cells are being set; empty for all
    refused: tuple[str, str] | None = None  # an edit that could not be made, and its text
    afresh: str = ""  # what a change to the data undid: "plan" or "rows"
