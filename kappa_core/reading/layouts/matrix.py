"""A contingency matrix: the first rater in rows, the second in columns."""

from collections import Counter

from ... import limits
from ...messages import Message, Plural, Quoted
from ...notices import KappaError, Notice
from ...options import Options
from ..dataset import Reading, Variable, Written, ambiguous
from ..matrices.block import SMALL, Block
from ..matrices.counts import Counts, check_square, counts_of, too_many_categories
from ..matrices.frame import find_block
from ..matrices.labels import label_key
from ..matrices.totals import without_totals
from ..sheet import Sheet, rows_left_out


def read(sheet: Sheet, options: Options) -> Reading | None:
    forced = options.layout == "matrix"
    block = find_block(sheet, forced=forced)
    if block is None:
        return None
    counts = counts_of(block)
    notices = _notes(block)
    if not options.no_totals:
        block, counts, totals = without_totals(block, counts)
        notices += totals
    if not block.matched:
        check_square(counts)
    if len(counts) > limits.CATEGORIES:
        raise too_many_categories(len(counts))
    if not any(map(any, counts)):
        message = Message("Every count is 0. Enter how many units fall in each cell.")
        raise KappaError(message)
    for side in (block.row_labels, block.column_labels):
        if twice := [label for label, times in Counter(side).items() if times > 1]:
            message = Message(
                "The matrix names {label} twice on one side. Give each category its own name.",
                label=Quoted(twice[0]),
            )
            raise KappaError(message)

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
    doubts = [] if forced else _doubts(block, counts)
    return Reading("matrix", sentence, [variable], [*doubts, *_pairing(block), *notices])


def _notes(block: Block) -> list[Notice]:
    empty = sum(row.count("") for row in block.cells)
    message = Plural(
        "{count} empty cell is read as 0.", "{count} empty cells are read as 0.", empty
    )
    return [*rows_left_out(block.skipped), *([Notice("reading", message)] if empty else [])]


def _pairing(block: Block) -> list[Notice]:
    """How the rows were paired with the columns, where that is not plain to see."""
    if block.matched:
        rows, columns = (
            {label_key(label): label for label in side}
            for side in (block.row_labels, block.column_labels)
        )
        lone = [
            label for key, label in (rows | columns).items() if (key in rows) != (key in columns)
        ]
        message = Message(
            "Only one side of the matrix has {labels}. The other rater's counts there are 0.",
            labels=Quoted(lone),
        )
        return [Notice("one_sided_labels", message)] if lone else []
    if not (block.row_labels and block.column_labels):
        return []
    message = Message(
        "The rows and the columns have different labels, so they are paired in order: "
        "{row} with {column}, and so on.",
        row=Quoted(block.row_labels[0]),
        column=Quoted(block.column_labels[0]),
    )
    return [Notice("paired_in_order", message)]


def _doubts(block: Block, counts: Counts) -> list[Notice]:
    if len(counts) < 3:
        return []
    equal_rows = len(set(map(sum, counts))) == 1
    if block.matched:
        rows_may_be_units = equal_rows and all(map(str.isdecimal, block.row_labels))
        return [ambiguous("matrix", "counts")] if rows_may_be_units else []
    labelled_apart = block.row_labels and block.column_labels
    if max(map(max, counts)) <= SMALL or labelled_apart:
        return [ambiguous("matrix", "counts" if equal_rows else "wide")]
    return []
