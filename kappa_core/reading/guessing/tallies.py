"""Plans in which cells are counts: of raters for each category, or of units for each row."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product
from math import prod

from ...plan import Column, Plan
from .. import hints
from . import side_by_side
from .facts import FEW_LABELS, HALF, MOST, Facts
from .profile import Profile
from .score import CLEAR_Z, Candidate, Signs, alike_pairs, key_strength

_STRAY_COLUMNS = 2  # an id or a total on either side of the counts


def candidates(table: Profile) -> Iterator[Candidate]:
    said = table.given("count")
    if table.said.allows("counts") and len(said) != 1:
        yield from _counts_per_unit(table, said)
    if table.said.allows("frequencies") and len(said) < 2:
        for counter in said or _possible_counters(table):
            yield from _frequencies(table, counter)


def _counts_per_unit(table: Profile, said: Sequence[Facts]) -> Iterator[Candidate]:
    forced = table.said.layout == "counts"
    choices = [said] if said else list(_stretches(table, forced=forced))
    if not choices:
        return
    sums, _, columns = max(
        ((_sums_sign(each), len(each), each) for each in choices), key=lambda found: found[:2]
    )
    if not (sums or said or forced):
        return
    names = [column.header or str(at + 1) for at, column in enumerate(columns)]
    if len(set(names)) < len(names):
        return
    uses = {c.index: Column(c.name, "count", category=n) for c, n in zip(columns, names, strict=True)}
    signs = Signs(sums=sums, misnamed=all(map(hints.names_a_rater, names)), complete=1)
    yield Candidate(Plan((table.source(table.described(uses)),)), signs, "counts")


def _stretches(table: Profile, *, forced: bool) -> Iterator[Sequence[Facts]]:
    """Neighbouring columns of whole numbers, without a few at either end."""

    def could_count(column: Facts) -> bool:
        counts = column.numeric if forced else column.whole and min(column.numbers) >= 0
        names_rows = column.serial and column.filled > 2 and column.index == 0
        constant = column.distinct == 1 and 0 not in column.values and column.filled == len(table.rows)
        return not (column.said or names_rows or constant) and (counts or bool(column.header) > column.filled)

    for possible, found in groupby(table.columns, could_count):
        run = list(found)
        for start, end in product(range(_STRAY_COLUMNS + 1), repeat=2) if possible else ():
            if len(columns := run[start : max(0, len(run) - end)]) > 1:
                yield columns


def _sums_sign(columns: Sequence[Facts]) -> float:
    """Raters' scores rise and fall together. Counts cancel out, as their total hardly moves."""
    values = [[cell if isinstance(cell, float) else 0.0 for cell in c.cells] for c in columns]
    sums = list(map(sum, zip(*values, strict=True)))
    separate = sum(map(_variance, values))
    if max(map(max, values)) < 2 or not separate:
        return 0.0
    enough = min(1.0, (len(sums) - 1) / CLEAR_Z)
    if len(set(sums)) == 1:
        # Ranks add up too, but leave no category empty.
        return enough * (1 if any(0 in column for column in values) else HALF)
    # The same cells with each column turned by some rows show what chance would give.
    turned = [column[at % len(sums) :] + column[: at % len(sums)] for at, column in enumerate(values)]
    pairs = len(sums) * (len(sums) - 1) / 2
    by_chance = alike_pairs(map(sum, zip(*turned, strict=True))) / pairs
    steady = (alike_pairs(sums) / pairs - by_chance) / (1 - by_chance) if by_chance < 1 else 0.0
    cancels = 1 - _variance(sums) / separate / MOST
    if any(column.filled < len(sums) for column in columns):
        # Gaps among scores cancel out too, but leave the largest score far below the total.
        cancels *= max(map(max, values)) >= MOST * max(sums) and not any(0 in c.values for c in columns)
    return max(0.0, steady, cancels) * min(1.0, len(sums) / FEW_LABELS)


def _variance(values: Sequence[float]) -> float:
    mean = sum(values) / len(values)
    return sum((value - mean) ** 2 for value in values) / len(values)


def _possible_counters(table: Profile) -> list[Facts]:
    """The columns that are named as counts, or else the last and the first."""
    filled = [column for column in table.columns if column.filled]
    numeric = [column for column in filled if column.numeric and not column.said]
    named = [column for column in numeric if hints.names_a_count(column.header)]
    edges = [c for c in numeric[::-1] if c in (filled[0], filled[-1]) and c.whole and not c.serial]
    return named or edges


def _frequencies(table: Profile, counter: Facts) -> Iterator[Candidate]:
    """A frequency list names each combination once, and has no ids."""
    given = bool(counter.said) or table.said.layout == "frequencies"
    named = hints.names_a_count(counter.header)
    others = [c for c in table.columns if c.filled and c is not counter and not c.serial]
    if not given and (len(others) < 2 or any(c.unique and c.filled > FEW_LABELS for c in others)):
        return
    rows = [column.cells for column in others]
    once_each = len(set(zip(*rows, strict=True))) == len(table.rows)
    if not (once_each or named or given):
        return
    for found in side_by_side.candidates(table, without=counter):
        (source,) = found.plan.sources
        raters = [table.columns[at] for at in source.places("rating")]
        dense = len(table.rows) >= HALF * prod(column.distinct for column in raters)
        key = max(key_strength(rows), dense) * once_each
        if not (given or key or (named and not any(column.measured for column in raters))):
            continue
        columns = list(source.columns)
        columns[counter.index] = Column(counter.name, "count")
        plan = Plan((source._replace(columns=tuple(columns)),))
        like_a_rater = hints.names_a_rater(counter.header) and not named
        signs = found.signs._replace(key=key, named_units=named, misnamed=like_a_rater)
        yield Candidate(plan, signs, (found.outcome, counter.index))
