"""The sample files give their answers with no options, however they were saved."""

import csv
import io
import json

import pytest

from kappa_core import KappaError, analyze
from tests.samples import INPUTS

from .support import codes, csv_text

CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))
ERRORS = {
    "matrix_proportions.txt": "proportions",
    "matrix_percentages.csv": "percentages",
    "matrix_not_square.txt": "2 × 3: it is not square",
    "matrix_negative_count.txt": "Row 2, column 3 holds a negative count, “-3”",
    "raters_share_no_unit.csv": "No unit has two ratings",
    "long_conflicting_duplicate.csv": "“Rater B” rated unit “7” twice",
}


def cases(*keys):
    chosen = [case for case in CASES if set(keys) & set(case["expect"])]
    return pytest.mark.parametrize("case", chosen, ids=lambda case: case["files"][0])


def paths(case):
    return [INPUTS / name for name in case["files"]]


def check(report, case):
    found = report.to_dict()
    expected = case["expect"].get("variables", {None: case["expect"]})
    results = {result["variable"]: result for result in found["results"]}
    assert found["layout"] == case["layout"]
    assert len(found["results"]) == len(expected)
    assert set(results) == set(expected)
    for name, numbers in expected.items():
        assert {key: results[name][key] for key in numbers} == pytest.approx(numbers, abs=1e-9)


@cases("estimate", "variables")
def test_numbers(case):
    report = analyze(paths(case))
    check(report, case)
    assert "ambiguous_layout" not in codes(report)


@cases("error")
def test_errors(case):
    with pytest.raises(KappaError, match=ERRORS[case["files"][0]]):
        analyze(paths(case))


@cases("undefined")
def test_undefined(case):
    found = analyze(paths(case)).to_dict()
    assert (found["layout"], found["results"][0]["estimate"]) == (case["layout"], None)


@cases("ambiguous")
def test_ambiguous(case):
    report = analyze(paths(case))
    assert "ambiguous_layout" in codes(report)
    assert report.results[0].estimate == pytest.approx(0.2380952381)
    assert analyze(paths(case), layout="wide").results[0].estimate == pytest.approx(-0.3846153846)


def each_cell(change):
    return lambda rows: csv_text([[change(cell) for cell in row] for row in rows])


WAYS = {
    "semicolons": lambda rows: csv_text(rows, ";"),
    "tabs": lambda rows: csv_text(rows, "\t"),
    "utf-16": lambda rows: csv_text(rows).encode("utf-16"),
    "utf-8 with a mark": lambda rows: csv_text(rows).encode("utf-8-sig"),
    "cp1252": lambda rows: csv_text(rows).encode("cp1252"),
    "crlf": lambda rows: csv_text(rows).replace("\n", "\r\n"),
    "cr": lambda rows: csv_text(rows).replace("\n", "\r"),
    "capitals": each_cell(str.upper),
    "stray spaces": each_cell(" {} ".format),
    "a title": lambda rows: csv_text([["Reliability check, second round"], [], *rows]),
    "empty rows": lambda rows: csv_text([*rows[:3], [], [""] * len(rows[0]), *rows[3:], [], []]),
}
RESAVED = [
    "matrix_columns_reordered.csv",
    "matrix_commas.txt",
    "frequency_list.csv",
    "no_header.csv",
    "extra_columns_quoted_text.csv",
    "numeric_1_to_5_with_id.csv",
    "long_crowd_duplicate_row.csv",
    "counts_per_unit.csv",
    "survey_form_raters_in_rows.csv",
]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", RESAVED)
def test_saving_another_way_changes_nothing(name, way):
    rows = list(csv.reader(io.StringIO((INPUTS / name).read_text(encoding="utf-8"))))
    check(analyze(WAYS[way](rows)), next(case for case in CASES if case["files"] == [name]))
