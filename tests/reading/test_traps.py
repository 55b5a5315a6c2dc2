"""Files that invite a misreading give the expected values, at once or after a question."""

import json
from pathlib import Path

import pytest

from kappa_core import KappaError, analyze

TRAPS = Path(__file__).parent.parent / "data" / "traps"
CASES = json.loads((TRAPS / "cases.json").read_text(encoding="utf-8"))
MUST_ASK = {
    "codebook_numbers.csv",
    "dotted_codes.csv",
    "first_rater_has_no_suffix.csv",
    "log_with_a_changed_rating.csv",
    "matrix_among_workings.csv",
    "numbered_header_and_question_marks.tsv",
    "qualtrics_shared_address.csv",
    "r_ftable.txt",
    "ranks_first_rater_dropped.csv",
    "two_rows_per_unit_no_rater_column.csv",
}


def has(result, want):
    coefficient = result["coefficients"].get(want["measure"])
    if not coefficient or want.get("units") not in (None, result["units"], coefficient["units"]):
        return False
    return coefficient["estimate"] == pytest.approx(
        want["estimate"], abs=want.get("tolerance", 1e-6)
    )


def questions_needed(case, options, most=2):
    """How many answers it takes to reach the expected values, or None if none do."""
    try:
        results = analyze([TRAPS / name for name in case["files"]], **options).to_dict()["results"]
    except KappaError as error:
        cause = case.get("refuse") or case.get("may_refuse")
        if cause and cause.lower() in str(error).lower():
            return 0
        answers = error.actions if most else ()
        further = (questions_needed(case, options | each.changes, most - 1) for each in answers)
        return min((needed + 1 for needed in further if needed is not None), default=None)
    complete = all(any(has(result, want) for result in results) for want in case.get("results", ()))
    nothing_else = len(results) <= (case.get("variables") or len(results))
    return 0 if complete and nothing_else and "refuse" not in case else None


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["files"][0])
def test_trap(case):
    needed = questions_needed(case, case.get("options", {}))
    if case.get("open"):
        assert needed is not None
    else:
        assert needed in ((1, 2) if case["files"][0] in MUST_ASK else (0,))
