"""What must hold for any study, tried on small and awkward ones."""

import json
import re
from random import Random

import pytest

from kappa_core import analyze
from kappa_core.reporting.exports import FORMATS
from tests.studies import table

from .support import limits, result

RATERS = ["A", "B", "C", "bot", "llm", "gold"]


def awkward(seed):
    """A few units with gaps, blank places, and raters who may never differ."""
    rng = Random(seed)

    def pick(*choices):
        return choices[int(rng.random() * len(choices))]

    level, people = pick("nominal", "ordinal", "interval", "ratio"), pick(2, 3)
    spread, slips, gaps = pick(2, 3, 40), pick(0, 0.1, 0.6), pick(0, 0, 0.3)
    roles = {name: name for name in ("cluster", "group", "occasion") if rng.random() < 0.6}
    names = RATERS[:people] + RATERS[3:]
    rows = []
    for unit in range(pick(2, 4, 9, 25)):
        true, place = int(rng.random() * spread), [f"c{unit // 3}", pick("x", "y", "y", "")]
        for occasion in (1, 2)[: 1 + ("occasion" in roles)]:
            given = [true + (rng.random() < slips) for _ in names]
            seen = [x if unit < 1 or rng.random() > gaps else "NA" for x in given]
            rows.append([f"u{unit}", *place, occasion, *seen])
    roles = dict.fromkeys(("cluster", "group", "occasion"), "ignored") | roles | {"id": "unit"}
    options = {"roles": roles, "level": level, "raters": names[:people], "blanks": "gap"}
    options |= {"models": ["bot", "llm"], "reference": "gold", "layout": "wide", "header_row": 1}
    return " ".join(["id cluster group occasion", *names]), rows, options


def every_estimate(found):
    if isinstance(found, dict) and {"estimate", "interval"} <= found.keys():
        yield found
    inner = found.values() if isinstance(found, dict) else found if isinstance(found, list) else ()
    for each in inner:
        yield from every_estimate(each)


@pytest.mark.parametrize("seed", range(60))
def test_every_answer_is_finite_and_inside_its_interval(seed):
    header, rows, options = awkward(seed)
    report = analyze(table(header, rows), **options, interval=("score", "wald")[seed % 5 == 0])
    assert not re.search(r"\b(nan|inf|None)\b", report.export("html"))
    for each in every_estimate(json.loads(report.export("json"))):
        if each["interval"]:
            assert limits(each)[0] - 1e-9 <= each["estimate"] <= limits(each)[1] + 1e-9


@pytest.mark.parametrize("seed", range(60, 80))
def test_the_design_moves_no_estimate_and_clusters_narrow_no_interval(seed):
    header, rows, options = awkward(seed)
    designed = result(table(header, rows), **options)
    ignored = dict.fromkeys(("cluster", "group", "occasion"), "ignored") | {"id": "unit"}
    plain = result(table(header, rows), **options | {"roles": ignored, "models": None})
    for measure, entry in designed["coefficients"].items():
        alone = plain["coefficients"][measure]
        assert entry["estimate"] == alone["estimate"]
        if entry["interval"] and alone["interval"]:
            assert limits(entry)[0] <= limits(alone)[0] + 1e-9
            assert limits(entry)[1] >= limits(alone)[1] - 1e-9


@pytest.mark.parametrize("seed", range(80, 100))
def test_a_difference_turned_round_is_its_mirror(seed):
    header, rows, options = awkward(seed)
    there, back = (
        result(table(header, rows), **options, compare=pair)["reference"]["differences"][0]
        for pair in (["bot", "llm"], ["llm", "bot"])
    )
    assert (there["first"], there["estimate"]) == ("bot", back["estimate"] and -back["estimate"])
    if there["interval"]:
        assert limits(there) == pytest.approx([-limit for limit in limits(back)[::-1]])


def test_every_picture_can_be_saved_and_names_stay_text():
    rng, names = Random(1), ["A", "B", "C", "<b>&", "gold"]
    rows = [
        [
            unit,
            "<i>" if unit % 2 else "y",
            occasion,
            *(round(unit + 3 * rng.random(), 1) for _ in names),
        ]
        for unit in range(20)
        for occasion in (1, 2)
    ]
    text = table(" ".join(["id site round", *names]), rows)
    report = analyze(
        text, raters=names[:3], models=[names[3]], reference="gold", roles={"site": "group"}
    )
    for name in FORMATS.keys() - {"agreement-svg", "raters-svg"}:
        if name.endswith(("svg", "html")):
            assert not re.search("<[bi]>", report.export(name))
    assert "&lt;i&gt;" in report.export("groups-svg")
