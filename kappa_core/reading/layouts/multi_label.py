"""Cells that hold several labels. Each label becomes a variable: present (1) or absent (0)."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from ... import limits
from ...messages import Joined, Message, Quoted
from ...notices import KappaError
from ..cells import fold, is_gap, is_number
from ..dataset import Reading, Unit, Variable, Written, ambiguous

_SEPARATORS = ";|,+\n"
# Around a list as Python writes it, or as Label Studio puts it in a CSV cell.
_LIST_MARKS = re.compile(r"""^\{"choices":|\}$|[\[\]'"]""")


def split_labels(reading: Reading, *, forced: bool) -> Reading:
    """The reading with every multi-label variable taken apart."""
    variables: list[Variable] = []
    rare = False
    for variable in reading.variables:
        cells = {mark[1] for mark in set().union(*variable.patterns)}
        separator = _find_separator(cells, forced=forced) if variable.raters else None
        if separator is None or variable.listed:
            variables.append(variable)
            continue
        parts = {cell: _parts(cell, separator) for cell in cells}
        variables += _per_label(variable, parts)
        rare |= sum(len(each) > 1 for each in parts.values()) < 3
    if len(variables) == len(reading.variables):
        return reading
    sentence = Message("Cells hold several labels, so each is scored as present (1) or absent (0).")
    base = reading.layout
    notices = [ambiguous("multi_label", base)] if rare and not forced else []
    return reading._replace(
        layout="multi_label",
        sentence=Joined([reading.sentence, sentence]),
        variables=variables,
        notices=[*notices, *reading.notices],
    )


def _parts(cell: str, separator: str) -> dict[str, str]:
    """A cell's labels, by their folded form."""
    if cell.startswith(("[", '{"choices":')):
        cell = _LIST_MARKS.sub("", cell)
    return {fold(part): part.strip() for part in cell.split(separator) if part.strip()}


def _find_separator(cells: set[str], *, forced: bool) -> str | None:
    """A separator joins labels that also stand alone, or that come in several combinations."""
    text = "".join(cells)
    for separator in (separator for separator in _SEPARATORS if separator in text):
        if not forced and all(is_number(fold(cell)) for cell in cells if separator in cell):
            continue  # a decimal comma, or a plus sign
        lists = {tuple(_parts(cell, separator)) for cell in cells}
        compound = [parts for parts in lists if len(parts) > 1]
        alone = {parts[0] for parts in lists if len(parts) == 1}
        uses = Counter(part for parts in lists for part in parts)
        of_known_labels = sum(alone.issuperset(parts) for parts in compound)
        reordered = len({frozenset(parts) for parts in compound}) < len(compound)
        parts_recur = sum(n > 1 for n in uses.values()) > len(uses) / 2
        recombined = separator in ";|" and len(compound) > 1 and parts_recur
        if compound and (forced or reordered or recombined or 2 * of_known_labels >= len(compound)):
            return separator
    return None


def _per_label(variable: Variable, parts: Mapping[str, Mapping[str, str]]) -> Iterator[Variable]:
    spelling = {
        key: label
        for cell in sorted(parts)
        if not is_gap(fold(cell))
        for key, label in parts[cell].items()
    }
    if len(spelling) > limits.CATEGORIES:
        raise KappaError(
            Message(
                "The cells hold more than {limit} different labels, such as {labels}. "
                "Check that no column of text is read as a rater.",
                limit=limits.CATEGORIES,
                labels=Quoted(list(spelling.values())[:3]),
            )
        )
    gaps = {cell: cell for cell in parts if is_gap(fold(cell))}
    for key, label in sorted(spelling.items()):
        scored = {cell: "1" if key in each else "0" for cell, each in parts.items()} | gaps
        name = f"{variable.name}: {label}" if variable.name else label
        yield _scored(variable, name, scored)


def _scored(variable: Variable, name: str, scored: Mapping[str, str]) -> Variable:
    def score(ratings: Written) -> Written:
        return tuple([(rater, scored[cell]) for rater, cell in ratings])

    def units() -> Iterator[Unit]:
        for unit in variable.units() if variable.units else ():
            yield unit._replace(ratings=score(unit.ratings))

    patterns: Counter[Written] = Counter()
    for pattern, count in variable.patterns.items():
        patterns[score(pattern)] += count
    listed = units if variable.units else None
    return Variable(name, variable.raters, patterns, listed, code_set=variable.name or "")
