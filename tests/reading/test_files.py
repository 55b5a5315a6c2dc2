"""Encodings, annotation tools' exports, files that cannot be read, and the limits."""

import csv
import io
import json

import pytest

from kappa_core import KappaError, analyze, limits

from .support import csv_text, read, units, units_of

PAIRS = [["Pos", "Pos"], ["Neg", "Neg"], ["Pos", "Neg"], ["Neg", "Neg"]] * 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("labels", ["да нет", "是 否", "نعم لا", "👍 👎", "é è", "✓ ✗"])
def test_short_files_in_any_script(labels, encoding):
    yes, no = labels.split()
    rows = [[yes, yes], [no, no], [yes, no]]
    assert units(read(csv_text([["R1", "R2"], *rows]).encode(encoding))) == units_of(rows)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "There is no data"),
        (b"\xef\xbb\xbf \n", "There is no data"),
        (b",,\n,,\n", "There is no data"),
        (bytes(range(256)) * 4, "binary data"),
        (b"%PDF-1.7", "a PDF document.*Save or export"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
        (b"$FL2@(#)", "an SPSS data file"),
        (b'[{"a": 1},\n{"a": ', "breaks off.*line 2"),
        (b'A,B\nx,x\n"y,y\nx,x\n', "Row 3 has a quotation mark"),
        (b"A,B\nx,x\ny,y,y\nx,y\n", "Row 3 does not line up"),
    ],
)
def test_unreadable(content, message):
    with pytest.raises(KappaError, match=message):
        read(content)


def label_studio_records():
    return [
        {
            "text": f"The text of unit {unit}.",
            "id": unit + 1,
            "sentiment": label,
            "annotator": rater + 1,
            "annotation_id": 2 * unit + rater,
            "created_at": "2024-05-06T09:17:29Z",
            "lead_time": 3.5 + unit * 7 % 11 + rater,
        }
        for unit, pair in enumerate(PAIRS)
        for rater, label in enumerate(pair)
    ]


def as_csv(records):
    text = io.StringIO()
    writer = csv.DictWriter(text, sorted(records[0]))
    writer.writeheader()
    for record in records:
        writer.writerow({k: json.dumps(v) if isinstance(v, dict) else v for k, v in record.items()})
    return text.getvalue()


def in_a_code_fence(records):
    return f"```json\n{json.dumps(records)}\n```"


@pytest.mark.parametrize("write", [json.dumps, as_csv, in_a_code_fence])
def test_label_studio_flat_exports(write):
    assert units(read(write(label_studio_records()))) == units_of(PAIRS)


@pytest.mark.parametrize("write", [json.dumps, as_csv])
def test_label_studio_with_several_choices(write):
    records = label_studio_records()
    records[0]["sentiment"] = {"choices": ["Pos", "Neg"]}
    reading = read(write(records))
    assert [variable.name for variable in reading.variables] == ["Neg", "Pos"]
    assert units(reading) == {("0", "0"): 3, ("0", "1"): 5, ("1", "1"): 8}


def test_label_studio_with_a_file_per_rater():
    records = label_studio_records()
    reading = read(json.dumps(records[::2]), json.dumps(records[1::2]))
    assert (len(reading.variables), units(reading)) == (1, units_of(PAIRS))


def doccano(labels):
    records = ({"id": at, "text": f"Unit {at}", "label": [x]} for at, x in enumerate(labels))
    return "\n".join(map(json.dumps, records))


def test_doccano():
    assert units(read(*map(doccano, zip(*PAIRS, strict=True)))) == units_of(PAIRS)
    with pytest.raises(KappaError, match="marks spans"):
        read(doccano([[0, 4, "Pos"], [2, 4, "Neg"]]))


def test_a_long_unclosed_string_is_refused():
    with pytest.raises(KappaError, match="breaks off"):
        read('{"a":"' + '\\"' * 100_000)


def test_json_depth_limit():
    assert read('[{"a":"x","b":"x","c":' + "[" * 98 + "]" * 98 + "}]").layout == "wide"
    with pytest.raises(KappaError, match="more than 100 levels"):
        read('[{"a":"x","b":"x","c":' + "[" * 99 + "]" * 99 + "}]")


def test_size_limit(monkeypatch):
    monkeypatch.setattr(limits, "INPUT_BYTES", 10)
    assert read("40,10\n5,45").layout == "matrix"
    with pytest.raises(KappaError, match="larger than the limit"):
        read("40,10\n15,45")


def diagonal(size):
    return csv_text([[50 if i == j else 1 for j in range(size)] for i in range(size)])


@pytest.mark.parametrize("size", [7, 8])
def test_matrix_limit(monkeypatch, size):
    monkeypatch.setattr(limits, "CATEGORIES", 6)
    assert read(diagonal(6)).layout == "matrix"
    with pytest.raises(KappaError, match=f"has {size} categories, and the limit is 6"):
        read(diagonal(size))


def test_label_limit():
    with pytest.raises(KappaError, match="2,001 different labels"):
        analyze(csv_text([["R1", "R2"], *([f"w{n}x"] * 2 for n in range(2001))]))


def test_rater_limit_in_a_crowd():
    rows = ([n // 3, f"w{n}", "ab"[n % 7 > 2]] for n in range(100_001))
    with pytest.raises(KappaError, match="100,001 raters"):
        analyze(csv_text([["item", "rater", "label"], *rows]))


def test_rater_limit_in_columns(monkeypatch):
    monkeypatch.setattr(limits, "RATERS", 2)
    assert read("id,A,B\n1,x,x\n2,y,y\n3,x,y").layout == "wide"
    with pytest.raises(KappaError, match="3 raters"):
        read("id,A,B,C\n1,x,x,x\n2,y,y,y\n3,x,y,y")


def test_variable_limit(monkeypatch):
    monkeypatch.setattr(limits, "VARIABLES", 1)
    with pytest.raises(KappaError, match="more than 1 variables"):
        read("id,tone,risk\n1,a,x\n2,b,y\n3,a,y", "id,tone,risk\n1,a,x\n2,b,y\n3,b,x")


def test_count_limit():
    with pytest.raises(KappaError, match="more than a count can be"):
        read(f"40,10\n5,{10**15 + 1}")
