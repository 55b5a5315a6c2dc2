"""Finding a matrix's counts among the labels, titles and notes that programs print."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import hints
from .cells import fold, is_gap, number
from .sheet import Row, Sheet, is_filled

# Up to here, numbers could as well be ratings on a scale.
SMALL = 10
_CORNER = 30  # rows and columns that are enough to tell a block's kind
_BLANK_LABEL = "(blank)"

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


def find_block(sheet: Sheet, *, forced: bool) -> Block | None:
    lines: list[Line] = []
    widest = 0
    for line_number, row in enumerate(sheet.rows(), 1):
        if is_filled(row):
            lines.append((line_number, [cell.strip() for cell in row]))
            widest = max(widest, len(row))
            if len(lines) > 4 * widest + 20 and not (forced and len(lines) < 10_000):
                return None
    if not lines:
        return None
    margin = min(next(at for at, cell in enumerate(row) if cell) for _, row in lines)
    lines = [(line_number, row[margin:]) for line_number, row in lines]
    return _labelled(lines, margin, forced=forced) or _positional(lines, margin, forced=forced)


@lru_cache(maxsize=1024)
def _figure(cell: str) -> float | None:
    """A cell's number, even where it is no count, so that the matrix can say what is wrong."""
    return number(fold(cell).partition("(")[0].strip().removesuffix("%").strip())


def _is_word(cell: str) -> bool:
    return bool(cell) and _figure(cell) is None


def _has_figures(cells: Sequence[str]) -> bool:
    return any(_figure(cell) is not None for cell in cells)


def _key(label: str) -> str | float:
    value = _figure(label) if "(" not in label and "%" not in label else None
    return fold(label) if value is None else value


def _labelled(lines: list[Line], margin: int, *, forced: bool) -> Block | None:
    """A matrix whose rows and columns share their labels."""
    found = list(_crossings(lines, forced=forced))
    if not found:
        return None
    _, at, label_column, header, rename = max(found, key=lambda crossing: crossing[0])
    above = lines[at - 1][1] if at else []
    below = lines[at + 1 :]
    width = max(len(row) for _, row in [lines[at], *below])
    header = header + [""] * (width - len(header))
    for index, name in enumerate(above[:width]):
        if index > label_column and not header[index] and "total" in hints.kinds(name):
            header[index] = name  # SPSS prints "Total" a row higher
    unlabelled = [
        index
        for index in range(label_column + 1, width)
        if not header[index] and not _has_figures([r[index] for _, r in below if index < len(r)])
    ]
    columns = [index for index in range(label_column + 1, width) if index not in unlabelled]
    named = [index for index in columns if index < len(lines[at][1]) + 1 or header[index]]
    known = {_key(header[index]) for index in named}

    kept: list[Line] = []
    labels, skipped = [], [row for _, row in lines[:at]]
    for line_number, row in below:
        label = next((cell for cell in reversed(row[: label_column + 1]) if cell), "")
        cells = [row[index] for index in columns if index < len(row)]
        if label_column and row[label_column : label_column + 1] != [label] and kept == []:
            label = ""
        statistic = not label and any(row[index] for index in unlabelled if index < len(row))
        remark = _key(label) not in known and (
            not _has_figures(cells)
            or ("summary" in hints.kinds(label) and sum(map(bool, cells)) < len(named))
        )
        if statistic or remark:
            skipped.append(row)
            continue
        kept.append((line_number, cells))
        labels.append(label)
    if not kept:
        return None
    if any(len(cells) < len(columns) for _, cells in kept):
        columns = [index for index in columns if header[index]]  # a row is too long, not labelled
    row_labels, column_labels = labels, [header[index] for index in columns]
    if rename:
        row_labels, column_labels = (
            _without_shared_words(labels),
            _without_shared_words(column_labels),
        )
    return Block(
        [cells for _, cells in kept],
        [label or _BLANK_LABEL for label in row_labels],
        [label or _BLANK_LABEL for label in column_labels],
        True,
        [line_number for line_number, _ in kept],
        [margin + index + 1 for index in columns],
        lines[at][0],
        skipped,
    )


def _crossings(lines: list[Line], *, forced: bool) -> Iterator[tuple[int, int, int, Row, bool]]:
    """Each header row and label column that share labels, with the number that they share."""
    for at, (_, row) in enumerate(lines[:-1][:10]):
        for header in (row, ["", *row]):
            for column in range(min(3, len(header) - 1)):
                if _has_figures(header[: column + 1]):
                    break
                below = [r for _, r in lines[at + 1 :] if _has_figures(r[column + 1 :])]
                if not below or (header is not row and len(header) != len(below[0])):
                    continue
                across = [cell for cell in header[column + 1 :] if cell]
                down = [r[column] for r in below if r[column]]
                for rename in (False, True):
                    top, side = (_without_shared_words(s) if rename else s for s in (across, down))
                    shared = _shared_labels(
                        top, side, header[column], forced=forced, loose=not rename
                    )
                    if shared and _mostly_figures(header, below, column):
                        yield 2 * shared - rename, at, column, header, rename


