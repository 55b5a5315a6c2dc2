"""What formulas, dates, and merged and hidden cells give."""

import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from kappa_core import KappaError, limits

from .support import read, said, units, units_of

PAIRS = [["yes", "yes"], ["no", "no"], ["yes", "no"], ["no", "no"]] * 2
TABLE = [["id", "A", "B"], *([at + 1, *pair] for at, pair in enumerate(PAIRS))]


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def test_a_formula_gives_its_saved_value():
    book = workbook(TABLE)
    book.active["A2"] = "=0+1"
    with pytest.raises(KappaError, match=r"Cell A2 .* never calculated"):
        read(saved(book))
    archive = zipfile.ZipFile(io.BytesIO(saved(book)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    before, _, after = parts[sheet].partition(b"</f>")
    parts[sheet] = before + b"</f><v>77</v>" + after[after.index(b"</c>") :]
    assert read(zipped(parts)).preview[0] == ["77", "yes", "yes"]


def test_dates_are_not_ratings():
    day = datetime.date(2024, 5, 6)
    reading = read(saved(workbook([[*TABLE[0], "x", "y"], *([*r, day, day] for r in TABLE[1:])])))
    assert said(reading) == "2 columns are ignored: “x” and “y”."


def test_a_cell_merged_downwards_belongs_to_each_row():
    rows = [row for unit, a, b in TABLE[1:] for row in ([unit, "A", a], [None, "B", b])]
    book = workbook([["item", "rater", "label"], *rows])
    for top in range(2, len(rows) + 2, 2):
        book.active.merge_cells(f"A{top}:A{top + 1}")
    assert units(read(saved(book))) == units_of(PAIRS)


def test_hidden_rows_are_read_and_hidden_sheets_are_not():
    book = workbook(TABLE)
    book.active.row_dimensions[3].hidden = True
    book.copy_worksheet(book.active).sheet_state = "hidden"
    reading = read(saved(book))
    assert (reading.layout, units(reading)) == ("wide", units_of(PAIRS))
    assert "Hidden sheets left out: “Sheet Copy”" in said(reading)
    assert "has hidden rows or columns" in said(reading)


def test_a_truncated_workbook():
    with pytest.raises(KappaError, match="damaged or incomplete"):
        read(saved(workbook(TABLE))[:-200])


@pytest.mark.parametrize(
    ("entry", "kind"),
    [("word/document.xml", "Word"), ("content.xml", "OpenDocument"), ("a.csv", "zip archive")],
)
def test_other_archives_are_named(entry, kind):
    with pytest.raises(KappaError, match=kind):
        read(zipped({entry: "x"}))


def test_unpacked_size_limit(monkeypatch):
    content = saved(workbook(TABLE))
    monkeypatch.setattr(limits, "INPUT_BYTES", len(content))
    with pytest.raises(KappaError, match="unpacks to more than"):
        read(content)
