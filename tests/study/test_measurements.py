"""Expected values come from NumPy, SciPy 1.17.1, pingouin 0.7.0 and krippendorff 0.9.0."""

import pytest

from kappa_core import analyze, krippendorff_alpha
from tests.studies import measured, table, twelve_patients

from .support import estimates, figures, limits, near, notices, result


def as_table(rows):
    header = " ".join(["id", *(f"rater{at + 1}" for at in range(len(rows[0])))])
    return table(header, [[f"u{at}", *row] for at, row in enumerate(rows)])


TWO = as_table(measured(5, units=30))


# The jackknife's limits come from calling krippendorff.alpha without each patient in turn.
# SciPy's kurtosis of those values leaves 4.08 and 3.34 degrees of freedom.
@pytest.mark.parametrize(
    ("level", "expected"),
    [("interval", (0.999397, 0.997794, 0.999836)), ("ratio", (0.999403, 0.995272, 0.999925))],
)
def test_twelve_patients_with_two_gaps_get_a_narrow_interval(level, expected):
    found = krippendorff_alpha(twelve_patients(), level)
    assert (found.estimate, *found.interval[:2]) == near(expected)
    assert "jackknife" in found.paragraph


def test_where_the_jackknife_is_infinite_the_score_interval_stands_in():
    rows = [[value, value, None] for value in (1.5, 2.5, 4.5, 7.5)] + [[3.5, 3.6, 3.5]]
    found = krippendorff_alpha(rows, "interval")
    assert found.interval.method == "score"
    assert found.interval.low < found.estimate < found.interval.high


def test_the_error_the_bias_and_the_limits_of_agreement():
    found = result(TWO)["measurement"]
    assert estimates(found) == near(
        {"sem": 3.617089, "sdc": 10.025875, "bias": -2.5}
        | {"lower_limit": -11.396477, "upper_limit": 6.396477}
    )
    assert figures(found["bias"]) == near((-2.5, -4.194929, -0.805071))
    assert limits(found["sem"]) == near((2.890459, 4.834867))
    # The differences' tails are a little long, which leaves 26.5 of the 29 degrees of freedom.
    assert limits(found["upper_limit"]) == near((3.867691, 10.065789))


def test_the_error_uses_units_with_gaps():
    # Squares of 2, 8 and 2, on 1, 2 and 1 degrees of freedom.
    text = as_table([[10.5, 12.5, ""], [20.5, 22.5, 24.5], ["", 31.5, 33.5], [40.5, "", ""]])
    found = result(text, level="interval", raters=["rater1", "rater2", "rater3"])
    assert found["measurement"]["sem"]["estimate"] == near(3**0.5)


def test_one_wild_error_widens_the_interval_beyond_the_textbooks():
    rows = measured(5, units=30)
    rows[0][0] += 60
    sem = result(as_table(rows))["measurement"]["sem"]
    assert limits(sem)[1] / sem["estimate"] > 1.5 * 4.834867 / 3.617089


def test_units_are_listed_by_the_size_of_their_difference():
    text = as_table([[10.5, 11], [20.5, 25], [31.5, 30], [44.5, 44.5], [50.5, 53]])
    listed = result(text)["diagnostics"]["disagreements"]["units"]
    assert [unit["id"] for unit in listed] == ["u1", "u4", "u2", "u0"]
    report = " ".join(str(analyze(text)).split())
    assert "differ by 1.50 or less in half of the 5 units, and by 4.50 at most" in report
    assert "raters disagree on" not in report


def test_a_rater_is_named_only_when_clearly_apart():
    rows = measured(6, units=40, raters=3)
    assert "rater_stands_apart" not in notices(as_table(rows))
    shifted = as_table([[a, b + 12, c] for a, b, c in rows])
    assert notices(shifted)["rater_stands_apart"]["message"].startswith("“rater2” stands apart")


def test_the_working_for_an_icc_has_shrout_and_fleisss_mean_squares():
    rows = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    report = str(analyze(as_table(rows), level="interval", layout="wide"))
    assert (
        "(11.242 − 1.0194) ÷ (11.242 + (4 − 1) × 1.0194 + 4 × (32.486 − 1.0194) ÷ 6) = 0.290"
        in report
    )


def test_the_picture_has_a_point_for_each_unit_and_three_lines():
    picture = analyze(TWO).export("differences-svg")
    assert picture.count("<circle") == len({tuple(row) for row in measured(5, units=30)})
    assert all(label in picture for label in ("Bias: -2.50", "-11.40", "6.40"))
