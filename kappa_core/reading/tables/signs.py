"""Signs in a sample's numbers that tell one layout from another, whatever its language."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import comb, prod

from .columns import Column

# Chance avoids this many repeats about once in fifty tables.
TELLING_REPEATS = 4


def avoided_repeats(columns: Sequence[Column]) -> float:
    """How many fewer pairs of rows are alike in these columns than chance would give.

    Raters agree, so their rows are often alike. The columns of a key never are.
    """
    pairs = comb(len(columns[0].cells), 2) or 1
    by_chance = pairs * prod(_alike_pairs(column.cells) / pairs for column in columns)
    found = _alike_pairs(zip(*(column.cells for column in columns), strict=True))
    # A few repeats are slips, but each weighs against a key more than an avoided one for it.
    return by_chance - 3 * found


def _alike_pairs(values: Iterable[Hashable]) -> int:
    return sum(count * (count - 1) for count in Counter(values).values()) // 2


def agreement_within(groups: Column, ratings: Column) -> float:
    """Of the pairs of rows that are alike in `groups`, the share with the same rating."""
    agreeing = _alike_pairs(zip(groups.cells, ratings.cells, strict=True))
    return agreeing / (_alike_pairs(groups.cells) or 1)


def follows_units(units: Iterable[Hashable], cells: Iterable[str | float]) -> bool:
    """Whether numbers lie close together within each unit, as scores do and timings do not."""
    by_unit: defaultdict[Hashable, list[float]] = defaultdict(list)
    for unit, cell in zip(units, cells, strict=True):
        if isinstance(cell, float):
            by_unit[unit].append(cell)
    groups = [numbers for numbers in by_unit.values() if len(numbers) > 1]
    if not groups:
        return False
    within = sum(variance(numbers) for numbers in groups) / len(groups)
    return within < 0.5 * variance([number for numbers in groups for number in numbers])


def spread_of_totals(rows: Sequence[Sequence[float]]) -> float:
    """The variance of the rows' totals, over what it would be if the columns were unrelated.

    Raters' scores rise and fall together, which gives more than 1. Counts cancel out.
    """
    separate = sum(map(variance, zip(*rows, strict=False)))
    return variance([sum(row) for row in rows]) / separate if separate else 1.0


def variance(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / max(1, len(values) - 1)
