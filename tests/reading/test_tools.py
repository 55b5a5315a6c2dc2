"""Annotation tools' exports, and the spans that are never scored."""

import json

import pytest

from kappa_core import KappaError

from .support import csv_text
from .test_files import sheets


def column(sheet, name):
    header, *rows = sheet.rows()
    return [row[header.index(name)] for row in rows]


def having(sheet, role):
    return [name for name in sheet.roles if sheet.roles[name] == role]


def said(sheet):
    return " ".join(str(notice.message) for notice in sheet.notices)


def lines(records):
    return "\n".join(map(json.dumps, records))


# Label Studio. A project is a list of annotations: task, annotator, and each control's value.

SPAN = {"start": 0, "end": 4, "text": "Unit", "labels": ["place"]}


def data(task):
    return {"photo": f"/data/upload/3/0a1b2c3d-leaf{task}.jpg", "batch": "first"}


def full(project):
    tasks = {}
    for task, rater, values, *flags in project:
        results = [{"from_name": name, "value": value} for name, value in values.items()]
        annotation = {"completed_by": rater, "result": results} | dict.fromkeys(flags, True)
        tasks.setdefault(task, []).append(annotation)
    return json.dumps([{"id": n, "data": data(n), "annotations": a} for n, a in tasks.items()])


def flat(project):
    def short(value):
        if "choices" not in value:
            return [value]
        return value if len(value["choices"]) > 1 else value["choices"][0]

    return [
        data(task)
        | {"id": task, "annotator": rater, "annotation_id": at, "lead_time": at / 2}
        | {name: short(value) for name, value in values.items()}
        for at, (task, rater, values) in enumerate(project, 1)
    ]


def json_min(project):
    return json.dumps(flat(project))


def as_csv(project, delimiter=","):
    records = flat(project)
    header = sorted({name for record in records for name in record})
    rows = ([record.get(name, "") for name in header] for record in records)
    cells = ([c if isinstance(c, str) else json.dumps(c) for c in row] for row in rows)
    return csv_text([header, *cells], delimiter)


def as_tsv(project):
    return as_csv(project, "\t")


every_form = pytest.mark.parametrize("form", [full, json_min, as_csv, as_tsv])


@every_form
@pytest.mark.parametrize(
    ("kind", "values", "cells"),
    [
        ("choices", (["a"], ["b"]), ["a", "b"]),
        ("choices", (["b; c", "a"], ["a"]), ["a\nb; c", "a"]),
        ("rating", (5, 1), ["5", "1"]),
        ("number", (0, 2.5), ["0", "2.5"]),
        ("taxonomy", ([["plant", "fern"]], [["rock"]]), ["plant > fern", "rock"]),
        ("selected", ("left", "right"), ["left", "right"]),
    ],
)
def test_label_studio_gives_the_same_in_every_form(form, kind, values, cells):
    first, second = ({"q": {kind: value}} for value in values)
    (sheet,) = sheets(form([(1, 7, first), (1, 8, second), (2, 7, {})]))
    assert column(sheet, "q") == [*cells, ""]
    assert sheet.roles.get("q", "rating") == "rating"
    assert sheet.separators == ({"q": "\n"} if "\n" in cells[0] else {})
    assert [[column(sheet, n) for n in having(sheet, r)] for r in ("unit", "rater", "text")] == [
        [["1", "1", "2"]],
        [["7", "8", "7"]],
        [["leaf1.jpg", "leaf1.jpg", "leaf2.jpg"]],
    ]


@every_form
def test_label_studio_spans(form):
    with pytest.raises(KappaError, match="spans"):
        sheets(form([(1, 7, {"ner": SPAN}), (1, 8, {"ner": SPAN})]))
    project = [(1, rater, {"ner": SPAN, "q": {"choices": [f"c{rater}"]}}) for rater in (7, 8)]
    (sheet,) = sheets(form(project))
    assert (column(sheet, "q"), said(sheet)) == (
        ["c7", "c8"],
        "Marked spans or regions left out: 2.",
    )


