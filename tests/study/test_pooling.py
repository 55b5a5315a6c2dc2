"""Pooled kappa. Expected values are 1 − ΣDo/ΣDe and its jackknife error, worked in NumPy."""

import pytest

from kappa_core import analyze
from tests.studies import CONTENT, code_columns, coded_segments, side_by_side, with_gaps


def pooled(variables, **options):
    return analyze(side_by_side(variables), **options).to_dict()["pooled"]


def test_two_codes_by_hand():
    # Do is 1/4 and 0, and De is 1/2 and 3/8.
    codes = {"cost": [[1, 1], [1, 0], [0, 0], [0, 0]], "time": [[0, 0], [0, 0], [1, 1], [0, 0]]}
    assert pooled(codes)["estimate"] == pytest.approx(1 - (1 / 4) / (7 / 8))


@pytest.mark.parametrize(
    "text", [coded_segments(), side_by_side(code_columns())], ids=["cell", "columns"]
)
def test_25_codes_on_200_segments(text):
    found = analyze(text).to_dict()
    pool, first = found["pooled"], found["results"][0]
    assert (pool["estimate"], pool["units"]) == (pytest.approx(0.751314079), 200)
    # scikit-learn's kappas of single codes
    assert (pool["weakest"], pool["range"]) == ("aimp", pytest.approx([0.634285714, 0.879227053]))
    assert (first["estimate"], first["frequency"]) == pytest.approx((0.785739793, 0.3))
    assert "pooled kappa was 0.751" in found["paragraph"]
    assert "Pooled kappa = 0.751" in str(analyze(text)).split("Agreement on each variable")[0]


@pytest.mark.parametrize(
    ("raters", "gaps", "estimate", "error"),
    [
        (2, 0, 0.747632553, 0.025243),
        (2, 0.15, 0.752745188, 0.027284),
        (3, 0, 0.762668939, 0.018905),
        (3, 0.15, 0.765097806, 0.020838),
    ],
)
def test_gaps_and_more_raters(raters, gaps, estimate, error):
    columns = code_columns(5, raters=raters).items()
    pool = pooled({name: with_gaps(at, rows, gaps) for at, (name, rows) in enumerate(columns)})
    assert pool["estimate"] == pytest.approx(estimate)
    assert pool["se"] == pytest.approx(error, rel=0.02)
    width = pool["interval"]["high"] - pool["interval"]["low"]
    assert width == pytest.approx(2 * 1.96 * error, rel=0.05)


def test_copies_of_one_code_are_no_surer_than_it_is():
    rows = [[1, 1]] * 40 + [[1, 0]] * 10 + [[0, 1]] * 5 + [[0, 0]] * 45
    pool = pooled(dict.fromkeys(["cost", "time", "staff"], rows), interval="wald")
    assert (pool["interval"]["low"], pool["se"]) == pytest.approx((0.560733, 0.071056), abs=2e-6)


def test_a_code_that_no_one_or_everyone_applied_adds_nothing():
    constant = {"never": [[0, 0]] * 200, "always": [[1, 1]] * 200}
    with_them, without = pooled(code_columns(5) | constant), pooled(code_columns(5))
    assert len(with_them["codes"]) == 7
    assert with_them["estimate"] == pytest.approx(0.747632553)
    assert with_them["interval"] == pytest.approx(without["interval"])


def test_no_code_that_varies_is_undefined():
    pool = analyze("id,Coder 1,Coder 2\n1,a;b,b;a\n2,a;b,a;b\n3,b;a,a;b").to_dict()["pooled"]
    assert (pool["estimate"], pool["interval"], pool["range"]) == (None, None, None)
    assert "0 ÷ 0" in pool["cause"]


@pytest.mark.parametrize("words", [("no", "yes"), ("FALSE", "TRUE")])
def test_codes_can_be_words(words):
    columns = code_columns(5).items()
    spelt = {name: [[words[cell] for cell in row] for row in rows] for name, rows in columns}
    assert pooled(spelt)["estimate"] == pytest.approx(0.747632553)


def test_variables_on_different_scales_get_no_pool():
    assert pooled(CONTENT) is None


def test_each_set_has_its_own_pool():
    def cells(names):
        columns = code_columns(5)
        return [
            [";".join(["any", *(n for n in names if columns[n][unit][r])]) for r in (0, 1)]
            for unit in range(200)
        ]

    sets = {"theme": cells(code_columns(5)), "actor": cells(["aima"])}
    found = analyze(side_by_side(sets), layout="multi_label").to_dict()
    pools = {pool["set"]: pool["estimate"] for pool in found["pools"]}
    assert pools == pytest.approx({"theme": 0.747632553, "actor": 0.785739793})
    assert found["pooled"] is None
