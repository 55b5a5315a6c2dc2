"""Diagnostics on data small enough to work by hand."""

import pytest

from kappa_core.statistics.rater_pairs import RaterPair, outlier

from .helpers import of_counts, of_matrix, of_rows, units


def test_each_category_against_the_rest_for_two_raters():
    found = of_matrix([[4, 1, 0], [2, 2, 0], [0, 0, 1]], list("abc"))["diagnostics"]["categories"]
    # a: po 0.7, pe 0.5·0.6 + 0.5·0.4. b: po 0.7, pe 0.4·0.3 + 0.6·0.7.
    assert found == {
        "a": pytest.approx({"kappa": 0.2 / 0.5, "specific_agreement": 8 / 11}),
        "b": pytest.approx({"kappa": 0.16 / 0.46, "specific_agreement": 4 / 7}),
        "c": pytest.approx({"kappa": 1, "specific_agreement": 1}),
    }


def test_each_category_against_the_rest_for_three_raters():
    found = of_rows(units("aaa aab bbc ccc"), order=list("abcd"))["diagnostics"]["categories"]
    # Of 24 ordered pairs, 2 leave a, 4 leave b and 2 leave c. The shares are 5, 3 and 4 of 12.
    assert found == {
        "a": pytest.approx({"kappa": 1 - (2 / 24) / (35 / 144), "specific_agreement": 8 / 10}),
        "b": pytest.approx({"kappa": 1 - (4 / 24) / (27 / 144), "specific_agreement": 2 / 6}),
        "c": pytest.approx({"kappa": 1 - (2 / 24) / (32 / 144), "specific_agreement": 6 / 8}),
        "d": {"kappa": None, "specific_agreement": None},
    }


def test_confused_pairs_count_both_directions_and_lead_with_the_commonest():
    found = of_matrix([[9, 1, 0], [0, 9, 2], [0, 5, 9]], list("abc"))["diagnostics"]
    assert found["confused_pairs"] == [
        {"categories": ["b", "c"], "pairs": 7, "share": 7 / 8},
        {"categories": ["a", "b"], "pairs": 1, "share": 1 / 8},
    ]


def test_each_pair_of_raters_uses_the_units_that_it_shares():
    result = of_rows(units("aaa aab bbb bbb ab."))
    # R1 and R2: po 4/5, pe 12/25. Either of them and R3: po 3/4, pe 1/2.
    pairs = result["diagnostics"]["rater_pairs"]
    assert [{key: pair[key] for key in ("raters", "kappa", "units")} for pair in pairs] == [
        {"raters": ["R1", "R2"], "kappa": pytest.approx(8 / 13), "units": 5},
        {"raters": ["R1", "R3"], "kappa": pytest.approx(1 / 2), "units": 4},
        {"raters": ["R2", "R3"], "kappa": pytest.approx(1 / 2), "units": 4},
    ]
    assert result["coefficients"]["light"]["estimate"] == pytest.approx((8 / 13 + 1) / 3)


def test_lights_kappa_skips_a_pair_whose_kappa_is_undefined():
    result = of_rows(units("aa. aa. a.a a.b b.b b.b"))
    assert [pair["kappa"] for pair in result["diagnostics"]["rater_pairs"]] == [None, 0.5]
    assert result["coefficients"]["light"]["estimate"] == 0.5


@pytest.mark.parametrize(("copies", "named"), [(3, "R2"), (2, None)])
def test_a_rater_at_chance_is_named_once_pairs_share_ten_units(copies, named):
    assert of_rows(units("aaa aba bab bbb " * copies))["diagnostics"]["rater_apart"] == named


@pytest.mark.parametrize(
    ("shared", "gap", "named"),
    [(49, 0.21, True), (49, 0.19, False), (1000, 0.16, True), (1000, 0.14, False)],
)
def test_the_gap_must_reach_both_the_noise_and_a_fixed_size(shared, gap, named):
    # The noise is 1.4/√49 = 0.2 on 49 units, and less than the fixed 0.15 on 1,000.
    low = RaterPair(0.8 - gap, shared)
    found = outlier({(0, 1): RaterPair(0.8, shared), (0, 2): low, (1, 2): low})
    assert found == (pytest.approx((2, 0.8 - gap, 0.8)) if named else None)


def test_scores_within_one_point_and_each_raters_mean():
    found = of_rows(units("123 444 15. 2.."))["diagnostics"]
    assert found["within_one_point"]["estimate"] == pytest.approx((2 / 3 + 1 + 0) / 3)
    assert found["rater_means"] == pytest.approx({"R1": 8 / 4, "R2": 11 / 3, "R3": 7 / 2})


def test_decimals_exactly_one_point_apart_are_within_one_point():
    # 2.2 − 1.2 is a hair above 1 in floating point.
    found = of_rows([[1.2, 2.2], [1.2, 2.3], [4.5, 4.5], [3.5, 0.5]])["diagnostics"]
    assert found["within_one_point"]["estimate"] == 1 / 2


def test_within_one_point_from_counts_per_unit():
    result = of_counts([[2, 1, 1], [0, 2, 2]], ["1", "2", "3"], weights="linear")
    assert result["diagnostics"]["within_one_point"]["estimate"] == pytest.approx((4 / 6 + 1) / 2)


def test_weights_follow_the_values_unless_an_order_is_given():
    rows = units("11 12 24 44")
    # By value: Do = 3/4 and De = 24/16. By position: Do = 2/4 and De = 16/16.
    assert of_rows(rows, weights="linear")["estimate"] == pytest.approx(1 - (3 / 4) / (24 / 16))
    assert of_rows(rows, weights="linear", order=[1, 2, 4])["estimate"] == pytest.approx(1 / 2)
