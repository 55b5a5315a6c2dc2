"""Of the columns beside a unit and its rater, which hold ratings."""

from collections.abc import Sequence

from .codebooks import share_labels
from .facts import FEW_LABELS, HALF, MOST, NEARLY_ALL, Facts, Label
from .keys import Key, names_units
from .score import CLEAR_Z, alike_pairs, likeness
from .stack import Stack


def by_unit(key: Key, column: Facts) -> list[list[Label]]:
    cells = column.cells
    return [[cells[at] for at in rows] for rows in key.rows]


class _Option:
    """A column, as it behaves under one key."""

    def __init__(self, column: Facts, key: Key) -> None:
        self.column = column
        units = by_unit(key, column)
        self.likeness = likeness(units)
        ticked = column.distinct == 1
        given = [[x for x in unit if ticked or x != ""] for unit in units]
        self.compared = sum(len(unit) > 1 for unit in given)
        self.disputed = sum(len(set(unit)) > 1 for unit in given)
        own = {pair for pair in zip(key.rater.ids, column.cells, strict=True) if ticked or pair[1] != ""}
        repeaters = len(column.cells) - key.rater.distinct
        # As a worker's country does, or a flag that each file spells in its own way.
        self.follows_rater = repeaters > 2 and len(own) - key.rater.distinct < (1 - NEARLY_ALL) ** 2 * repeaters

    @property
    def is_named(self) -> bool:
        return "rating" in self.column.hints and not self.is_aside

    @property
    def is_aside(self) -> bool:
        """Whether it looks like something that is recorded beside a rating."""
        column = self.column
        if column.hints & {"note", "consensus"} or self.follows_rater:
            return True
        is_id = column.whole and column.unique and column.measured
        if is_id and (names_units(column) or column.serial or self.likeness.size > NEARLY_ALL**HALF and not column.hints - {"unit"} and column.index == 0):
            return True
        many = len(column.labels) > min(FEW_LABELS, MOST * column.labels.total()) and not (column.numeric and column.distinct <= FEW_LABELS)
        hinted = column.hints & {"context", "unit", "rater", "text"}
        return bool((many or hinted) and "rating" not in column.hints and not self.likeness.is_clear and self.likeness.size < HALF)


def rating_columns(stack: Stack, key: Key) -> tuple[list[Facts], list[Facts]]:
    """The columns of ratings, and those among them that may be something else."""
    free = [c for c in stack.columns if c is not key.rater and c not in key.columns]
    said = [column for column in free if column.said == "rating"]
    if said:
        return said, []
    options = [_Option(c, key) for c in free if not c.said and c.may_hold_ratings]
    options = [option for option in options if option.compared or not key.links]
    plain = [option for option in options if not option.is_aside]
    varying = [option for option in plain if option.disputed]
    if not varying:
        last_resort = [o for o in options if o.disputed and not o.follows_rater and o.column.hints]
        named = [option for option in plain if option.is_named]
        coded = [o for o in plain if not (o.column.wordy or o.column.hints)]
        return [option.column for option in named or last_resort or coded or plain], []

    unsure = _unsure(varying)
    kept = [o.column for o in plain if o.disputed or _is_agreed_on(o, varying)]
    return kept, unsure


def _unsure(varying: Sequence[_Option]) -> list[Facts]:
    """Beside columns that are named as ratings, those that nothing ties to the units."""
    named = [option.column for option in varying if option.is_named]
    return [
        option.column
        for option in (varying if named else ())
        if not (option.is_named or option.likeness.is_clear or option.likeness.size > HALF)
        if not any(share_labels([option.column], [column]) for column in named)
    ]


def _is_agreed_on(option: _Option, varying: Sequence[_Option]) -> bool:
    """Whether a column that all raters have alike is a variable, not a fact about the unit."""
    column = option.column
    if option.is_named and not any(other.is_named for other in varying):
        return True
    if column.wordy or column.hints & {"unit", "context", "text"}:
        return False
    if varying[0].column.index < column.index < varying[-1].column.index:
        return True
    # The disagreements to expect, were it as hard to code as the easiest of the others.
    spread = 1 - alike_pairs(column.cells) / max(1, len(column.cells) * (len(column.cells) - 1) / 2)
    expected = option.compared * spread * (1 - max(other.likeness.size for other in varying))
    on_their_scale = any(share_labels([column], [other.column]) for other in varying)
    beside = on_their_scale or column.index == varying[-1].column.index + 1
    return column.distinct > 1 and beside and expected < CLEAR_Z and len(varying) > 1
