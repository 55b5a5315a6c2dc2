"""Which columns hold ratings of the same thing, and which name or describe the unit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import fsum

from .. import hints
from .columns import Column
from .table import Table

Labels = Counter[str | float]


def cover(labels: Labels, others: Labels) -> float:
    """The share of one column's cells whose label the other uses too."""
    return sum(count for label, count in labels.items() if label in others) / (labels.total() or 1)


def rating_candidates(table: Table) -> list[Column]:
    """The columns that are not plainly ids, dates, text or remarks."""
    columns = [column for column in table.columns if column.may_hold_ratings]
    siblings = families(columns)
    kept = [c for c in columns if c.role or c in siblings or not _is_id(c, table)]
    # Two bare columns are two raters, even if the first happens to rise.
    return columns if len(kept) < 2 and not any(c.header for c in columns) else kept


def _is_id(column: Column, table: Table) -> bool:
    if column.serial and column.index in (0, table.width - 1):
        return True
    if column.index == 0 and column.dwarfs(table.columns[1:]):
        return True
    if "unit" not in column.hints or column.hints & {"rater", "rating"}:
        return False
    # "Q1 Ann" has a unit's word in it, but is about more than the unit.
    only_about_units = hints.is_background(column.header)
    return column.unique or (only_about_units and (column.numeric or not column.repetitive))


def families(columns: Iterable[Column]) -> dict[Column, object]:
    """The columns whose headers are siblings, such as R1 and R2, each with its family."""
    members: defaultdict[object, list[Column]] = defaultdict(list)
    for column in columns:
        stem = hints.stem(column.header)
        if stem is not None or "rater" in column.hints:
            members[("rater" if stem is None else stem), column.numeric].append(column)
    return {c: family for family, group in members.items() if len(group) > 1 for c in group}


class _Group:
    def __init__(self, columns: list[Column], family: object) -> None:
        self.columns = columns
        self.has_family = family is not None
        self.labels: Labels = Counter()
        for column in columns:
            self.labels.update(column.labels)
        self.numeric = columns[0].numeric

    def absorb(self, other: "_Group") -> None:
        self.columns += other.columns
        self.labels.update(other.labels)
        self.has_family |= other.has_family

    def matches(self, other: "_Group") -> bool:
        low, high = sorted((cover(self.labels, other.labels), cover(other.labels, self.labels)))
        if not (self.numeric and other.numeric):
            return high >= 0.5
        # Numbers overlap by accident, so a stranger to a family of raters needs more.
        strict = self.has_family or other.has_family
        if all(len(g.labels) <= min(12, g.labels.total() / 3) for g in (self, other)):
            return low >= 0.7 if strict else low >= 0.5 or high >= 0.95
        (start, end), (other_start, other_end) = self._range(), other._range()
        narrow, wide = sorted((end - start, other_end - other_start))
        apart = max(start, other_start) - min(end, other_end)
        if strict:
            return low >= 0.7 or (wide <= 2 * narrow and apart <= -narrow / 2)
        return low >= 0.5 or (wide <= 4 * narrow and apart <= wide / 2)

    def _range(self) -> tuple[float, float]:
        """Where most of the numbers lie, so that a stray 99 does not count."""
        numbers = sorted(n for n in self.labels.elements() if isinstance(n, float))
        trim, half_step = len(numbers) // 10, 0.5 * all(c.whole for c in self.columns)
        return numbers[trim] - half_step, numbers[-1 - trim] + half_step


def label_groups(columns: Sequence[Column], *, by_header: bool = True) -> list[list[Column]]:
    """The columns in groups that share their labels, or their scale of measurement."""
    family_of = families(columns) if by_header else {}
    seeds: defaultdict[object, list[Column]] = defaultdict(list)
    for column in columns:
        # With no header to say otherwise, every column of numbers is on one scale.
        unnamed = "numbers" if column.numeric and not any(c.header for c in columns[:9]) else None
        seeds[family_of.get(column) or unnamed or column].append(column)
    groups: list[_Group] = []
    for members in seeds.values():
        group = _Group(members, family_of.get(members[0]))
        # Columns of one table are few in kind, so a long search only meets unrelated ones.
        matching = [other for other in groups[:50] if other.matches(group)]
        if not matching:
            groups.append(group)
            continue
        for other in matching[1:]:
            groups.remove(other)
            matching[0].absorb(other)
        matching[0].absorb(group)
    return [sorted(group.columns, key=lambda column: column.index) for group in groups]


