"""Blocks of numbers that may be a matrix."""

import pytest

from kappa_core import KappaError

from ..support import csv_text, offers_another_layout, read, units


def refusal(text, **options):
    with pytest.raises(KappaError) as refused:
        read(text, **options)
    return str(refused.value)


@pytest.mark.parametrize(
    ("text", "percentages"),
    [
        ("40.1 10.1\n10.0 40.0", True),  # 100.2: four cells, each rounded up
        ("40.1 10.1\n10.1 40.0", False),
        ("20.5 2 2 1\n2 20 2 1\n2 2 20 1\n1 1 1 22", True),  # 100.5
        ("20.7 2 2 1\n2 20 2 1\n2 2 20 1\n1 1 1 22", False),
        ("50.5 9.5 60\n20 20 40\n70.5 29.5 100", True),
    ],
)
def test_fractions_are_percentages_if_they_round_to_100(text, percentages):
    assert ("are percentages" if percentages else "not a whole number") in refusal(text)


@pytest.mark.parametrize(("largest", "offered"), [(9, True), (12, False)])
def test_a_square_of_small_numbers_could_be_ratings(largest, offered):
    assert offers_another_layout(read(f"{largest} 1 0\n2 7 1\n0 1 8")) == offered


@pytest.mark.parametrize(("rows", "matched"), [((1, 2, 3, 6, 7), True), ((1, 2, 6, 7, 8), False)])
def test_numbered_sides_must_share_most_of_their_numbers(rows, matched):
    counts = [[20 + at if at == to else (at + to) % 3 for to in range(5)] for at in range(5)]
    lines = [[label, *row] for label, row in zip(rows, counts, strict=True)]
    text = csv_text([["first", 1, 2, 3, 4, 5], *lines])
    assert ("Are they one category?" in refusal(text)) == matched


def test_one_word_among_four_counts_is_a_slip_and_two_are_no_matrix():
    assert "“1O”, which is not a count" in refusal(",yes,no\nyes,40,1O\nno,5,45")
    assert "not a count" not in refusal(",yes,no\nyes,40,few\nno,some,45")


def test_a_total_has_a_short_name():
    def text(last):
        return csv_text([["", "none", last], ["none", 9, 2], [last, 1, 8]])

    assert "not the sums" in refusal(text("Grand total"))
    assert units(read(text("partial or total")))[("partial or total",) * 2] == 8


def test_a_matrix_below_many_titles():
    text = "Agreement in the pilot,,\n" * 8 + ",yes,no\nyes,40,10\nno,5,45"
    assert units(read(text)) == {("yes", "yes"): 40, ("no", "yes"): 15, ("no", "no"): 45}


@pytest.mark.parametrize(("first", "ids"), [(31, False), (61, True)])
def test_a_first_column_far_above_the_others_holds_ids(first, ids):
    rows = [[1, 1, 2], [5, 5, 5], [3, 3, 3], [2, 1, 1], [4, 5, 4]]
    text = csv_text([first + 3 * at, *row] for at, row in enumerate(rows))
    if ids:
        assert sum(units(read(text)).values()) == 5
    else:
        assert "not square" in refusal(text)


def test_a_few_rows_are_a_faulty_matrix_and_more_are_ratings():
    assert "not square" in refusal("4 1\n2 2\n3 3")
    assert sum(units(read("1 1\n2 2\n3 3\n1 1\n2 2\n3 3")).values()) == 6


def test_many_remarks_below_a_matrix_leave_its_labels_paired():
    text = ",no,yes\nyes,10,40\nno,45,5\n" + "Coded in early May,,\n" * 6
    assert units(read(text)) == {("yes", "yes"): 40, ("no", "yes"): 15, ("no", "no"): 45}
