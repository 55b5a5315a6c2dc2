"""One row per unit and one column per rater, for one coded variable or for several."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ...messages import Message, Phrase, Quoted
from ...notices import Action, KappaError, Notice
from .. import hints
from ..dataset import Reading, Unit, Variable, ambiguous, table_reading
from ..tables.columns import Column
from ..tables.grouping import (
    cover,
    describing_roles,
    families,
    label_groups,
    rating_candidates,
    set_apart,
)
from ..tables.header_grid import Grid, find_grid
from ..tables.keys import find_key, is_telling
from ..tables.table import Table, picker


def read(table: Table, layout: str | None) -> Reading | None:
    candidates = rating_candidates(table)
    groups = rater_groups(candidates)
    grid = None if layout == "wide" else find_grid(candidates) or _grid_of_groups(groups)
    if grid:
        return _several(table, grid, certain=bool(layout) or len(groups) > 1)
    if not groups or layout == "several_variables":
        return None
    apart = set_apart(groups[0])
    raters = [column for column in groups[0] if column not in apart]
    check_shared_labels(table, raters)
    roles = describing_roles(table, dict.fromkeys(raters, "rater"))
    named = dict(zip(rater_names(raters), raters, strict=True))
    variable = _variable(table, None, named, table.count(raters), roles)
    sentence = Message(
        "Read as one row per unit, rated by {raters}.", raters=Quoted(variable.raters)
    )
    notices = [_set_apart_notice(table, column) for column in apart]
    if not layout and _could_be_long(table, raters):
        notices.insert(0, ambiguous("wide", "long"))
    elif not layout and _could_be_matrix(table, raters):
        notices.insert(0, ambiguous("wide", "matrix"))
    return table_reading(table, "wide", sentence, [variable], roles, notices)


def _could_be_matrix(table: Table, raters: Sequence[Column]) -> bool:
    """Whether the table is a square of whole numbers, under headers that could be categories."""
    square = len(table.sample) == len(raters) == sum(bool(c.filled) for c in table.columns)
    return square and all(c.whole and not hints.names_a_rater(c.header) for c in raters)


def _could_be_long(table: Table, raters: Sequence[Column]) -> bool:
    """Whether the supposed raters could be variables, beside a unit's and a rater's column."""
    if table.width < len(raters) + 2 or any(hints.names_a_rater(c.header) for c in raters):
        return False
    key = find_key(table, None, forced=False)
    return key is not None and key.unit not in raters and is_telling(key, table)


def rater_groups(candidates: Sequence[Column]) -> list[list[Column]]:
    """Groups of two or more columns that share their labels, the likeliest raters first."""
    groups = label_groups(candidates)
    groups.sort(key=lambda group: (len(group) > 1, *_likeness(group), len(group)), reverse=True)
    chosen = [column for column in candidates if column.role]
    if chosen:
        # The user's raters are joined by the columns that share their labels.
        joined = [c for group in groups if set(group) & set(chosen) for c in group]
        joined += groups[0] if len(joined) < 2 else []
        groups = [sorted(set(joined), key=lambda column: column.index)]
    return [group for group in groups if len(group) > 1]


def _likeness(group: Sequence[Column]) -> tuple[bool, ...]:
    """The signs that a group of columns are raters, the strongest first."""
    return (
        sum(hints.names_a_rater(column.header) for column in group) > 1,
        not all(column.hints & {"context", "summary", "unit"} for column in group),
        bool(families(group)),
        not all(column.unique for column in group),
    )


def rater_names(raters: Sequence[Column]) -> list[str]:
    uses = Counter(column.name for column in raters)
    return [c.name if uses[c.name] == 1 else f"{c.name} ({c.index + 1})" for c in raters]


def check_shared_labels(table: Table, raters: Sequence[Column]) -> None:
    """Refuse a rater whose labels no one else uses: Y and N beside yes and no."""
    users = Counter(label for column in raters for label in column.labels)
    shared = Counter({label: 1 for label, count in users.items() if count > 1})
    for column in raters:
        coded = column.repetitive and column.distinct > 1
        if coded and not column.role and not cover(column.labels, shared):
            chosen = {table.key(rater): "rater" for rater in raters}
            raise KappaError(
                Message(
                    "Column {name} uses labels that no other rater uses: {labels}. "
                    "Write each category in the same way for every rater.",
                    name=Quoted(column.name),
                    labels=Quoted(dict.fromkeys(row[column.index] for row in table.sample)),
                ),
                [Action(Message("Compare the columns as they are"), {"roles": chosen})],
            )


def _set_apart_notice(table: Table, column: Column) -> Notice:
    message = Message(
        "Column {name} is not counted as a rater: it looks like a consensus, a summary or "
        "background information.",
        name=Quoted(column.name),
    )
    include = Action(Message("Count it as a rater"), {"roles": {table.key(column): "rater"}})
    return Notice("column_set_apart", message, [include])


def _grid_of_groups(groups: Sequence[Sequence[Column]]) -> Grid | None:
    """Variables whose headers form no grid, told apart by their labels alone."""
    if len(groups) < 2:
        return None
    apart = {column for group in groups[:50] for column in set_apart(group)}
    kept = [[column for column in group if column not in apart] for group in groups[:50]]
    alike = [g for g in kept if len(g) == len(kept[0]) and _likeness(g) == _likeness(kept[0])]
    if len(alike) < 2:
        return None
    return {
        " / ".join(rater_names(group)): dict(zip(rater_names(group), group, strict=True))
        for group in alike
    }


def _several(table: Table, grid: Grid, *, certain: bool) -> Reading:
    columns = [column for raters in grid.values() for column in raters.values()]
    roles = describing_roles(table, dict.fromkeys(columns, "rater"))
    counted = table.count_each([list(raters.values()) for raters in grid.values()])
    variables = [
        _variable(table, name, grid[name], counts, roles)
        for name, counts in zip(grid, counted, strict=True)
    ]
    unclear = not certain and all(len(name) < 3 for name in grid)
    notices = [ambiguous("several_variables", "wide")] if unclear else []
    return table_reading(table, "several_variables", _sentence(grid), variables, roles, notices)


def _sentence(grid: Grid) -> Phrase:
    return Message(
        "Read as one row per unit, with the variables {variables}, rated by {raters}.",
        variables=Quoted(grid),
        raters=Quoted(dict.fromkeys(rater for raters in grid.values() for rater in raters)),
    )


def _variable(
    table: Table,
    name: str | None,
    raters: Mapping[str, Column],
    counts: Mapping[tuple[str, ...], int],
    roles: Mapping[Column, str],
) -> Variable:
    pick = picker([column.index for column in raters.values()])

    def units() -> Iterator[Unit]:
        for unit_id, text, row in described_rows(table, roles):
            yield Unit(unit_id, text, tuple(enumerate(pick(row))))

    patterns = {tuple(enumerate(cells)): count for cells, count in counts.items()}
    return Variable(name, list(raters), patterns, units)


def described_rows(
    table: Table, roles: Mapping[Column, str]
) -> Iterator[tuple[str, str, list[str]]]:
    """Each row with its unit's id and text. A unit with no id goes by its row number."""
    place = {role: column.index for column, role in roles.items()}
    for number, row in table.numbered_rows():
        unit_id = row[place["unit"]].strip() if "unit" in place else ""
        yield unit_id or f"#{number}", row[place["text"]] if "text" in place else "", row