@every_form
def test_a_rater_who_never_ticks_two_still_gives_a_list_of_codes(form):
    found = sheets(*(form([(1, 7, {"q": {"choices": ticks}})]) for ticks in (["a", "b"], ["a"])))
    assert [(sheet.roles["q"], sheet.separators) for sheet in found] == [
        ("rating", {"q": "\n"})
    ] * 2


def test_label_studio_leaves_out_what_was_cancelled_or_is_ground_truth():
    answer = {"q": {"choices": ["a"]}}
    project = [(1, 7, answer), (1, 8, {}, "was_cancelled"), (1, 9, answer, "ground_truth")]
    (sheet,) = sheets(full(project))
    assert column(sheet, "completed by") == ["7"]
    assert "1 annotation was skipped or cancelled" in said(sheet)
    assert "Ground truth annotations left out: 1." in said(sheet)
    (imported,) = sheets(full([(1, rater, answer, "ground_truth") for rater in (7, 8)]))
    assert column(imported, "completed by") == ["7", "8"]


def test_a_raters_only_annotation_is_theirs_though_starred_as_ground_truth():
    answer = {"q": {"choices": ["a"]}}
    starred, adjudicated = (1, 7, answer, "ground_truth"), (2, 7, answer, "ground_truth")
    (sheet,) = sheets(full([starred, (1, 8, answer), (2, 7, answer), (2, 8, answer), adjudicated]))
    assert column(sheet, "completed by") == ["7", "8", "7", "8"]


def test_a_label_studio_control_is_one_in_any_letter_case():
    (sheet,) = sheets(full([(1, 7, {"Tone": {"rating": 1}}), (1, 8, {"tone": {"rating": 2}})]))
    assert column(sheet, "Tone") == ["1", "2"]


def prodigy(*tasks):
    usual = {"text": "Unit", "_input_hash": 1, "answer": "accept", "_session_id": "set-A"}
    return lines(usual | task for task in tasks)


def test_prodigy_choices():
    config = {"config": {"choice_style": "multiple"}}
    tasks = [{"accept": ["a"]}, {"accept": []}, {"accept": ["a"], "answer": "ignore"}]
    (sheet,) = sheets(prodigy(*(task | config for task in tasks)))
    assert (column(sheet, "answer"), sheet.separators) == (["a", ""], {"answer": "\n"})
    assert (having(sheet, "rater"), having(sheet, "text")) == (["annotator"], ["text"])
    assert "1 annotation was skipped" in said(sheet)


def test_prodigy_asks_about_each_label_apart():
    (sheet,) = sheets(prodigy({"label": "X"}, {"label": "Y", "answer": "reject"}))
    assert (having(sheet, "variable"), column(sheet, "label")) == (["label"], ["X", "Y"])
    assert (column(sheet, "hash"), column(sheet, "answer")) == (["1", "1"], ["accept", "reject"])


@pytest.mark.parametrize(("second_task", "replaces"), [(5, True), (6, False)])
def test_a_prodigy_answer_replaces_only_one_to_the_same_task(second_task, replaces):
    (sheet,) = sheets(prodigy({"_task_hash": 5}, {"_task_hash": second_task}))
    assert sheet.is_log == replaces


def test_prodigy_sessions_named_by_their_time_are_not_raters():
    (sheet,) = sheets(prodigy(*({"_session_id": f"2026-03-0{n}_09-11-00"} for n in (1, 2))))
    assert having(sheet, "rater") == []


@pytest.mark.parametrize("view", ["ner_manual", "image_manual", "blocks"])
def test_prodigy_spans(view):
    task = {"_view_id": view, "spans": [SPAN]}
    with pytest.raises(KappaError, match="spans"):
        sheets(prodigy(task))
    (sheet,) = sheets(prodigy(task | {"accept": ["a"]}))
    assert (column(sheet, "answer"), said(sheet)) == (["a"], "Marked spans or regions left out: 1.")


