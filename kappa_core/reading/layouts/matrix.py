"""A contingency matrix: the first rater in rows, the second in columns."""

from collections import Counter
from collections.abc import Sequence

from ... import limits
from ...messages import Message, Plural, Quoted
from ...notices import Action, KappaError, Notice
from ...options import Options
from .. import hints
from ..cells import fold
from ..counting import BadCountError, read_counts
from ..matrix_frame import SMALL, Block, find_block
from ..sheet import Sheet, rows_left_out
from ..written import Reading, Variable, Written, ambiguous, read_as

Counts = list[list[int]]
_KEEP_TOTALS = Action(Message("Keep the last row and column as a category"), {"no_totals": True})


def read(sheet: Sheet, options: Options) -> Reading | None:
    forced = options.layout == "matrix"
    block = find_block(sheet, forced=forced)
    if block is None:
        return None
    if min(len(block.cells), len(block.cells[0])) > limits.CATEGORIES + 1:
        raise too_many_categories(len(block.cells))
    _check_even(block)
    counts = _counts(block)
    notices = _notes(block)
    if not options.no_totals:
        block, counts, notices = _without_totals(block, counts, notices)
    if not block.matched:
        _check_square(counts)
    if not any(map(any, counts)):
        raise KappaError(Message("Every count is 0. Enter how many units fall in each cell."))

    numbered = [str(at + 1) for at in range(len(counts))]
    rows = block.row_labels or block.column_labels or numbered
    columns = block.column_labels if block.matched else rows
    patterns: Counter[Written] = Counter()
    column_marks = [(1, label) for label in columns]
    for label, row in zip(rows, counts, strict=True):
        for mark, count in zip(column_marks, row, strict=True):
            if count:
                patterns[(0, label), mark] += count
    variable = Variable(None, ("A", "B"), patterns, None, [*rows, *columns], rows is numbered)
    sentence = Message(
        "Read as a {rows} × {columns} matrix, with rater A in rows and rater B in columns.",
        rows=len(rows),
        columns=len(columns),
    )
    return Reading("matrix", sentence, [variable], [*_doubts(block, counts, forced), *notices])


def too_many_categories(count: int) -> KappaError:
    return KappaError(
        Message(
            "The matrix has {count} categories, and the limit is {limit}.",
            count=count,
            limit=limits.CATEGORIES,
        )
    )


def _check_even(block: Block) -> None:
    expected = len(block.column_labels) or len(block.cells[0])
    reference = block.header_number if block.column_labels else block.row_numbers[0]
    for number, row in zip(block.row_numbers, block.cells, strict=True):
        if len(row) != expected:
            message = Plural(
                "Row {row} has {count} count, but row {first} has {expected}. A matrix needs the "
                "same categories on both sides; add a 0 for an unused one.",
                "Row {row} has {count} counts, but row {first} has {expected}. A matrix needs the "
                "same categories on both sides; add a 0 for an unused one.",
                len(row),
                row=number,
                first=reference,
                expected=expected,
            )
            raise KappaError(message, unfinished=len(row) < expected)


def _counts(block: Block) -> Counts:
    cells = [cell for row in block.cells for cell in row]
    try:
        count_of = read_counts(set(cells), empty_is_zero=block.matched)
    except BadCountError as bad:
        _check_not_shares(block.cells, bad)
        at = next(at for at, cell in enumerate(cells) if cell in bad.problems)
        row, column = divmod(at, len(block.cells[0]))
        error = bad.at(cells[at], block.row_numbers[row], block.column_numbers[column])
        error.unfinished = cells[at] in ("", "-") and at == len(cells) - 1
        if len(block.cells) > 2 and not block.matched:
            error.actions = [read_as("wide")]
        raise error from None
    return [list(map(count_of.__getitem__, row)) for row in block.cells]


def _check_not_shares(cells: Sequence[Sequence[str]], bad: BadCountError) -> None:
    rows = [[bad.values.get(cell, 0) for cell in row] for row in cells]
    total = sum(map(sum, rows))
    wholes = [total, total / 4, *([sum(rows[0])] if len(rows) > 1 else [])]
    wholes.append(sum(row[0] for row in rows))
    if any("%" in cell for cell in bad.problems):
        percentages = True
    elif not all(bad.values.get(cell, -1) > 0 for cell in bad.problems):
        return
    elif max(map(max, rows)) <= 1:
        percentages = False
    elif any(abs(whole - 100) < 0.6 for whole in wholes):
        percentages = True
    else:
        return
    example = Quoted(next(cell for row in cells for cell in row if cell in bad.problems))
    if percentages:
        message = Message(
            "The cells are percentages, such as {value}, but counts are needed: the interval "
            "depends on the number of units. Enter how many units fall in each cell.",
            value=example,
        )
    else:
        message = Message(
            "The cells are proportions, such as {value}, but counts are needed: the interval "
            "depends on the number of units. Multiply each cell by that number.",
            value=example,
        )
    raise KappaError(message)


