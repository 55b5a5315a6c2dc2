"""Every value that established packages give for the data sets in tests/data/reference.json."""

import json
from functools import cache
from pathlib import Path

import pytest

from .helpers import of_counts, of_matrix, of_rows

_FILE = Path(__file__).parents[1] / "data" / "reference.json"
CASES = {case["name"]: case for case in json.loads(_FILE.read_text(encoding="utf-8"))["cases"]}
_LIMITS = {"wald": "wald", "ci": "interval"}


@cache
def result_for(name, **options):
    case = CASES[name]
    if case["shape"] == "ratings":
        return of_rows(case["data"], order=case["categories"], **options)
    read = of_matrix if case["shape"] == "matrix" else of_counts
    return read(case["data"], case["categories"], **options)


def computed(name, measure, weights, field):
    if measure.startswith("icc"):
        result = result_for(name, measure="icc2")
    elif measure == "krippendorff":
        result = result_for(name, measure=measure, level=weights)
    else:
        result = result_for(name, weights=weights)
    entry = (result["coefficients"] | result["diagnostics"])[measure]
    if field.startswith("category:"):
        return entry["by_category"][field.removeprefix("category:")]
    kind, _, side = field.partition("_")
    if kind in _LIMITS:
        return entry[_LIMITS[kind]] and entry[_LIMITS[kind]][side]
    return entry[field]


@pytest.mark.parametrize("name", CASES)
def test_matches_the_established_packages(name):
    found, wanted = {}, {}
    for each in CASES[name]["expected"]:
        key = each["measure"], each["weights"], each["field"]
        found[key] = computed(name, *key)
        wanted[key] = pytest.approx(each["value"], abs=each["tolerance"])
    assert {key: (found[key], wanted[key]) for key in wanted if found[key] != wanted[key]} == {}