def test_a_span_that_prodigy_suggests_is_a_unit():
    (sheet,) = sheets(
        prodigy(*({"_view_id": "ner", "spans": [SPAN], "_task_hash": n} for n in "56"))
    )
    assert column(sheet, "hash") == ["5", "6"]


def doccano(*labels):
    return lines(
        {"id": n, "text": f"U{n}", "label": x, "Comments": []} for n, x in enumerate(labels)
    )


@pytest.mark.parametrize(
    "content",
    [doccano(["a", "b"], [], ["C#"]), "id,text,label,Comments\n0,U0,a#b,\n1,U1,,\n2,U2,C#,"],
)
def test_doccano(content):
    (sheet,) = sheets(content)
    assert list(sheet.rows()) == [["id", "text", "label"], ["0", "U0", "a\nb"], ["2", "U2", "C#"]]
    assert sheet.roles == {"id": "unit", "text": "text", "label": "rating"}
    assert (sheet.separators, said(sheet)) == (
        {"label": "\n"},
        "Examples with no label left out: 1.",
    )


def test_a_doccano_member_who_labelled_nothing_is_left_out():
    (sheet,) = sheets(doccano([], []), doccano(["a"], ["b"]))
    assert (sheet.name, said(sheet)) == ("file2", "Files with no ratings left out: “file1”.")
    with pytest.raises(KappaError, match="holds no choices"):
        sheets(doccano([], []))


def test_notices_of_several_files_say_which_they_are_about():
    found = sheets(doccano(["a"], []), doccano([], ["a"]))
    assert list(map(said, found)) == [
        "In “file1”: Examples with no label left out: 1.",
        "In “file2”: Examples with no label left out: 1.",
    ]


def test_doccano_spans():
    with pytest.raises(KappaError, match="spans"):
        sheets(doccano([[0, 4, "a"]], []))


NOTES = 'Cited by 2 | RAYYAN-INCLUSION: {"A "=>"Maybe", "B"=>"Excluded"} | USER-NOTES: {"C"=>"no"}'
ARTICLES = csv_text([["key", "title", "notes"], ["rayyan-1", "Ferns", NOTES], ["rayyan-2", "", ""]])
LOG = """created_at,user_id,article_id,key,value
2026-01-02T09:00:00Z,7,1,included,-1
2026-01-01T09:00:00Z,7,1,included,0
2026-01-03T09:00:00Z,7,1,__EXR__too old,1
2026-01-04T09:00:00Z,8,1,included,1
2026-01-05T09:00:00Z,8,2,included,1
2026-01-06T09:00:00Z,8,2,included,deleted
"""


@pytest.mark.parametrize("header", ["key,title,notes", "Key,Title,NOTES"])
def test_rayyan_articles(header):
    (sheet,) = sheets(ARTICLES.replace("key,title,notes", header))
    assert list(sheet.roles.values()) == ["unit", "text", "rater", "rating"]
    assert list(sheet.rows())[1:] == [
        ["rayyan-1", "Ferns", "A", "Maybe"],
        ["rayyan-1", "Ferns", "B", "Excluded"],
    ]


def test_rayyan_log():
    (sheet,) = sheets(LOG)
    assert sheet.is_log
    expected = [["1", "7", "Maybe"], ["1", "7", "Excluded"], ["1", "8", "Included"]]
    assert list(sheet.rows())[1:] == expected


def test_rayyans_two_files_count_each_decision_once():
    assert [sheet.name for sheet in sheets(LOG, ARTICLES)] == ["file2"]
    assert [sheet.name for sheet in sheets(LOG, "key,title,notes\nrayyan-1,Ferns,")] == ["file1"]


