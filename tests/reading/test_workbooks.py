"""What formulas, dates, and merged and hidden cells give."""

import datetime
import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from kappa_core import KappaError, limits

from .support import read, said, units, units_of
from .test_files import rows_of, sheets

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


def zipped(entries, compression=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return content.getvalue()


def with_cell(xml, workbook_xml=lambda text: text):
    """A workbook whose cell A1 is written as given, and that asks for no calculation."""
    book = workbook([[7, 8]])
    book.calculation.fullCalcOnLoad = None
    archive = zipfile.ZipFile(io.BytesIO(saved(book)))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = re.sub('<c r="A1".*?</c>', xml, parts[sheet])
    parts["xl/workbook.xml"] = workbook_xml(parts["xl/workbook.xml"])
    return zipped(parts)


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ('<c r="A1"><f>B1-8</f><v>0</v></c>', "0"),
        ('<c r="A1" t="str"><f>""</f><v></v></c>', ""),
        ('<c r="A1" t="str"><f>""</f><v/></c>', ""),
        ('<c r="A1" t="b"><f>B1=8</f><v>1</v></c>', "TRUE"),
        ('<c r="A1" t="b"><v>0</v></c>', "FALSE"),
        ('<c r="A1" t="inlineStr"><is><t>a_x000D_b_x0009_</t></is></c>', "a\rb\t"),
        ('<c r="A1" t="inlineStr"><is><t>tile_x1024_y8</t></is></c>', "tile_x1024_y8"),
    ],
)
def test_what_a_cell_gives(xml, text):
    assert rows_of(with_cell(xml)) == [[text, "8"]]


@pytest.mark.parametrize(
    "xml",
    [
        '<c r="A1"><f>B1</f></c>',
        '<c r="A1"><f>B1</f><v/></c>',
        '<c r="A1"><f>B1</f><v></v></c>',
        '<c r="A1" t="str"><f>B1</f></c>',
        '<c t="n" r="A1"> <f t="shared" ref="A1" si="0">B1</f> </c>',
    ],
)
def test_a_formula_with_no_value_is_refused(xml):
    with pytest.raises(KappaError, match=r"Cell A1 .* formula that was never calculated"):
        sheets(with_cell(xml))


def test_a_zero_that_awaits_calculation_is_refused():
    def awaiting(text):
        return text.replace("<calcPr", '<calcPr fullCalcOnLoad="1"')

    assert rows_of(with_cell('<c r="A1"><f>B1</f><v>8</v></c>', awaiting)) == [["8", "8"]]
    with pytest.raises(KappaError, match="never calculated"):
        sheets(with_cell('<c r="A1"><f>B1</f><v>0</v></c>', awaiting))


def test_strict_open_xml_is_named():
    strict = '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>'
    with pytest.raises(KappaError, match="Strict Open XML"):
        sheets(zipped({"xl/workbook.xml": strict}))


def test_a_zip_opens_as_its_data_files():
    entries = {"a/A.csv": "id,x\n1,y", "B.xlsx": saved(workbook([["id", "x"], [1, "n"]]))}
    first, second = sheets(zipped(entries | {"__MACOSX/._A.csv": "\0", "plan.pdf": "%PDF"}))
    assert (first.name, list(first.rows())) == ("A", [["id", "x"], ["1", "y"]])
    assert (second.name, list(second.rows())) == ("B", [["id", "x"], ["1", "n"]])
    assert [str(n.message) for n in first.notices] == ["Files in the archive left out: “plan.pdf”."]


def test_a_zip_is_held_to_the_size_limit(monkeypatch):
    content = zipped({"A.csv": "x,y\n" * 1000}, zipfile.ZIP_DEFLATED)
    monkeypatch.setattr(limits, "INPUT_BYTES", 3999)
    with pytest.raises(KappaError, match="larger than the limit"):
        sheets(content)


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
    [("word/document.xml", "Word"), ("content.xml", "OpenDocument"), ("a.png", "zip archive")],
)
def test_other_archives_are_named(entry, kind):
    with pytest.raises(KappaError, match=kind):
        read(zipped({entry: "x"}))


def test_unpacked_size_limit(monkeypatch):
    content = saved(workbook(TABLE))
    monkeypatch.setattr(limits, "INPUT_BYTES", len(content))
    with pytest.raises(KappaError, match="unpacks to more than"):
        read(content)
