"""One row per rating: a unit, a rater, and a label for each coded variable."""

from collections.abc import Callable, Sequence

from ...messages import Message, Quoted
from ...notices import Action, Notice
from .. import hints
from ..dataset import Reading, left_out, table_reading
from ..tables.columns import Column
from ..tables.grouping import cover, describing_roles, label_groups, rating_candidates
from ..tables.joining import Source, join
from ..tables.keys import Key, find_key, find_nested_key, is_telling, repeats_often
from ..tables.signs import agreement_within, follows_units
from ..tables.table import Table


def read(table: Table, layout: str | None) -> Reading | None:
    forced = layout == "long" or bool(table.with_role("rating"))
    source = find_source(table, forced=forced)
    return read_sources([source]) if source else None


def read_if_nothing_else(table: Table, layout: str | None) -> Reading | None:
    return read(table, "long")


def read_sources(sources: Sequence[Source]) -> Reading:
    """Read one table, or several with the same columns, as one."""
    first = sources[0]
    variables, notices = join(sources)
    assert first.unit is not None
    assert first.rater is not None
    sentence = Message(
        "Read as one row per rating, with the unit in {unit}, the rater in {rater} and the "
        "rating in {ratings}.",
        unit=Quoted(column.name for column in first.id_columns),
        rater=Quoted(first.rater.name),
        ratings=Quoted(first.ratings),
    )
    notices += [notice for other in sources[1:] for notice in left_out(other.table, other.roles())]
    notices = [*_doubts(first.table, Key(first.unit, first.rater)), *notices]
    layout = "several_variables" if len(variables) > 1 else "long"
    return table_reading(first.table, layout, sentence, variables, first.roles(), notices)


def _doubts(table: Table, key: Key) -> list[Notice]:
    if key.is_named or key.unit.distinct > 2 * key.rater.distinct:
        return []
    message = Message(
        "{unit} was taken for the units and {rater} for the raters, but it could be the other "
        "way round.",
        unit=Quoted(key.unit.name),
        rater=Quoted(key.rater.name),
    )
    swapped = {table.key(key.unit): "rater", table.key(key.rater): "unit"}
    swap = Action(Message("Swap them"), {"layout": "long", "roles": swapped})
    return [Notice("ambiguous_layout", message, [swap])]


def find_source(table: Table, *, forced: bool) -> Source | None:
    variable = _variable_column(table)
    key = find_key(table, variable, forced=forced)
    within: Sequence[Column] = table.with_role("unit")[:-1]
    if not (variable or table.with_role("unit")) and (key is None or repeats_often(key)):
        key, within = find_nested_key(table) or (key, ())
    if key is None:
        return None
    unit_ids = key.unit.cells
    taken = {*key, *within, variable}
    others = [column for column in table.columns if column not in taken]
    varying = [column for column in others if column.role or not _describes(column, key, others)]
    ratings = rating_columns(varying, lambda c: follows_units(unit_ids, c.cells))
    named = [column for column in ratings if column.role or "rating" in column.hints]
    # One stray column beside "label" is more often a detail of the task than a second variable.
    if named and len(ratings) - len(named) < 2:
        ratings = named
    if not ratings or not (forced or _is_convincing(table, key, ratings)):
        return None
    if _is_reversed(key, ratings[0]):
        key = Key(key.rater, key.unit)
    roles = describing_roles(table, dict.fromkeys([*key, *ratings], "unit"))
    text = next((column for column, role in roles.items() if role == "text"), None)
    return Source(table, key.unit, key.rater, {c.name: c for c in ratings}, text, variable, within)


def rating_columns(columns: Sequence[Column], is_score: Callable[[Column], bool]) -> list[Column]:
    """Of the columns beside the unit and the rater, those that hold ratings.

    `is_score` tells measurements from other columns of many numbers, such as timings.
    """
    if chosen := [column for column in columns if column.role == "rating"]:
        return chosen

    def is_free(column: Column) -> bool:
        someone_elses = column.hints & {"consensus", "rater"} and column.hints != {
            "rater",
            "rating",
        }
        return column.may_hold_ratings and not (column.role or _is_id(column) or someone_elses)

    def is_rating(column: Column) -> bool:
        if "rating" in column.hints:
            return True
        if column.numeric:
            few_codes = len(column.labels) <= min(12, 0.7 * column.filled)
            short_scale = column.whole and max(column.numbers) <= 10
            return few_codes or short_scale or is_score(column)
        return len(column.labels) <= max(12, 0.6 * column.labels.total())

    free = list(filter(is_free, columns))
    plain = [column for column in free if not hints.is_background(column.header)] or free
    return list(filter(is_rating, plain)) or plain


def _is_reversed(key: Key, ratings: Column) -> bool:
    """A crowd can outnumber its units. Ratings are alike within a unit, not within a rater."""
    too_few_to_tell = key.rater.distinct < 5 or key.unit.filled < 1.2 * key.unit.distinct
    if key.is_named or too_few_to_tell:
        return False
    return agreement_within(key.rater, ratings) > agreement_within(key.unit, ratings) + 0.2


def _is_id(column: Column) -> bool:
    return column.serial or (column.unique and hints.tokens(column.header)[-1:] == ("id",))


def _variable_column(table: Table) -> Column | None:
    named = [
        column
        for column in table.columns
        if not column.role and "variable" in column.hints and column.repetitive
    ]
    return next(iter(table.with_role("variable") or named), None) if table.width > 3 else None


def _describes(column: Column, key: Key, others: Sequence[Column]) -> bool:
    """Whether the column only describes the unit or the rater, while another one varies."""

    def follows(candidate: Column) -> bool:
        return any(
            len(set(zip(part.cells, candidate.cells, strict=True))) == len(set(part.cells))
            for part in key
            if part.distinct < 0.8 * part.filled
        )

    if "rating" in column.hints or not follows(column):
        return False
    rivals = (c for c in others if c.may_hold_ratings and not _is_id(c))
    return any("rating" in rival.hints or not follows(rival) for rival in rivals)


def _is_convincing(table: Table, key: Key, ratings: Sequence[Column]) -> bool:
    """Whether to prefer this reading to one of columns that share their labels."""
    groups = [set(group) for group in label_groups(rating_candidates(table)) if len(group) > 1]
    key_shares_words = any(not c.numeric and c in group for c in key for group in groups)
    if key_shares_words or _is_counted(key, table):
        return False
    if key.names_rater:
        return not any(hints.names_a_rater(column.header) for column in ratings)
    has_rater_columns = any(len(group.intersection(ratings)) > 1 for group in groups)
    # Two raters and their counts, of which a few happen to be equal.
    counts_as_rater = key.rater.distinct > 0.7 * key.rater.filled and table.sampled_whole
    return not (has_rater_columns or counts_as_rater) and is_telling(key, table)


def _is_counted(key: Key, table: Table) -> bool:
    """Whether the two columns could as well be the raters of a frequency list."""
    if "rater" in key.rater.hints and key.hints == 2:
        return False
    unit, rater = (column.values for column in key)
    same_labels = min(cover(unit, rater), cover(rater, unit)) > 0.8
    return same_labels or any(hints.names_a_count(column.header) for column in table.columns)
