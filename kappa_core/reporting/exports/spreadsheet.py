"""The report, and the sheet of disagreements, as CSV or as a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from ...messages import Fixed, Language, Message, Percent, Value, language
from ...notices import KappaError, Notice
from ..blocks import Block, Formula, Heading, Paragraph, Table, unfolded
from ..disagreement import units_table
from ..finding import Findings
from ..for_others import for_others
from ..nodes import UNPRINTABLE
from ..report import document

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]

# A spreadsheet would run such a cell as a formula. A plain number or a lone sign is harmless.
_FORMULA = re.compile(r"(?![-+]?[\d.,]*$)\s*[-+=@]|[\t\r]")
_SHEET_ROWS = 1_048_576


def report_csv(findings: Findings) -> str:
    return _csv(_report_rows(findings))


def report_xlsx(findings: Findings) -> bytes:
    return _xlsx(_report_rows(findings))


def units_csv(findings: Findings) -> str:
    return _csv(_unit_rows(findings))


def units_xlsx(findings: Findings) -> bytes:
    if sum(finding.disputed_count + 3 for finding in findings.results) > _SHEET_ROWS:
        raise KappaError(Message("A workbook cannot hold so many rows. Choose CSV."))
    return _xlsx(_unit_rows(findings), has_header=True)


def _report_rows(findings: Findings) -> Iterator[Sequence[Cell]]:
    say = language(findings.options.lang)
    for block in unfolded(document(for_others(findings))):
        yield from ([_cell(value, say) for value in row] for row in _block_rows(block))


def _block_rows(block: Block) -> Sequence[Sequence[Value]]:
    match block:
        case Heading(text, level):
            return [[text]] if level == 1 else [[], [text]]
        case Paragraph(text):
            return [[text]]
        case Formula(step, equation):
            return [[step], [equation]]
        case Table(caption, header, rows):
            return [[], [caption], header, *rows]
        case Notice():
            return [[block.text]]
    return []


def _unit_rows(findings: Findings) -> Iterator[Sequence[Cell]]:
    """One row per disputed unit, with empty cells for what the raters then settle."""
    say = language(findings.options.lang)
    if not any(finding.origin.units for finding in findings.results):
        raise KappaError(
            Message("These data hold counts, not single units, so there is no list of units.")
        )
    previous: list[Value] = []
    for finding in findings.results:
        units = list(finding.disputed())
        table = units_table(finding, Message("Units"), units, whole_text=True)
        variable = [finding.origin.name] if finding.origin.name else []
        header = [*[Message("Variable")] * len(variable), *table.header]
        header += [Message("Agreed rating"), Message("Notes")]
        if (names := list(map(say, header))) != previous:
            previous = [*names]
            yield [*names]
        yield from ([*variable, *map(say, row), "", ""] for row in table.rows)


def _cell(value: Value, say: Language) -> Cell:
    if isinstance(value, Fixed) and not isinstance(value, Percent):
        return value.value
    return value if value is None or isinstance(value, int | float) else say(value)


def _csv(rows: Rows) -> str:
    output = io.StringIO()
    output.write("\ufeff")  # without it, Excel reads accents as another encoding
    csv.writer(output).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return output.getvalue()


def _xlsx(rows: Rows, *, has_header: bool = False) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("kappa")
    sheet.freeze_panes = "A2" if has_header else None
    rows = iter(rows)
    first = list(islice(rows, 200))
    # A sentence on a row of its own may run across the columns.
    for at, cells in enumerate(
        zip_longest(*(row for row in first if len(row) > 1), fillvalue=""), 1
    ):
        longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
        sheet.column_dimensions[get_column_letter(at)].width = min(max(longest + 2, 12), 70)

    def kept_as_text(value: Cell) -> object:
        if not isinstance(value, str):
            return value
        value = UNPRINTABLE.sub("\ufffd", value)
        if not value.startswith(("=", "#")):
            return value or None
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"  # or openpyxl would write a formula or an error
        return cell

    for row in chain(first, rows):
        sheet.append(list(map(kept_as_text, row)))
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()
