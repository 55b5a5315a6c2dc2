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
