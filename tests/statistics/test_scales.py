"""Each scale's label on both sides of every band edge."""

import pytest

from kappa_core.messages import language
from kappa_core.reporting.scales import SCALES

from .helpers import of_matrix

BANDS = {
    "landis_koch": [
        (-1, -0.01, "poor"),
        (0, 0.20, "slight"),
        (0.21, 0.40, "fair"),
        (0.41, 0.60, "moderate"),
        (0.61, 0.80, "substantial"),
        (0.81, 1, "almost perfect"),
    ],
    "fleiss": [(-1, 0.399, "poor"), (0.40, 0.75, "fair to good"), (0.751, 1, "excellent")],
    "cicchetti": [
        (-1, 0.39, "poor"),
        (0.40, 0.59, "fair"),
        (0.60, 0.74, "good"),
        (0.75, 1, "excellent"),
    ],
    "krippendorff": [
        (-1, 0.666, "unreliable"),
        (0.667, 0.799, "tentative"),
        (0.800, 1, "reliable"),
    ],
    "koo_li": [
        (-1, 0.499, "poor"),
        (0.50, 0.749, "moderate"),
        (0.75, 0.90, "good"),
        (0.901, 1, "excellent"),
    ],
}


def label(scale, value):
    return language("en")(SCALES[scale].band(value).label)


@pytest.mark.parametrize("scale", SCALES)
def test_each_band_holds_both_of_its_edges(scale):
    found = [(label(scale, low), label(scale, high)) for low, high, _ in BANDS[scale]]
    assert found == [(name, name) for _, _, name in BANDS[scale]]


@pytest.mark.parametrize(
    ("scale", "value", "name"),
    [
        ("landis_koch", (0.8 - 0.5) / 0.5, "moderate"),
        ("landis_koch", 0.604, "moderate"),
        ("landis_koch", 0.605, "substantial"),
        ("landis_koch", 0.6046, "substantial"),  # it is displayed as 0.605
        ("landis_koch", 0.205, "fair"),  # floating point stores it a hair too low
        ("landis_koch", 0.004, "slight"),
        ("landis_koch", -0.004, "slight"),
        ("krippendorff", 2 / 3, "tentative"),
        ("krippendorff", 0.7994, "tentative"),
        ("krippendorff", 0.7995, "reliable"),
    ],
)
def test_the_label_follows_the_displayed_value(scale, value, name):
    assert label(scale, value) == name


def test_the_report_uses_the_chosen_scale():
    matrix = [[40, 10], [10, 40]]  # kappa is 0.6
    assert of_matrix(matrix)["label"] == "moderate"
    assert of_matrix(matrix, scale="cicchetti")["label"] == "good"
