"""Headers that form a grid of variable × rater, such as tone_A, tone_B, topic_A, topic_B."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import eq

from .. import hints
from ..cells import fold
from .columns import Column
from .grouping import label_groups

Grid = dict[str, dict[str, Column]]  # by variable, then by rater


def find_grid(columns: Sequence[Column]) -> Grid | None:
    """The grid that takes in the most columns, turned so that its variables come first."""
    grids = [
        grid
        for cut in (1, -1, 2, -2, 3, -3)
        for turned in (False, True)
        if (grid := _grid(columns, cut, turned=turned))
    ]
    return max(grids, key=_plausibility, default=None)


def _grid(columns: Sequence[Column], cut: int, *, turned: bool) -> Grid | None:
    spelling: dict[str, str] = {}
    grid: defaultdict[str, dict[str, Column]] = defaultdict(dict)
    for column in columns:
        words = hints.split(column.header)
        if len(words) <= abs(cut):
            continue
        at = _position(column.header, words, cut % len(words))
        parts = [part.strip(" _.-:/()[]") for part in (column.header[:at], column.header[at:])]
        variable, rater = (spelling.setdefault(fold(part), part) for part in parts)
        if turned:
            variable, rater = rater, variable
        if "consensus" not in hints.kinds(rater) and "summary" not in hints.kinds(rater):
            grid[variable].setdefault(rater, column)

    uses = Counter(rater for raters in grid.values() for rater in raters)
    kept = {
        variable: raters
        for variable, raters in grid.items()
        if sum(uses[rater] > 1 for rater in raters) > 1
    }
    # In "Coder 1, Coder 2, Expert 1, Expert 2" every column is a rater.
    if len(kept) < 2 or all(map(hints.names_a_rater, kept)):
        return None
    return kept


def _position(header: str, words: list[str], index: int) -> int:
    at = 0
    for word in words[:index]:
        at = header.index(word, at) + len(word)
    return at


def _plausibility(grid: Grid) -> tuple[float, ...]:
    groups = [list(raters.values()) for raters in grid.values()]
    raters = {rater for each in grid.values() for rater in each}
    shared = sum(len(label_groups(group, by_header=False)) == 1 for group in groups) / len(groups)
    agreement = [
        sum(map(eq, first.cells, second.cells)) / len(first.cells)
        for group in groups
        for first, second in pairwise(group)
    ]
    # Raters are more often numbered than variables are, but this counts for less than agreement.
    numbering = all(map(_is_numbered, raters)) - all(map(_is_numbered, grid))
    return (
        sum(map(len, groups)),
        all(map(hints.names_a_rater, raters)),
        shared > 0.7,
        sum(agreement) / len(agreement) + 0.15 * numbering,
    )


def _is_numbered(name: str) -> bool:
    """Like A or R1, but not like the question Q1."""
    stem = hints.stem(name)
    return stem is not None and not any("unit" in hints.kinds(word) for word in stem)
