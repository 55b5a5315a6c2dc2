"""Text as people paste it: CSV, or a table printed by R, pandas, NumPy, SQL or Markdown."""

import re
from collections import Counter

from ...messages import Message, Quoted
from ...notices import KappaError
from ..cells import is_number
from ..sheet import ListSheet, Progress, Row, Sheet
from .aligned import aligned_rows
from .delimited import TextSheet, find_delimiter

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\n]*(?=\n)', re.IGNORECASE)
_NESTED_LIST = re.compile(r"\s*+(?:[\w.]++\()?(\[[-+\d\s.,;eE\[\]]*+)(?:dtype=[\w.]+)?\)?\s*")
_ONLY_COUNTS = re.compile(r"[\d\s,;/()]{1,2000}")
_R_INDEX = re.compile(r"\[,\d+\]|\[\d+,\]")
_TIBBLE_NOTES = re.compile(r"(?m)^(?:#.*|(?: ++<\w+>)++ *+)$")
_BOX_LINES = str.maketrans(
    dict.fromkeys("│┃║┆", "|") | dict.fromkeys("─━═┌┬┐├┼┤└┴┘╭╮╰╯╞╪╡┏┳┓┡╇┩", "-")
)
_RULE = re.compile(r"[\s|+:=]*+-[\s|+:=-]*+")
_ROW_COUNT = re.compile(r"\(\d+ \w+\)|\d+ rows? in set.*|\| \d+ rows +\d+ columns \|")
_COLUMN_TYPES = re.compile(r"(?:\| *+(?:varchar|u?int\d+|double|float|boolean) *+)++\|")
_CUT_SHORT = re.compile(
    r"(?m)^(?:\.\.\.? ++\.\.\.?| ?\.\.\.,?$|# .{1,9}\d more rows?| ?\[ reached |│ ++· )"
)
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+)\1")
_SPACED_NUMBERS = re.compile(r"(?:[ \n]*-?\d++(?:[.,]\d++)*+%?(?![^ \n]))++[ \n]*")
_PRINT_SIZE = 1_000_000  # no console prints more; only bounds the work
OPENING = 100  # characters, within which a print or a code block announces itself
_TOP_LINES = 10  # a drawn table has a rule within these
_ONE_WORD_LINES = 1 / 3  # with a greater share of them, spaces separate no cells
# These only bound the work.
_TOP_CHARACTERS = 1_000
_SAMPLE_CHARACTERS = 10_000
_SAMPLE_CELLS = 30  # down and across