def _shared_labels(across: Row, down: Row, corner: str, *, forced: bool, loose: bool) -> int:
    if len(set(across)) < len(across) or len(set(down)) < len(down):
        return 0
    first, second = (
        {_key(label) for label in side if "total" not in hints.kinds(label)}
        for side in (across, down)
    )
    shared = first & second
    fewer, more = sorted((len(first), len(second)))
    if not loose:
        numbered = all(isinstance(label, float) or hints.is_marker(label) for label in shared)
        return len(shared) if len(shared) == more > 1 and not numbered else 0
    if forced or any(isinstance(label, str) and label != "all" for label in shared):
        return len(shared) if 2 * len(shared) >= fewer else 0
    # Units are often numbered like categories or raters, so numbers must overlap more.
    lists_units = hints.kinds(corner) & {"unit", "count"} == {"unit"}
    return len(shared) if len(shared) >= max(1, 0.6 * more) and not lists_units else 0


def _mostly_figures(header: Row, below: list[Row], column: int) -> bool:
    cells = [
        cell
        for row in below[:_CORNER]
        for name, cell in zip(header[column + 1 :], row[column + 1 : _CORNER], strict=False)
        if name and cell
    ]
    return sum(map(_is_word, cells)) <= 0.3 * len(cells)


def _without_shared_words(labels: Row) -> Row:
    """Labels such as "Rater A: yes" and "Rater A: no" without the words that they all have."""
    split = [label.split() for label in labels if "total" not in hints.kinds(label)]
    if len(split) < 2 or not all(split):
        return labels
    for end in (0, -1):
        while all(len(words) > 1 and words[end] == split[0][end] for words in split):
            for words in split:
                words.pop(end)
    short = iter(split)
    return [label if "total" in hints.kinds(label) else " ".join(next(short)) for label in labels]


def _positional(lines: list[Line], margin: int, *, forced: bool) -> Block | None:
    """A matrix with no labels, or with labels on one side, or with different ones on each."""

    def is_counts(row: Row) -> bool:
        filled = [cell for cell in row[:_CORNER] if cell]
        figures = sum(not _is_word(cell) for cell in filled)
        return 2 * figures >= len(filled) and not row[0].endswith(":")

    inside = [at for at, (_, row) in enumerate(lines) if is_counts(row)]
    if not inside:
        return None
    body = [(n, _trimmed(row)) for n, row in lines[inside[0] : inside[-1] + 1]]
    header_number, header = lines[inside[0] - 1] if inside[0] else (0, [])
    labelled_rows = len(body) > 1 and all(_is_word(row[0]) for _, row in body)
    cells = [row[labelled_rows:] for _, row in body]
    width = max(map(len, cells))
    names = [cell for cell in header if cell]
    corner, names = (names[0], names[1:]) if len(names) == width + 1 else ("", names)
    if len(names) < 2:
        names = []
    if not width or not (forced or _is_likely(cells, corner, names, labelled_rows=labelled_rows)):
        return None
    outside = lines[: inside[0] - (len(names) == width)] + lines[inside[-1] + 1 :]
    return Block(
        cells,
        [row[0] for _, row in body] if labelled_rows else [],
        names if len(names) == width else [],
        False,
        [line_number for line_number, _ in body],
        range(margin + labelled_rows + 1, margin + labelled_rows + width + 1),
        header_number,
        [row for _, row in outside],
    )


def _trimmed(row: Row) -> Row:
    return row[: max(at for at, cell in enumerate(row) if cell) + 1]


def _is_likely(cells: list[Row], corner: str, names: Row, *, labelled_rows: bool) -> bool:
    """Whether a block of numbers is a matrix, sound or faulty, and not a table of ratings."""
    height, width = len(cells), max(map(len, cells))
    sample = [row[:_CORNER] for row in cells[:_CORNER]]
    words = Counter(at for row in sample for at, cell in enumerate(row) if _is_word(cell))
    figures = [value for row in sample for value in map(_figure, row) if value is not None]
    if max(words.values(), default=0) > 1 or words.total() > max(1, len(figures) / 3):
        return False
    if not figures or any(map(hints.names_a_rater, names)) or "unit" in hints.kinds(corner):
        return False
    small = max(figures) <= SMALL
    numbered = [_figure(row[0]) for row in sample if row] == list(range(1, len(sample) + 1))
    if numbered and height > 2 and (names or height > 3) and not labelled_rows:
        return False
    if height != width and not any("total" in hints.kinds(name) for name in names):
        if names:
            return height <= min(3, width) and not small and not corner and len(names) == width
        if height > width:
            return height <= 3 or (height == width + 1 and (not small or _has_totals(cells)))
        return not (small and height > 1 and width >= height + 4)
    if height <= 2 and not (names and corner and small):
        return True
    gaps = any(is_gap(fold(cell)) for row in sample for cell in row)
    diagonal = sum(_figure(row[at]) or 0 for at, row in enumerate(sample) if at < len(row))
    stands_out = diagonal * len(sample) > 1.4 * sum(figures)
    if names or (small and (gaps or height > 5)):
        return stands_out and not gaps and abs(height - width) < 2
    return stands_out or height < 5 or all(value.is_integer() for value in figures)


def _has_totals(cells: list[Row]) -> bool:
    columns = zip(*([_figure(cell) or 0 for cell in row] for row in cells), strict=False)
    return all(sum(column[:-1]) == column[-1] for column in columns)
