"""Short ways to look into a report."""

import pytest

from kappa_core import analyze


def near(expected):
    return pytest.approx(expected, abs=2e-6)


def results(source, **options):
    return analyze(source, **options).to_dict()["results"]


def result(source, **options):
    (only,) = results(source, **options)
    return only


def notices(source, **options):
    return {notice["code"]: notice for notice in analyze(source, **options).to_dict()["notices"]}


def offer(source, code, **options):
    """The options that a notice's first button sends."""
    return notices(source, **options)[code]["actions"][0]["options"]


def limits(estimate):
    return estimate["interval"]["low"], estimate["interval"]["high"]


def figures(estimate):
    return estimate["estimate"], *limits(estimate)


def estimates(entries):
    return {name: entry["estimate"] for name, entry in entries.items()}


def rows_of(text):
    return [line.split(",") for line in text.splitlines()[1:]]
