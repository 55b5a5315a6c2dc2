"""Whether numbers are categories or measurements, where the user has not said."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import limits
from ..ratings import Ratings
from ..statistics.distances import Linear, Nominal
from ..statistics.pool import Pool

FEW_VALUES = 12  # a scale from 0 to 10, and a code for a gap
_TOP_OF_A_SCALE = 10
_FEWEST_MEASURED = 6
_LAST_NUMBERED_CODE = 50
# Coders mostly give the very same code, and those who measure seldom give the very same value.
_MOSTLY, _SELDOM = 0.5, 0.25
# Misses are near if they span less than this share of the ranks that misses by chance would.
_NEAR = 0.5
_FEWEST_MISSES = 5
_LAST_SUBCODE = 30
_IN_BLOCKS = 0.8  # the share of a codebook's numbers that must lie in its blocks
_BLOCK_FILL = 0.6  # how far a block may reach towards the next


class Guess(NamedTuple):
    level: str
    sure: bool = True


_CATEGORIES, _MEASUREMENTS = Guess("nominal"), Guess("interval")


def guess_level(ratings: Ratings) -> Guess:
    categories = ratings.categories
    if categories.values is None or categories.ordered or categories.tabulated:
        return _CATEGORIES
    values = [categories.values[category] for category in ratings.paired_totals]
    if len(categories.labels) > limits.CATEGORIES:
        return _MEASUREMENTS
    if len(values) < 3:
        return _CATEGORIES
    if categories.unit:
        return _MEASUREMENTS
    if _in_blocks([categories.labels[category] for category in ratings.paired_totals], values):
        agreement, _ = _misses(ratings)
        return Guess("nominal" if agreement >= _SELDOM else "interval", sure=False)
    if all(value.is_integer() for value in values):
        return _of_whole_numbers(ratings, values)
    return _of_decimals(ratings, values)


def hardly_repeat(ratings: Ratings) -> bool:
    """Whether most units have a label of their own."""
    return 2 * len(ratings.paired_totals) >= ratings.paired_units


def _of_decimals(ratings: Ratings, values: Sequence[float]) -> Guess:
    if hardly_repeat(ratings):
        return _MEASUREMENTS
    agreement, near = _misses(ratings)
    enough_misses = (1 - agreement) * ratings.paired_units >= _FEWEST_MISSES
    like_codes = agreement >= _MOSTLY and enough_misses and not near
    return Guess("nominal", sure=False) if like_codes and not _in_steps(values) else _MEASUREMENTS


def _of_whole_numbers(ratings: Ratings, values: Sequence[float]) -> Guess:
    # The largest is passed over, since it may be a code such as 99.
    beyond_a_scale = sorted(map(abs, values))[-2] > _TOP_OF_A_SCALE
    unique = hardly_repeat(ratings) and len(values) >= _FEWEST_MEASURED and beyond_a_scale
    if len(values) <= FEW_VALUES and not unique:
        return _CATEGORIES
    agreement, near = _misses(ratings)
    if near and agreement < _MOSTLY:
        return _MEASUREMENTS
    if values[0] >= 0 and values[-2] <= _LAST_NUMBERED_CODE and values[0] <= _TOP_OF_A_SCALE:
        return _CATEGORIES  # a numbered list, where neighbours may well be confused
    if agreement < _SELDOM or (unique and near):
        return _MEASUREMENTS
    return Guess("interval", sure=False) if near and agreement < 1 else _CATEGORIES


def _misses(ratings: Ratings) -> tuple[float, bool]:
    """The share of pairs of ratings that are the same, and whether the others are near misses."""
    exact = Pool(ratings, Nominal())
    # By rank, so that one stray value cannot make every other miss look small.
    ranked = Pool(ratings, Linear(range(len(ratings.categories.labels))))
    by_chance = ranked.distance.within(exact.shares) / exact.distance.within(exact.shares)
    return 1 - exact.disagreement, ranked.disagreement <= _NEAR * by_chance * exact.disagreement


def _in_steps(values: Sequence[float]) -> bool:
    """Whether the values are marks in halves or quarters."""
    return all((4 * value).is_integer() for value in values)


def _in_blocks(labels: Sequence[str], values: Sequence[float]) -> bool:
    """Whether the numbers run 1.1, 1.2, 2.1 or 101, 102, 201, as a codebook's do."""
    return any(_are_subcodes(parts, room) for parts, room in _splits(labels, values))


def _splits(
    labels: Sequence[str], values: Sequence[float]
) -> Iterator[tuple[list[tuple[int, int]], int]]:
    """Ways to cut each number into a code and a subcode, each with the room for subcodes."""
    if all(value.is_integer() for value in values):
        for room in (10, 100, 1000):
            yield [divmod(int(value), room) for value in values], room
        return
    found = [re.fullmatch(r"(\d+)(?:[.,](\d{1,2}))?", label) for label in labels]
    if all(found):
        parts = [(int(each[1]), int(each[2] or 0)) for each in found if each]
        yield parts, 10 if max(subcode for _, subcode in parts) < 10 else 100


def _are_subcodes(parts: Sequence[tuple[int, int]], room: int) -> bool:
    subcodes: defaultdict[int, list[int]] = defaultdict(list)
    for code, subcode in parts:
        subcodes[code].append(subcode)
    # A block counts up from its start, though some of its subcodes may have gone unused.
    blocks = [
        block
        for code, block in subcodes.items()
        if code > 0 and max(block) <= min(2 * len(block), _LAST_SUBCODE)
    ]
    inside = [subcode for block in blocks for subcode in block]
    if not 1 < len(blocks) < len(inside) or len(inside) < _IN_BLOCKS * len(parts):
        return False
    # Measurements run on from one block into the next, through the round numbers.
    apart = sum(map(max, blocks[:-1])) <= _BLOCK_FILL * room * (len(blocks) - 1)
    return 0 not in inside or (apart and 2 * inside.count(0) <= len(inside))
