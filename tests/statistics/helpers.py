"""Short ways to put numbers through the public API."""

import kappa_core


def first_result(source, **options):
    return kappa_core.analyze(source, **options).to_dict()["results"][0]


def of_matrix(matrix, labels=None, **options):
    """The JSON result for a table whose categories are in the given order."""
    labels = labels or [f"c{k}" for k in range(len(matrix))]
    rows = [["", *labels], *([label, *row] for label, row in zip(labels, matrix, strict=True))]
    return first_result(rows, **{"layout": "matrix", "order": labels, "no_totals": True} | options)


def of_rows(rows, **options):
    """The JSON result for one row per unit. The raters are called R1, R2 and so on."""
    raters = [f"R{j + 1}" for j in range(len(rows[0]))]
    table = [["unit", *raters], *([f"u{i}", *row] for i, row in enumerate(rows))]
    roles = {"unit": "unit"} | dict.fromkeys(raters, "rating")
    return first_result(table, layout="wide", header_row=1, roles=roles, blanks="gap", **options)


def of_counts(counts, labels, **options):
    table = [["unit", *labels], *([f"u{i}", *row] for i, row in enumerate(counts))]
    roles = {"unit": "unit"} | dict.fromkeys(labels, "count")
    return first_result(table, layout="counts", header_row=1, roles=roles, order=labels, **options)


def units(text):
    """A word is a unit, each of its characters is one rater's label, and a dot is a gap."""
    return [[None if mark == "." else mark for mark in word] for word in text.split()]