def text_sheet(text: str, progress: Progress) -> Sheet:
    """Lines that hold no cells are emptied, not removed, so that rows keep their numbers."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (declared := _SEPARATOR_LINE.match(text)) and declared[1] != '"':
        return TextSheet(text[declared.end() :], declared[1], progress)
    if len(text) < _PRINT_SIZE:
        _check_whole(text)
    if "# A tibble" in text[:OPENING]:
        text = _TIBBLE_NOTES.sub("", text)
    if "[,1]" in text[:OPENING]:
        text = _R_INDEX.sub("", text)
    if nested := _NESTED_LIST.fullmatch(text):
        rows = (re.findall(r"[^\s,\[]+", part) for part in re.split(r"[\];]", nested[1]))
        return ListSheet([row for row in rows if row])
    if typed := _loosely_typed_square(text):
        return ListSheet(typed)
    if "──" in text[:_TOP_CHARACTERS]:
        text = text.translate(_BOX_LINES)

    sample = _first_lines(text)
    if _is_drawn(sample.split("\n")[:_TOP_LINES]):
        return _drawn_sheet(text.split("\n"), progress)
    # In "12,408 1,377" the commas belong to the numbers.
    spaced_numbers = re.search(r"\d +-?\d", sample) and _SPACED_NUMBERS.fullmatch(sample)
    if not spaced_numbers and (delimiter := find_delimiter(text)):
        return TextSheet(text, delimiter, progress)
    return _spaced_sheet(text.replace("\u00a0", " "), progress)


def _first_lines(text: str) -> str:
    return text[:_SAMPLE_CHARACTERS].rpartition("\n")[0] if len(text) > _SAMPLE_CHARACTERS else text


def _loosely_typed_square(text: str) -> list[Row] | None:
    """A matrix typed on one line, in parentheses, or with changing separators."""
    if not _ONLY_COUNTS.fullmatch(text):
        return None
    lines = [line.strip() for line in text.strip().split("\n")]
    tidy = any(all(mark in line for line in lines) for mark in ",;\t") or not re.search(
        "[,;\t]", text
    )
    if tidy and len(lines) > 1 and "(" not in text:
        return None
    parts = lines if len(lines) > 1 else re.split(r"[;/)]", text)
    rows = [row for part in parts if (row := re.findall(r"\d+", part))]
    return rows if len(rows) > 1 and set(map(len, rows)) == {len(rows)} else None


def _check_whole(text: str) -> None:
    """A console shortens a long table, and the rows that it shows would pass for all of them."""
    if found := _CUT_SHORT.search(text):
        raise KappaError(
            Message(
                "Row {row}, {text}, shows that the program printed only part of the table. "
                "Save the whole table as CSV, and open that.",
                row=text.count("\n", 0, found.start()) + 1,
                text=Quoted(text[found.start() :].partition("\n")[0].strip()),
            )
        )


def _is_drawn(lines: list[str]) -> bool:
    barred = [line for line in lines if "|" in line and not _is_rule(line)]
    return len(barred) > 1 and any(map(_is_rule, lines)) and "\t" not in barred[0]


def _is_rule(line: str) -> bool:
    """A line between rows, unlike a row whose cells are dashes."""
    return bool(_RULE.fullmatch(line)) and ("--" in line or ":" in line or " " not in line)


def _drawn_sheet(lines: list[str], progress: Progress) -> Sheet:
    rows = list(map(_drawn_row, lines))
    # Stata draws bars around the counts, but not between them.
    if any(
        _SPACED_NUMBERS.fullmatch(cell) and "  " in cell
        for row in rows[:_TOP_LINES]
        for cell in row
    ):
        bare = ("" if _is_rule(line) else line.replace("|", " ") for line in lines)
        return _spaced_sheet("\n".join(bare), progress)
    return ListSheet(rows)


def _drawn_row(line: str) -> Row:
    """A row of a table drawn with bars, as Markdown and database consoles draw them."""
    line = line.strip()
    if _is_rule(line) or _ROW_COUNT.fullmatch(line) or _COLUMN_TYPES.fullmatch(line):
        return []
    if line.startswith("|"):
        line = line[1:].removesuffix("|")
    cells = (cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line))
    return [bold[2] if (bold := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]


def _spaced_sheet(text: str, progress: Progress) -> Sheet:
    if rows := _console_rows(text):
        sheet = ListSheet(rows)
        sheet.keeps_empty_cells = False
        return sheet
    widths = Counter(len(line.split()) for line in _first_lines(text).split("\n") if line.strip())
    starts_with_number = any(map(is_number, text.split(maxsplit=1)[:1]))
    if widths[1] > _ONE_WORD_LINES * widths.total() and not starts_with_number:
        return TextSheet(text, "\t", progress)  # one column, whose labels may hold spaces
    return TextSheet("\n".join(map(str.strip, text.split("\n"))), " ", progress)


def _console_rows(text: str) -> list[Row] | None:
    """The rows of a padded print whose cells hold spaces of their own."""
    if len(text) > _PRINT_SIZE or '"' in text:
        return None
    names = text.partition("\n")[0].split()
    if "  " not in text and len(set(names)) == len(names):
        return None
    lines = [line.rstrip() for line in text.split("\n")]
    padded_size = max(map(len, lines)) * len(lines)
    if padded_size > 2 * _PRINT_SIZE or not _may_hold_spaces(lines):
        return None
    return aligned_rows(lines) or _widely_spaced_rows(lines)


def _may_hold_spaces(lines: list[str]) -> bool:
    """False where splitting at every space gives an even table, or nothing but numbers."""
    header, *body = [line.split() for line in lines if line] or [[]]
    if all(
        is_number(word) for row in (header, *body[:_SAMPLE_CELLS]) for word in row[:_SAMPLE_CELLS]
    ):
        return False
    even = set(map(len, body)) in ({len(header)}, {len(header) + 1})
    underlined = any(map(_is_rule, lines[:_TOP_LINES]))
    return not even or underlined or len(set(header)) < len(header)


def _widely_spaced_rows(lines: list[str]) -> list[Row] | None:
    """Split at runs of spaces, if that gives even rows below the first."""
    rows = [[] if _is_rule(line) else re.split(r" {2,}", line.strip()) for line in lines]
    widths = {len(row) for row in list(filter(any, rows))[1:]}
    return rows if len(widths) == 1 and widths != {1} else None
