"""Headers that are built alike, and differ in one slot: tone_A and tone_B, or Q1 and Q2."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import hints
from ..cells import fold
from .codebooks import label_groups
from .facts import Facts

_INITIALS = re.compile(r"[A-Z]{2,3}|(?:[A-Z]\.){2,3}")
_EDGE_MARKS = " _.-:/()[]"
_LONGEST_SLOT = 3  # words, at either end of a header
_MOST_GRIDS = 12

# The forms that a slot can have. Numbered ones are named by their stem, such as "q#".
RATER, INITIALS, WORD, BARE = "rater", "initials", "word", "bare"


class Family(NamedTuple):
    """Columns that could be one variable, each under the part of its header that differs."""

    name: str  # what the headers have in common
    members: dict[str, Facts]
    form: str
    outsiders: dict[str, Facts]  # with the same name, but a slot of another form

    @property
    def columns(self) -> list[Facts]:
        return list(self.members.values())

    @property
    def is_marked(self) -> bool:
        """Whether the form of the slots shows who belongs."""
        return self.form != WORD


def form_of(slot: str) -> str:
    words, kinds = hints.tokens(slot), hints.kinds(slot)
    if not words:
        return BARE
    if hints.names_a_rater(slot) and not kinds & {"consensus", "summary", "note"}:
        return RATER
    if hints.is_marker(words[-1]) and len(words) <= _LONGEST_SLOT:
        return "".join(words[:-1]) + ("#" if words[-1].isdecimal() else "@")
    return INITIALS if _INITIALS.fullmatch(slot) else WORD


def grids(columns: Sequence[Facts]) -> list[list[Family]]:
    """Sets of families that have the same slots, the largest first."""
    families = list(_families(columns))
    by_slots: defaultdict[object, list[Family]] = defaultdict(list)
    for family in families:
        by_slots[family.form, frozenset(map(fold, family.members))].append(family)
    seeds = sorted(by_slots.values(), key=lambda same: -sum(len(f.members) for f in same))
    found = {}
    for seed in seeds[: _MOST_GRIDS**2]:
        grid = _grown(seed, families)
        found[frozenset(frozenset(family.columns) for family in grid)] = grid
    whole = [grid for key, grid in found.items() if not any(key < other for other in found)]
    return sorted(whole, key=lambda grid: grid[0].form != RATER)[:_MOST_GRIDS]


def _grown(seed: Sequence[Family], families: Sequence[Family]) -> list[Family]:
    """The seed, and the families that have other columns under some of its slots."""
    slots = set(map(fold, seed[0].members))
    grid: list[Family] = []
    taken: set[Facts] = set()
    for family in (*seed, *families):
        shared = slots & set(map(fold, family.members))
        if family.form == seed[0].form and len(shared) > 1 and taken.isdisjoint(family.columns):
            grid.append(family)
            taken.update(family.columns)
    return sorted(grid, key=lambda family: family.columns[0].index)


def _families(columns: Sequence[Facts]) -> Iterator[Family]:
    members: defaultdict[tuple[str, str], dict[str, Facts]] = defaultdict(dict)
    names: dict[tuple[str, str], str] = {}
    headers = _told_apart(columns)
    for column, header in zip(columns, headers, strict=True):
        for before, slot, after in _cuts(header):
            template = fold(before), fold(after)
            members[template].setdefault(slot, column)
            names.setdefault(template, f"{before} {after}".strip())
    bare = {fold(header): column for column, header in zip(columns, headers, strict=True)}
    for template, slots in members.items():
        if unmarked := bare.get(fold(names[template])):
            slots[""] = unmarked
        if len(slots) > 1:
            ordered = sorted(slots.items(), key=lambda item: item[1].index)
            yield from _by_form(names[template], dict(ordered))


def _by_form(name: str, slots: dict[str, Facts]) -> Iterator[Family]:
    forms = {slot: form_of(slot) for slot in slots}
    counts = Counter(forms.values())
    # In "tone, tone2" the first rater has no number. Beside "label1, label2", a "label" may not.
    numbered = [slot for slot in slots if forms[slot] == "#"]
    if BARE in counts and numbered and (len(numbered) == 1 or "1" not in numbered):
        forms[""] = "#"
    counts = Counter(forms.values())
    marked = [form for form in counts if form != WORD and counts[form] > 1]
    for form in marked:
        same = {slot: column for slot, column in slots.items() if forms[slot] == form}
        # Raters by name are one family, whatever they wrote. Other forms can meet by accident.
        for group in [same] if form == RATER else _sharing(same, loosely=form != INITIALS):
            outsiders = {slot: column for slot, column in slots.items() if slot not in group}
            yield Family(name, group, form, outsiders)
    for group in _sharing(slots, loosely=False):
        if not any(sum(forms[slot] == form for slot in group) > 1 for form in marked):
            yield Family(name, group, WORD, {})


def _sharing(slots: dict[str, Facts], *, loosely: bool) -> list[dict[str, Facts]]:
    """`loosely` keeps together all that hold numbers, and all that hold words."""
    slot_of = {column: slot for slot, column in slots.items()}
    if loosely and not any(column.serial for column in slot_of):
        groups = [[c for c in slot_of if c.numeric == numeric] for numeric in (False, True)]
    else:
        groups = label_groups(list(slot_of))
    return [{slot_of[column]: column for column in group} for group in groups if len(group) > 1]


def _told_apart(columns: Sequence[Facts]) -> list[str]:
    """The headers, with a number after each that repeats, and a word for each that is empty."""
    uses, seen = Counter(column.header for column in columns), Counter[str]()
    headers = []
    for column in columns:
        seen[column.header] += 1
        repeats = uses[column.header] > 1
        numbered = f"{column.header} ({seen[column.header]})" if repeats else column.header
        headers.append(numbered if column.header else f"{column.name.lower()}column")
    return headers


def _cuts(header: str) -> Iterator[tuple[str, str, str]]:
    """Each way to take a slot out of the header, with what stands before it and after it."""
    spans = hints.word_spans(header)
    count = len(spans)
    choices = {(at, at) for at in range(count)}
    for length in range(2, min(count, _LONGEST_SLOT + 1)):
        choices |= {(0, length - 1), (count - length, count - 1)}
    yield "", header, ""
    for first, last in sorted(choices) if count > 1 else ():
        start, end = spans[first][0], spans[last][1]
        yield header[:start].strip(_EDGE_MARKS), header[start:end], header[end:].strip(_EDGE_MARKS)