def set_apart(group: Sequence[Column]) -> list[Column]:
    """The columns that share the raters' labels, but are a consensus or are derived from them."""
    family_of = families(group)
    raters = {column for column in group if hints.names_a_rater(column.header)}

    def named_apart(column: Column) -> bool:
        if column in family_of and hints.stem(column.header) is not None:
            return False
        if "consensus" in column.hints:
            return True
        if hints.names_a_rater(column.header):
            return "summary" in column.hints
        plain_verdict = column.hints == {"rating"} and len(hints.tokens(column.header)) == 1
        return (
            "summary" in column.hints
            or ("context" in column.hints and column.numeric)
            or (plain_verdict and len(raters) > 1)
        )

    apart = [column for column in group if not column.role and named_apart(column)]
    *others, last = [column for column in group if column not in apart] or group
    if not (last.role or last in family_of or last in raters) and _is_derived(last, others):
        apart.append(last)
    return apart if len(group) - len(apart) > 1 else []


def _is_derived(column: Column, others: Sequence[Column]) -> bool:
    """Whether the column is the others' sum or mean, or says if they agree."""
    rows = [
        (value, cells)
        for value, *cells in zip(column.cells, *(other.cells for other in others), strict=True)
        if value != "" and "" not in cells
    ]
    disputed = sum(len(set(cells)) > 1 for _, cells in rows)
    if len(others) < 2 or len(rows) < 8 or disputed < 2:
        return False
    verdicts = {(len(set(cells)) == 1, value) for value, cells in rows}
    if len(verdicts) == 2 == column.distinct and len({tuple(cells) for _, cells in rows}) > 3:
        return True
    if not all(isinstance(cell, float) for value, cells in rows for cell in (value, *cells)):
        return False
    return any(
        all(abs(float(value) - fsum(map(float, cells)) / share) < 0.051 for value, cells in rows)
        for share in (1, len(others))
    )


def unit_column(table: Table, taken: Iterable[Column]) -> Column | None:
    """The column that names the units, among those that are not `taken`."""
    free = _free(table, taken)
    named = [c for c in free if "unit" in c.hints and not c.repetitive]
    unique = [
        c for c in free if c.unique and not (c.prose or c.temporal) and (c.whole or not c.numeric)
    ]
    both = [column for column in named if column in unique]
    return next(iter(table.with_role("unit") or both or named or unique), None)


def text_column(table: Table, taken: Iterable[Column]) -> Column | None:
    """The column with the text that was rated."""
    free = _free(table, taken)
    remarks = [c for c in free if "note" in c.hints]
    named = [c for c in free if "text" in c.hints and c not in remarks]
    prose = [c for c in free if c.prose and c not in remarks]
    # Short answers are not prose, and a "comment" on every row is what was rated.
    distinct = [
        c for c in free if not (c.numeric or c.temporal) and c.distinct > 0.7 * len(c.cells)
    ]
    found = named or prose or distinct
    return next(iter(table.with_role("text") or found), None)


def _free(table: Table, taken: Iterable[Column]) -> list[Column]:
    used = set(taken)
    return [c for c in table.columns if c not in used and c.filled and not c.role]


def describing_roles(table: Table, roles: dict[Column, str]) -> dict[Column, str]:
    """The roles, with those of the unit's id and text added."""
    roles = dict(roles)
    for role, find in (("unit", unit_column), ("text", text_column)):
        if role not in roles.values() and (column := find(table, roles)):
            roles[column] = role
    return roles
