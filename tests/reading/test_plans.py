"""A plan is applied as it stands, and what the user says is exact."""

import json

import pytest

from kappa_core import KappaError, limits
from kappa_core.notices import Question
from kappa_core.plan import Plan

from .generated import WRITERS, Study, is_true
from .support import answers, csv_text, read, said, units

THREE = "id,A,B,C\n1,x,x,x\n2,y,y,x\n3,x,x,y\n4,y,y,y\n5,x,y,y\n6,y,y,y"


@pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)
def test_a_plan_survives_json(write):
    study = Study(1)
    files = write(study)
    plan = read(*files).plan
    saved = json.loads(json.dumps(plan.to_json()))
    assert Plan.from_json(saved) == plan
    assert is_true(read(*files, reading=saved), study)


def test_a_plan_is_applied_however_unlikely():
    columns = [{"name": name, "role": "ignored"} for name in ("id", "A", "B", "C")]
    columns[0] |= {"role": "rating", "rater": "first"}
    columns[3] |= {"role": "rating", "rater": "second"}
    plan = {"sources": [{"sheet": "any", "header_row": 1, "columns": columns}]}
    (variable,) = read(THREE, reading=plan).variables
    assert variable.raters == ["first", "second"]
    assert ((0, "3"), (1, "y")) in variable.patterns


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"sources": []},
        {"version": 2, "sources": [{"sheet": "a"}]},
        {"sources": [{"sheet": "a", "header_row": -1}]},
        {"sources": [{"sheet": "a", "columns": [{"name": "A", "role": "judge"}]}]},
        {"sources": [{"sheet": "a", "colour": "red"}]},
        "wide",
    ],
)
def test_what_is_no_plan_is_refused(plan):
    with pytest.raises(KappaError, match="reading"):
        read(THREE, reading=plan)


def test_a_plan_for_other_columns_is_refused():
    plan = read(THREE).plan.to_json()
    with pytest.raises(KappaError, match=r"made for other columns.*“age”"):
        read(THREE.replace("id,A", "id,age"), reading=plan)


@pytest.mark.parametrize(
    "options", [{"raters": ["a", "C"]}, {"roles": {"A": "rater", "4": "rater"}}]
)
def test_named_raters_are_exactly_the_raters(options):
    assert units(read(THREE, **options)) == {("x", "x"): 1, ("x", "y"): 3, ("y", "y"): 2}


def test_raters_are_picked_from_a_column_of_raters():
    _, *rows = (line.split(",") for line in THREE.splitlines())
    long = [[unit, *pair] for unit, *row in rows for pair in zip("ABC", row, strict=True)]
    text = csv_text([["item", "rater", "label"], *long])
    assert units(read(text, raters=["A", "B"])) == {("x", "x"): 2, ("x", "y"): 1, ("y", "y"): 3}
    with pytest.raises(KappaError, match=r"no rater “D”\. The raters are “A”, “B” and “C”"):
        read(text, raters=["A", "D"])


def test_named_variables_are_exactly_the_variables():
    files = WRITERS[1](Study(1))
    assert [variable.name for variable in read(*files, variables=["AIHE"]).variables] == ["aihe"]
    with pytest.raises(KappaError, match="no variable “tone”"):
        read(*files, variables=["tone"])


def test_a_blank_beside_codes_is_asked_about():
    text = "id,Rater A,Rater B\n1,a; b,a\n2,b,b; a\n3,a,\n4,b,b\n5,a; b,a; b"
    absent, gap = answers(text)
    assert units(absent) == {("1", "1"): 2, ("0", "1"): 2, ("0", "0"): 1}
    assert units(gap) == {("1", "1"): 2, ("0", "1"): 1, ("0", "0"): 1, ("1",): 1}


def rater_file(ids):
    return csv_text([["id", "label"], *([unit, "xy"[at % 2]] for at, unit in enumerate(ids))])


def test_a_missing_unit_is_named_with_the_file_that_lacks_it():
    ids = [f"P{number:03}" for number in range(10, 20)]
    reading = read(rater_file(ids), rater_file(ids[:-1]))
    assert "1 unit is missing from “file2”: “P019”." in said(reading)
    assert "“file2”: “P019”." in said(read(rater_file(ids), rater_file(ids[:-1]), loose_ids=True))


def test_ids_that_nearly_match_are_pointed_out_and_can_be_matched():
    ids = [f"P{number:03}" for number in range(10, 20)]
    files = rater_file(ids), rater_file([unit.replace("P017", "P17") for unit in ids])
    assert "“P017” ≈ “P17”" in said(read(*files))
    assert units(read(*files, loose_ids=True)) == {("x", "x"): 5, ("y", "y"): 5}


def test_files_are_not_joined_on_ids_that_their_texts_contradict():
    texts = [f"The text of unit {number} is here." for number in range(12)]
    rows = [[text, "xyz"[at % 3]] for at, text in enumerate(texts)]
    files = [
        csv_text([["id", "text", "label"], *([at, *row] for at, row in enumerate(order, 1))])
        for order in (rows, rows[1:] + rows[:1])
    ]
    assert units(read(*files)) == {(label, label): 4 for label in "xyz"}


def test_the_limit_on_variables_holds_side_by_side(monkeypatch):
    monkeypatch.setattr(limits, "VARIABLES", 2)
    header = [f"{name}_{rater}" for name in ("tone", "topic", "risk") for rater in "AB"]
    with pytest.raises(KappaError, match="more than 2 variables") as refused:
        read(
            csv_text(
                [header, *(["xy"[at >> v & 1] for v in (0, 0, 1, 1, 2, 2)] for at in range(24))]
            )
        )
    assert not isinstance(refused.value, Question)
