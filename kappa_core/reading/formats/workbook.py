"""Excel workbooks. This module, and openpyxl with it, loads only when one arrives."""

import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries

from ... import limits
from ...messages import Message, Quoted
from ...notices import KappaError, Notice
from ..sheet import BATCH_ROWS, ListSheet, Progress, Row, Sheet
from .file_kinds import unreadable
from .objects import cell_text

# openpyxl's streaming reader reports neither of these, and both would pass for gaps.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_HIDDEN = re.compile(rb' hidden="(?:1|true)"')
_UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def workbook_sheets(content: bytes, progress: Progress) -> list[Sheet]:
    try:
        _check_archive(zipfile.ZipFile(io.BytesIO(content)))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            return list(_sheets(content, progress))
    except (KappaError, MemoryError):
        raise
    # A damaged workbook fails in the zip, XML or openpyxl layer, each with errors of its own.
    except Exception as error:
        raise KappaError(
            Message(
                "This workbook is damaged or incomplete. Open it in your spreadsheet "
                "program, and save it again as .xlsx or CSV."
            )
        ) from error


def _check_archive(archive: zipfile.ZipFile) -> None:
    names = set(archive.namelist())
    if "xl/workbook.xml" not in names:
        if "word/document.xml" in names:
            kind = Message("a Word document")
        elif "content.xml" in names:
            kind = Message("an OpenDocument file")
        elif "xl/workbook.bin" in names:
            kind = Message("a binary Excel workbook (.xlsb)")
        else:
            kind = Message("a zip archive")
        raise unreadable(kind)
    unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > limits.INPUT_BYTES:
        raise KappaError(
            Message(
                "This workbook unpacks to more than {limit} MB. Save the sheet as CSV.",
                limit=limits.INPUT_BYTES // 10**6,
            )
        )


def _sheets(content: bytes, progress: Progress) -> Iterator[Sheet]:
    reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    hidden = [sheet.title for sheet in reader.wb.worksheets if sheet.sheet_state != "visible"]
    notices = []
    if hidden:
        message = Message("Hidden sheets left out: {names}.", names=Quoted(hidden))
        notices.append(Notice("reading", message))
    for worksheet in reader.wb.worksheets:
        if worksheet.title in hidden:
            continue
        xml = reader.archive.read(parts[worksheet.title])
        _check_formulas(xml, worksheet.title)
        rows = _rows(worksheet, xml.count(b"<row"), progress)
        _fill_merged(rows, xml)
        sheet = ListSheet(rows)
        sheet.name, sheet.notices = (
            worksheet.title,
            [*notices, *_hidden_cells(xml, worksheet.title)],
        )
        yield sheet


def _rows(worksheet: Any, expected: int, progress: Progress) -> list[Row]:
    worksheet.reset_dimensions()  # some programs state a wrong size, which would cut the sheet
    rows: list[Row] = []
    cells = 0
    for values in worksheet.iter_rows(values_only=True):
        row = [sys.intern(cell_text(value)) for value in values]
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        cells += len(row) + 1
        if cells > limits.INPUT_BYTES // 8:
            raise KappaError(Message("This sheet has too many cells. Save it as CSV."))
        if len(rows) % BATCH_ROWS == 0:
            progress(min(1.0, len(rows) / (expected + 1)))
    width = max(map(len, rows), default=0)
    for row in filter(None, rows[: limits.CATEGORIES + 20]):
        row += [""] * (width - len(row))
    return rows


def _check_formulas(xml: bytes, sheet: str) -> None:
    if b"<f" in xml and (found := _UNCALCULATED.search(xml)):
        raise KappaError(
            Message(
                "Cell {cell} of sheet {sheet} holds a formula that was never calculated. Open "
                "the workbook in your spreadsheet program, and save it again.",
                cell=found[1].decode(),
                sheet=Quoted(sheet),
            )
        )


def _hidden_cells(xml: bytes, sheet: str) -> list[Notice]:
    message = Message(
        "Sheet {sheet} has hidden rows or columns. They are read like the others.",
        sheet=Quoted(sheet),
    )
    return [Notice("hidden_cells", message)] if _HIDDEN.search(xml) else []


def _fill_merged(rows: list[Row], xml: bytes) -> None:
    """A cell merged downwards, such as a unit's id beside its ratings, belongs to each row."""
    for found in _MERGED.finditer(xml, max(0, xml.find(b"mergeCells"))):
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(found[1].decode()))
        first, *below = rows[top - 1 : bottom] or [[]]
        for row in below if left <= len(first) else ():
            if any(row):
                row += [""] * (left - len(row))
                row[left - 1] = first[left - 1]
