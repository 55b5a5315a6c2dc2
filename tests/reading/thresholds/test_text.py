"""From text to cells."""

import json

import pytest

from kappa_core import KappaError
from kappa_core.reading.formats.files import sheets_of
from kappa_core.reading.sheet import File

from ..support import csv_text, read, units

PRINT = """\
unit   first coder   other coder
   1    not at all     very much
   2     very much     very much
   3    not at all    not at all
"""


def cells(content):
    (sheet,) = sheets_of([File("ratings", content)], lambda _: None)
    return list(sheet.rows())


def test_a_print_between_titles_and_notes():
    titles = "".join(f"Part {at} of the pilot study in spring\n" for at in range(5))
    notes = "\nCoded in the first week of May\nChecked by both\nNo unit was left out\n"
    assert ["1", "not at all", "very much"] in cells(titles + PRINT + notes)


@pytest.mark.parametrize(("with_comma", "width"), [(3, 1), (4, 2)])
def test_a_mark_must_split_two_rows_in_five(with_comma, width):
    text = "yes,no\n" * with_comma + "yes\n" * (10 - with_comma)
    assert len(cells(text)[0]) == width


def test_a_remark_does_not_make_decimal_commas_the_separator():
    text = "A;B\n" + "1,5;2,5\n" * 98 + "Length, in mm, rounded\n"
    assert cells(text)[1] == ["1,5", "2,5"]


def test_lists_of_nearly_even_length_do_not_make_semicolons_the_separator():
    text = "Ann (x;y),Bo (x;y)\n" + "x;y,x;y\n" * 95 + "x;y,x\n" * 4
    assert cells(text)[1] == ["x;y", "x;y"]


def test_a_long_preamble_does_not_choose_the_separator():
    text = "Coded in May, by two people\n" * 16 + "A;B\n" + "yes;no\n" * 13
    assert cells(text)[-1] == ["yes", "no"]


def test_notes_below_a_short_table_do_not_choose_the_separator():
    text = "A;B\n" + "yes;no\n" * 9 + "Coded in May, by two people\n" * 5
    assert cells(text)[1] == ["yes", "no"]


@pytest.mark.parametrize(("spaced", "last"), [(5, " no"), (7, "no")])
def test_a_space_belongs_to_the_separator_if_most_have_one(spaced, last):
    assert cells("yes,no\n" * (10 - spaced) + "yes, no\n" * spaced)[-1] == ["yes", last]


def test_a_few_null_bytes_are_ignored_and_more_are_no_text():
    text = b"Rater A,Rater B\n" + b"yes,no\nno,no\n" * 6
    assert units(read(text + b"yes,yes" + b"\0" * 8))[("yes", "yes")] == 1
    with pytest.raises(KappaError, match="binary data"):
        read(text + b"\0" * 16)


def test_a_code_block_below_a_line_of_introduction():
    text = "Here is the table of both coders' ratings from the first round\n```\nA,B\nx,y\n```\n"
    assert ["```"] not in cells(text)


def test_r_code_in_a_units_text_is_kept():
    rows = [["text", "A", "B"], *[["How do I sort a table?", "x", "y"]] * 4, ["m[,1]", "x", "x"]]
    assert cells(csv_text(rows)) == rows


@pytest.mark.parametrize(("above", "drawn"), [(7, True), (12, False)])
def test_only_a_rule_near_the_top_makes_a_drawn_table(above, drawn):
    text = "**x**|y\n" * above + "---|---\n" + "x|y\n"
    assert cells(text)[0] == ["x" if drawn else "**x**", "y"]


@pytest.mark.parametrize(("single", "last"), [(3, ["very", "good"]), (5, ["very good"])])
def test_spaces_separate_cells_unless_many_lines_have_none(single, last):
    assert cells("good\n" * single + "very good\n" * (9 - single) + "very good")[-1] == last


def test_spans_deep_in_a_corpus_are_still_spans():
    rows = [[600_000_000 + 9 * at, 600_000_012 + 9 * at, "AB"[at % 2], "x"] for at in range(8)]
    with pytest.raises(KappaError, match="mark spans"):
        read(csv_text([["start", "end", "coder", "code"], *rows]))


def test_ids_that_come_once_for_each_rater_are_no_choices_beside_spans():
    records = [
        {"id": at, "annotator": name, "entities": [[0, 4 + at, "PER"]]}
        for at in range(6)
        for name in ("Ann", "Bo")
    ]
    with pytest.raises(KappaError, match="marks spans"):
        read(json.dumps(records))


def test_an_export_below_several_titles_is_recognised():
    rows = [[9 * at, 12 + 9 * at, "AB"[at % 2], "x"] for at in range(8)]
    with pytest.raises(KappaError, match="mark spans"):
        read(csv_text([*[["Project notes"]] * 8, ["start", "end", "coder", "code"], *rows]))
