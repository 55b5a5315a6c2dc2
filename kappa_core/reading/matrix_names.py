"""Names for the categories of a table of counts that has none."""

from collections.abc import Iterator, Sequence

from ..messages import Message, Phrase, Quoted
from ..notices import Refusal
from ..options import Options
from .cells import fold, number
from .dataset import Unit, Variable, Written


def with_names(
    variable: Variable, options: Options
) -> tuple[Variable, Sequence[str] | None, list[Refusal]]:
    """The variable under its new labels, those labels by row, and any fault in them.

    Names go on before anything else, so that an order or a merge moves a name with its counts.
    """
    rows = list(dict.fromkeys(variable.listed)) if variable.ordered else []
    names = options.names
    if names and (fault := _fault(names, rows)):
        return variable, None, [Refusal("names", fault)]
    # An order of other labels than the rows' numbers can only be their names.
    order = options.order
    if not names and order and not _fault(order, rows) and _keys(order) != _keys(rows):
        names = order
    if not names:
        return variable, None, []
    return _renamed(variable, dict(zip(rows, names, strict=True))), names, []


def _keys(labels: Sequence[str]) -> set[str | float]:
    return {text if (value := number(text)) is None else value for text in map(fold, labels)}


def _fault(names: Sequence[str], rows: Sequence[str]) -> Phrase | None:
    if not rows:
        return Message("These categories have names already. To rename one, merge it.")
    if len(names) == len(_keys(names) - {""}) == len(rows):
        return None
    return Message(
        "There are {count} categories, and the names are {names}. Give each one a name of its "
        "own, in the order of the rows.",
        count=len(rows),
        names=Quoted(names),
    )


def _renamed(variable: Variable, name_of: dict[str, str]) -> Variable:
    def rename(written: Written) -> Written:
        return tuple((first, name_of[label]) for first, label in written)

    def units() -> Iterator[Unit]:
        for unit in variable.units() if variable.units else ():
            yield unit._replace(ratings=rename(unit.ratings))

    return variable._replace(
        patterns={rename(pattern): count for pattern, count in variable.patterns.items()},
        units=units if variable.units else None,
        listed=list(name_of.values()),
    )