def _without_totals(
    block: Block, counts: Counts, notices: list[Notice]
) -> tuple[Block, Counts, list[Notice]]:
    last_column = len(counts[0]) > 1 and all(sum(row[:-1]) == row[-1] for row in counts)
    columns = list(zip(*counts, strict=True))
    last_row = len(counts) > 1 and all(sum(column[:-1]) == column[-1] for column in columns)
    named_row = _is_total(block.row_labels, block.column_labels)
    named_column = _is_total(block.column_labels, block.row_labels)
    if (named_row and not last_row) or (named_column and not last_column):
        label = (block.row_labels if named_row and not last_row else block.column_labels)[-1]
        if _plain_total(label):
            raise KappaError(
                Message(
                    "The counts under {label} are not the sums of the others. "
                    "Correct the counts, or remove the totals.",
                    label=Quoted(label),
                ),
                [_KEEP_TOTALS],
            )
    both = last_row and last_column and min(len(counts), len(columns)) > 2 and counts[-1][-1] > 0
    drop_row = last_row and (both or named_row or len(counts) == len(columns) + 1 > 2)
    drop_column = last_column and (both or named_column or len(columns) == len(counts) + 1 > 2)
    if block.matched and not both:
        drop_row, drop_column = drop_row and named_row, drop_column and named_column
    if not (drop_row or drop_column):
        return block, counts, notices

    height, width = len(counts) - drop_row, len(columns) - drop_column
    message = Message("The totals were recognised by their sums, and are left out.")
    unlabelled = drop_row and drop_column and not (block.row_labels or block.column_labels)
    notice = (
        Notice("totals_removed", message, [_KEEP_TOTALS])
        if unlabelled
        else Notice("reading", message)
    )
    block = block._replace(
        row_labels=block.row_labels[:height], column_labels=block.column_labels[:width]
    )
    return block, [row[:width] for row in counts[:height]], [*notices, notice]


def _is_total(own: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the last label could name totals: it says so, or the other side lacks it."""
    if not own:
        return False
    lone = len(own) > 2 and fold(own[-1]) not in map(fold, other) and not own[-1].isdecimal()
    return _plain_total(own[-1]) or (lone and bool(other) and fold(own[0]) in map(fold, other))


def _plain_total(label: str) -> bool:
    words = hints.tokens(label)
    return 0 < len(words) < 3 and "total" in hints.kinds(words[-1])


def _check_square(counts: Counts) -> None:
    rows, columns = len(counts), len(counts[0])
    if rows == columns > 1:
        return
    raise KappaError(
        Message(
            "The matrix is {rows} × {columns}: it is not square, and has no labels to line the "
            "categories up. Add a row or column of 0s for a category that one rater never "
            "used, or label the rows and columns.",
            rows=rows,
            columns=columns,
        )
        if rows > 1
        else Message("There is only one row of counts. A matrix needs a row for each category."),
        [read_as("wide"), read_as("counts")] if rows > 1 and columns > 1 else [],
        unfinished=rows <= columns,
    )


def _notes(block: Block) -> list[Notice]:
    empty = sum(row.count("") for row in block.cells)
    message = Plural(
        "{count} empty cell is read as 0.", "{count} empty cells are read as 0.", empty
    )
    return [*rows_left_out(block.skipped), *([Notice("reading", message)] if empty else [])]


def _doubts(block: Block, counts: Counts, forced: bool) -> list[Notice]:
    rows, columns = (
        {fold(label): label for label in side} for side in (block.row_labels, block.column_labels)
    )
    if block.matched:
        lone = [
            label for key, label in (rows | columns).items() if (key in rows) != (key in columns)
        ]
        message = Message(
            "Only one side of the matrix has {labels}. The other rater's counts there are 0.",
            labels=Quoted(lone),
        )
        return [Notice("one_sided_labels", message)] if lone else []
    notices = []
    if rows and columns:
        message = Message(
            "The rows and the columns have different labels, so they are paired in order: "
            "{row} with {column}, and so on.",
            row=Quoted(block.row_labels[0]),
            column=Quoted(block.column_labels[0]),
        )
        notices.append(Notice("paired_in_order", message))
    could_be_ratings = max(map(max, counts)) <= SMALL or (rows and columns)
    if not forced and len(counts) > 2 and could_be_ratings:
        notices.append(ambiguous("matrix", "wide"))
    return notices
