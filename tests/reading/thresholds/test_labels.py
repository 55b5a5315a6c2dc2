"""From cells to labels, and the warnings about them."""

import pytest

from kappa_core import analyze
from kappa_core.notices import Question

from ..support import codes, csv_text, read
from ..test_labels import values


def table(labels):
    rows = ([f"u{at}", label, label] for at, label in enumerate(labels))
    return csv_text([["id", "Rater A", "Rater B"], *rows])


@pytest.mark.parametrize(
    ("labels", "numbers"),
    [
        (["2.125", "8"], [2.125, 8]),
        (["2.125", "12"], [12, 2125]),
        (["-98.125", "100"], [-98.125, 100]),
    ],
)
def test_a_point_marks_thousands_only_beside_a_far_larger_number(labels, numbers):
    assert values(*labels) == numbers


@pytest.mark.parametrize(("with_unit", "numbers"), [(7, None), (8, list(range(10)))])
def test_a_letter_is_a_unit_if_nearly_all_numbers_have_it(with_unit, numbers):
    assert values(*(f"{at}{'g' * (at < with_unit)}" for at in range(10))) == numbers


def test_codes_too_long_to_be_exact_numbers_stay_apart():
    assert len(values("123456789012345", "123456789012345.0")) == 1
    assert len(values("12345678901234567", "12345678901234568")) == 2


@pytest.mark.parametrize(
    ("scale", "code", "suspect"),
    [
        ([0, 2, 4, 6], 9, False),
        ([1, 3, 5, 6], 9, True),
        ([0, 1], -1, False),
        ([1, 2], -1, True),
    ],
)
def test_a_number_far_from_the_scale_may_be_a_gap_code(scale, code, suspect):
    assert ("possible_gap_code" in codes(analyze(table([*scale * 4, code])))) == suspect


@pytest.mark.parametrize(
    ("common", "times", "rare", "suspect"),
    [
        ("happy", 3, "hapy", True),
        ("happy", 2, "hapy", False),
        ("bad", 9, "sad", False),
    ],
)
def test_a_slip_is_rare_and_in_a_long_word(common, times, rare, suspect):
    labels = [*[common] * times, rare, *["other"] * 5]
    assert ("possible_typo" in codes(analyze(table(labels)))) == suspect


def test_one_cell_with_a_comma_between_known_labels_is_asked_about():
    labels = ["joy", "fear", "anger"] * 4
    with pytest.raises(Question, match="one label, or several codes"):
        read(table([*labels, "joy, fear"]))
    lists = ["joy, fear", "joy, anger", "fear, anger"]
    assert read(table([*labels, *lists])).plan.cells[0].separators == ","
