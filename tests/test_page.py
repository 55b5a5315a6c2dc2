import json

import pytest

from kappa_core import sources
from kappa_core.page import Session
from kappa_core.reporting.nodes import markup
from tests.samples import MATRIX, TWENTY_UNITS


def ask(session, **request):
    answer = json.loads(session.answer(json.dumps({"lang": "en", **request})))
    regions = answer.get("regions", {})
    return answer | {name: "".join(map(markup, trees)) for name, trees in regions.items()}


def test_new_options_do_not_read_the_data_again(monkeypatch):
    readings = []
    recognise = sources.recognise
    monkeypatch.setattr(sources, "recognise", lambda *a: readings.append(a) or recognise(*a))
    session = Session()
    changes = [
        {},
        {"measure": "gwet"},
        {"confidence": "0.9"},
        {"weights": "linear", "order": "a,b,c"},
    ]
    results = {ask(session, text=TWENTY_UNITS, options=options)["result"] for options in changes}
    results.add(ask(session, text=TWENTY_UNITS, lang="it")["result"])
    assert (len(results), len(readings)) == (5, 1)


def test_a_closed_section_is_not_worked_out():
    assert "<math" not in ask(Session(), text=MATRIX)["sections"]
    assert "<math" in ask(Session(), text=MATRIX, open=["working"])["sections"]


@pytest.mark.parametrize(
    "options", [{"weights": "linear"}, {"order": "a, b"}, {"order": "a,a,b,c"}]
)
def test_a_faulty_option_leaves_the_controls_that_mend_it(options):
    answer = ask(Session(), text=TWENTY_UNITS, options=options, open=["options"])
    assert "order" in answer["error"]["message"]
    assert 'data-option="order"' in answer["panels"]


def test_a_slip_in_the_planner_leaves_the_result():
    answer = ask(Session(), text=MATRIX, options={"plan_width": "abc"}, open=["plan"])
    assert "0.700" in answer["result"]
    assert "abc" in answer["planner"]


def test_the_grid_writes_the_text():
    answer = ask(Session(), grid=[["a, b", "3", ""], ["", "1", "4"]], resize=3)
    assert answer["text"] == ', "a, b", 2, 3\n"a, b", 3, 0, 0\n2, 1, 4, 0\n3, 0, 0, 0'
    assert "0.750" in answer["result"]  # po = 7/8, pe = 1/2


@pytest.mark.parametrize("shares", ["30 70", "30,70", "0.3,0.7", "0,3 0,7", "30%, 70%", "3;7"])
def test_the_planners_shares_can_be_typed_in_many_ways(shares):
    options = {"plan_kappa": "0,7", "plan_shares": shares}
    planner = ask(Session(), text="", options=options, open=["plan"])["planner"]
    assert "shares of 30% and 70%" in planner
    assert f'value="{shares}"' in planner


def test_each_variable_can_have_its_own_order():
    rows = [
        f"{n},{s},{s},{u},{u}" for n, (s, u) in enumerate(zip("abc" * 4, "xyzz" * 3, strict=True))
    ]
    orders = {"size": "c, a, b", "urge": ["y", "x", "z"]}
    options = {"weights": "linear", "order_of": orders, "variable": "urge"}
    text = "id,size_A,size_B,urge_A,urge_B\n" + "\n".join(rows)
    answer = ask(Session(), text=text, options=options, open=["paragraph"])
    assert answer["variables"].count("linear weights") == 2
    assert "was “y”, “x” and “z”" in answer["sections"]


def test_short_answers_are_listed_with_their_units():
    answers = ["Too dear", "Rude staff", "No parking", "Slow", "Cold food", "Long queue"]
    rows = [f"{n},{text},{'ab'[n % 2]},{'ab'[n // 3]}" for n, text in enumerate(answers)]
    text = "ID,Answer,R1,R2\n" + "\n".join(rows)
    assert "Rude staff" in ask(Session(), text=text, open=["disagreement"])["sections"]
