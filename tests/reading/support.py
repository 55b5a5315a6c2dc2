"""Writing tables for the readers, and looking at what they read."""

import csv
import io
from collections import Counter

import pytest

from kappa_core.notices import Question
from kappa_core.options import Options
from kappa_core.reading.formats.files import sheets_of
from kappa_core.reading.labels import Labelling
from kappa_core.reading.read import read as read_sheets
from kappa_core.reading.sheet import File


def csv_text(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def read(*contents, **options):
    """The reading of one file for each content."""
    files = [File(f"file{at + 1}", content) for at, content in enumerate(contents)]
    return read_sheets(sheets_of(files, lambda _: None), Options().changed(options))


def units(reading, variable=0):
    """How many units got each set of ratings, as sorted tuples of labels."""
    ratings = Labelling(reading.variables[variable], Options()).ratings
    labels = ratings.categories.labels
    return {
        tuple(sorted(labels[category] for category, times in tally for _ in range(times))): count
        for tally, count in ratings.tallies.items()
    }


def units_of(rows):
    """What `units` should give for one row of ratings per unit."""
    return Counter(tuple(sorted(filter(None, row))) for row in rows if any(row))


def codes(report):
    return {notice["code"] for notice in report.to_dict()["notices"]}


def said(reading):
    return " ".join(str(notice.message) for notice in reading.notices)


def offers_another_layout(reading):
    return any(notice.code == "ambiguous_layout" for notice in reading.notices)


def roles(reading):
    return [column.role for column in reading.plan.sources[0].columns]


def answers(*contents, **options):
    """The reading under each answer to the question that these contents raise."""
    with pytest.raises(Question) as asked:
        read(*contents, **options)
    return [read(*contents, **options | action.changes) for action in asked.value.actions]
