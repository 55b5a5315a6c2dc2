"""Data on which floating point could lose the answer."""

import pytest

from .helpers import of_matrix, of_rows

# Deviations from the grand mean 4 give MSR = 8, MSC = 6 and MSE = 2, so MSW = 10/3.
SCORES = [[1, 3], [2, 6], [6, 6]]
ICCS = {
    "icc1": 7 / 17,
    "icc2": 9 / 19,
    "icc3": 3 / 5,
    "icc1k": 7 / 12,
    "icc2k": 9 / 14,
    "icc3k": 3 / 4,
}


def iccs(rows):
    found = of_rows(rows, measure="icc2")["coefficients"]
    return {form: found[form]["estimate"] for form in ICCS}


@pytest.mark.parametrize("weights", ["none", "linear", "quadratic"])
@pytest.mark.parametrize("common", [10**9, 10**14])
def test_a_vast_category_leaves_the_rare_one_its_digits(common, weights):
    a, b, c, d = common, 3, 1, 5
    cohen = 2 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d))
    scott = (4 * a * d - (b + c) ** 2) / ((2 * a + b + c) * (2 * d + b + c))
    found = of_matrix([[a, b], [c, d]], weights=weights)["coefficients"]
    assert found["cohen"]["estimate"] == pytest.approx(cohen, abs=1e-12)
    assert found["fleiss"]["estimate"] == pytest.approx(scott, abs=1e-12)
    assert found["fleiss"]["by_category"] == pytest.approx({"c0": scott, "c1": scott}, abs=1e-12)


@pytest.mark.parametrize(("shift", "scale"), [(0, 1), (10**12, 1), (0, 1e-20), (-7, 1e20)])
def test_the_iccs_do_not_depend_on_the_unit_of_measurement(shift, scale):
    assert iccs([[f"{(x + shift) * scale:.15g}" for x in row] for row in SCORES]) == pytest.approx(
        ICCS
    )


def test_a_far_value_in_a_unit_that_is_left_out_changes_nothing():
    rows = [*SCORES, ["-1e18", None]]
    assert iccs(rows) == pytest.approx(ICCS)
    # Do = (4 + 16 + 0)/3, and De is twice the variance of the six scores, 2 · 26/5.
    alpha = of_rows(rows, measure="krippendorff", level="interval")
    assert alpha["estimate"] == pytest.approx(1 - (20 / 3) / (52 / 5))


def test_differences_too_faint_to_square_are_undefined_with_their_own_cause():
    result = of_rows([*SCORES, ["1e99", None]], measure="krippendorff", level="interval")
    assert result["estimate"] is None
    assert "stray value" in result["cause"]


def test_a_constant_offset_in_decimals_leaves_no_error_to_test_against():
    rows = [[100.1, 100.3], [100.2, 100.4], [100.7, 100.9]]
    entry = of_rows(rows, measure="icc3")["coefficients"]["icc3"]
    assert (entry["estimate"], entry["statistic"], entry["interval"]) == (1, None, None)


def test_an_icc_needs_two_complete_units_that_differ():
    assert set(iccs([[1.5, 2.5], [3.5, None]]).values()) == {None}
    assert set(iccs([[2.5, 2.5], [2.5, 2.5]]).values()) == {None}