def test_a_table_with_rayyans_keys_and_its_own_decisions_is_a_plain_table():
    (sheet,) = sheets("key,title,notes,A,B\nrayyan-1,Ferns,,in,out")
    assert (sheet.roles, column(sheet, "B")) == ({}, ["out"])


WORDING = ["Data de início", "ID da resposta", "Rate text 1", "Timing 1"]
IMPORT_IDS = [json.dumps({"ImportId": name}) for name in ("startDate", "_recordId", "QID1", "QID2")]


@pytest.mark.parametrize("extra", [[], [WORDING], [IMPORT_IDS], [WORDING, IMPORT_IDS]])
def test_qualtrics(extra):
    header = ["StartDate", "ResponseId", "Q_1", "Q2_Page Submit"]
    responses = [["2026-01-01", "R_a", "4", "1.5"], ["2026-01-02", "R_b", "5", "2.5"]]
    (sheet,) = sheets(csv_text([header, *extra, *responses]))
    assert list(sheet.rows()) == [header, *[[]] * len(extra), *responses]
    assert sheet.roles == {"StartDate": "ignored", "Q2_Page Submit": "ignored"}


@pytest.mark.parametrize(
    "roles",
    [
        {"HITId": "unit", "WorkerId": "rater", "Input.x": "ignored", "Answer.x": None},
        {
            "_unit_id": "unit",
            "_worker_id": "rater",
            "_ip": "ignored",
            "x_gold": "ignored",
            "x": None,
        },
        {"WorkerId": None, "Status": None, "_id": None, "x_gold": None},
    ],
)
def test_crowd_platforms(roles):
    (sheet,) = sheets(csv_text([roles, range(len(roles))]))
    assert {name: sheet.roles.get(name) for name in roles} == roles


def segments(first, second, header="coder,code,start,end"):
    rows = [f"{who},x,{edges}" for who, own in (("A", first), ("B", second)) for edges in own]
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    "contents",
    [
        [segments(["0,9", "20,29"], ["0,9", "22,29"])],
        [segments(["0,9"], ["20,29"], "Annotator,tag,start_offset,end_offset")],
        [segments(["00:01:05,00:01:30"], ["00:01:07,00:01:30"], "Avaliador,Código,Início,Fim")],
        ["code,start,end\nx,0,9\ny,20,29", "code,start,end\nx,0,9\ny,22,29"],
        ["Code;Beginning;End;Weight score\nx;3;3;0"],
        [lines({"id": n, "rater": "AB"[n % 2], "marks": [SPAN]} for n in range(12))],
    ],
)
def test_spans_that_coders_chose_are_refused(contents):
    with pytest.raises(KappaError, match="spans"):
        sheets(*contents)


@pytest.mark.parametrize(
    "contents",
    [
        [segments(["0,9", "9,20", "20,29", "29,40"], ["0,9", "40,50"])],
        [segments(["09:00:00,09:05:00"], ["09:01:00,09:04:00"])],
        [segments(["1770000000,1770000060"], ["1770000010,1770000050"])],
        [segments(["2026-01-01 00:10,2026-01-01 00:20"], ["2026-01-01 00:12,2026-01-01 00:30"])],
        ["code,start,end\nx,0,9\ny,20,29", "code,start,end\ny,0,9\ny,20,29"],
        ["start,end,coder,coder 2\n0,9,x,y\n5,20,y,y"],
        ["start,end,A,B\n0,9,x,y\n5,20,y,y", "code,meaning\nx,yes"],
    ],
)
def test_shared_segments_and_time_stamps_are_not_spans(contents):
    assert len(sheets(*contents)) == len(contents)


def test_spans_beside_choices_in_other_json_are_named():
    (sheet,) = sheets(lines({"id": n, "tone": "ab"[n % 2], "marks": [SPAN]} for n in range(7)))
    assert (next(sheet.rows()), said(sheet)) == (
        ["id", "tone"],
        "Marked spans or regions left out: 7.",
    )
