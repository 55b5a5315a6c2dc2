"""A rater scored against a reference, which stands in the table's rows."""

from math import fsum
from typing import NamedTuple

from .two_raters import Crosstab


class CategoryScore(NamedTuple):
    """Precision is None where the rater never chose it, and recall where the reference did not."""

    precision: float | None
    recall: float | None
    f1: float
    units: int  # that the reference puts in the category


class Scores(NamedTuple):
    accuracy: float
    macro_f1: float  # over the categories that either of the two used
    categories: dict[int, CategoryScore]


def scores(table: Crosstab) -> Scores:
    categories = {}
    for category, true in table.rows.items():
        hits, chosen = table.cell(category, category), table.columns[category]
        categories[category] = CategoryScore(
            hits / chosen if chosen else None,
            hits / true if true else None,
            2 * hits / (true + chosen),
            true,
        )
    accuracy = sum(table.cell(category, category) for category in categories) / table.units
    return Scores(accuracy, fsum(c.f1 for c in categories.values()) / len(categories), categories)
