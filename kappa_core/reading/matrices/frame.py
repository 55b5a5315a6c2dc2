"""Finding a matrix's counts among the labels, titles and notes that programs print."""

from collections import Counter

from .. import hints
from ..cells import fold, is_gap
from ..sheet import Row, Sheet, is_filled
from .block import CORNER, SMALL, Block, Line, figure, is_word
from .labels import labelled_block


def find_block(sheet: Sheet, *, forced: bool) -> Block | None:
    lines: list[Line] = []
    widest = 0
    for line_number, row in enumerate(sheet.rows(), 1):
        if is_filled(row):
            lines.append((line_number, [cell.strip() for cell in row]))
            widest = max(widest, len(row))
            far_from_square = len(lines) > 4 * widest + 20
            if far_from_square and (not forced or len(lines) >= 10_000):
                return None
    if not lines:
        return None
    margin = min(next(at for at, cell in enumerate(row) if cell) for _, row in lines)
    lines = [(line_number, row[margin:]) for line_number, row in lines]
    block = labelled_block(lines, margin, forced=forced)
    return block or _positional(lines, margin, forced=forced)


def _positional(lines: list[Line], margin: int, *, forced: bool) -> Block | None:
    """A matrix with no labels, or with labels on one side, or with different ones on each."""

    def is_counts(row: Row) -> bool:
        filled = [cell for cell in row[:CORNER] if cell]
        figures = sum(not is_word(cell) for cell in filled)
        return 2 * figures >= len(filled) and not row[0].endswith(":")

    inside = [at for at, (_, row) in enumerate(lines) if is_counts(row)]
    if not inside:
        return None
    body = [(n, _trimmed(row)) for n, row in lines[inside[0] : inside[-1] + 1]]
    header_number, header = lines[inside[0] - 1] if inside[0] else (0, [])
    labelled_rows = len(body) > 1 and all(is_word(row[0]) for _, row in body)
    cells = [row[labelled_rows:] for _, row in body]
    width = max(map(len, cells))
    names = [cell for cell in header if cell]
    corner, names = (names[0], names[1:]) if len(names) == width + 1 else ("", names)
    if len(names) < 2:
        names = []
    outside = lines[: inside[0] - (len(names) == width)] + lines[inside[-1] + 1 :]
    # A few rows of a table of words can look like counts, where only their ids are filled in.
    inside_a_table = sum(sum(map(bool, row)) > 1 for _, row in outside) > len(body)
    likely = not inside_a_table and _is_likely(cells, corner, names, labelled_rows=labelled_rows)
    if not width or not (forced or likely):
        return None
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
    sample = [row[:CORNER] for row in cells[:CORNER]]
    words = Counter(at for row in sample for at, cell in enumerate(row) if is_word(cell))
    figures = [value for row in sample for value in map(figure, row) if value is not None]
    # One stray word is a slip in a matrix. More are a table's labels.
    wordy = max(words.values(), default=0) > 1 or words.total() > max(1, len(figures) / 3)
    if _has_ids(sample, named=bool(names)) and not labelled_rows:
        return False
    if not figures or wordy:
        return False

    small = max(figures) <= SMALL
    if _heads_a_table(corner, names):
        # No one measures agreement on two units.
        return height == width == 2 and not (small or corner) and sum(figures) % 1 == 0
    if height != width and not any("total" in hints.kinds(name) for name in names):
        return _is_unfinished(cells, corner, names, small=small)
    if height <= 2 and not (names and corner and small):
        return True
    gaps = any(is_gap(fold(cell)) for row in sample for cell in row)
    diagonal = sum(figure(row[at]) or 0 for at, row in enumerate(sample) if at < len(row))
    diagonal_stands_out = diagonal * len(sample) > 1.4 * sum(figures)
    looks_like_ratings = small and (gaps or height > 5)
    if names or looks_like_ratings:
        return diagonal_stands_out and not gaps and abs(height - width) < 2
    return diagonal_stands_out or height < 5 or all(value.is_integer() for value in figures)


def _has_ids(rows: list[Row], *, named: bool) -> bool:
    """Whether the first column numbers the rows, or is out of all proportion to the others."""
    first = [figure(row[0]) or 0 for row in rows if row]
    others = [figure(cell) or 0 for row in rows for cell in row[1:]]
    numbered = first == list(range(1, len(rows) + 1))
    outsized = len(set(first)) == len(rows) and min(first) > 10 * max([*others, 1])
    return len(rows) > (2 if named else 3) and (numbered or outsized)


def _heads_a_table(corner: str, names: Row) -> bool:
    counts = (n for n in names if hints.names_a_count(n) and "total" not in hints.kinds(n))
    return any(map(hints.names_a_rater, names)) or "unit" in hints.kinds(corner) or any(counts)


def _is_unfinished(cells: list[Row], corner: str, names: Row, *, small: bool) -> bool:
    """Whether a block that is not square is still meant as a matrix."""
    height, width = len(cells), max(map(len, cells))
    if names:
        return len(names) == width and height <= min(3, width) and not (small or corner)
    if height > width:
        one_row_too_many = height == width + 1 and (not small or _has_totals(cells))
        return height <= 3 or one_row_too_many
    raters_in_rows = small and height > 1 and width >= height + 4
    return not raters_in_rows


def _has_totals(cells: list[Row]) -> bool:
    columns = zip(*([figure(cell) or 0 for cell in row] for row in cells), strict=False)
    return all(sum(column[:-1]) == column[-1] for column in columns)
