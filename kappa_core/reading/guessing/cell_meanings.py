"""What a variable's cells mean: whether they list several codes, and what a blank stands for."""

from collections import Counter
from collections.abc import Sequence

from ...messages import Message, Quoted
from ...notices import Action, Question
from ...plan import Cells, Plan
from ..cells import fold, is_gap, is_number
from ..dataset import Variable
from ..gathering.codes import TICKS, is_ticked, parts
from ..sheet import Sheet
from .facts import HALF, NEARLY_ALL

_SEPARATORS = "\n;|,+"
_FEWEST_LISTS = 3  # different cells with several codes; fewer may be labels with a comma in them


def with_meanings(
    plan: Plan,
    variables: Sequence[Variable],
    sheets: Sequence[Sheet],
    *,
    blanks: str | None,
    split: bool | None,
) -> Plan:
    """The plan with the meaning of every variable's cells. `blanks` and `split` are the user's."""
    declared = {
        source.variable_of(column): separator
        for source in plan.sources
        for sheet in sheets
        for column in source.having("rating")
        if sheet.name == source.sheet and (separator := sheet.separators.get(column.name))
    }
    meanings = {cells.variable: cells for cells in plan.cells}
    maybe_lists, maybe_absent = [], []
    for variable in variables:
        name = variable.name or ""
        if name in meanings or variable.listed:
            continue
        cells = variable.cells
        separators, sure = (declared[name], True) if name in declared else _separators(cells, split)
        meanings[name] = Cells(name, separators)
        maybe_lists += [] if sure else [name]
        if name in declared or _is_absent(variable, cells, separators, plan):
            meanings[name] = Cells(name, separators, "absent")
        elif _may_be_absent(variable, cells, separators, plan):
            maybe_absent.append(name)

    def completed(names: Sequence[str], without: Sequence[str] = (), **change: str) -> Plan:
        found = [c._replace(**change) if c.variable in names else c for c in meanings.values()]
        return plan._replace(cells=tuple(c for c in found if c.variable not in without))

    if blanks:
        maybe_absent = []
        meanings = {name: cells._replace(blanks=blanks) for name, cells in meanings.items()}
    if maybe_lists:
        variable = next(each for each in variables if each.name == maybe_lists[0])
        separators = meanings[maybe_lists[0]].separators
        example = next(cell for cell in sorted(variable.cells) if len(parts(cell, separators)) > 1)
        whole = completed(
            maybe_lists,
            maybe_absent and [n for n in maybe_absent if n not in maybe_lists],
            separators="",
        )
        raise Question(
            Message("Is a cell such as {cell} one label, or several codes?", cell=Quoted(example)),
            [
                Action(Message("It is one label"), {"reading": whole.to_json()}),
                Action(Message("It lists several codes"), {"layout": "multi_label"}),
            ],
        )
    if maybe_absent:
        raise Question(
            Message("Some cells are blank. What does a blank mean?"),
            [
                Action(
                    Message("The rater saw the unit, and no code applies"), {"blanks": "absent"}
                ),
                Action(Message("The rater did not see the unit"), {"blanks": "gap"}),
            ],
        )
    return completed(())


def _separators(cells: set[str], split: bool | None) -> tuple[str, bool]:
    """The marks that part codes, and whether that is sure.

    Such a mark joins labels that also stand alone, or that come in several combinations.
    """
    text, found, sure = "".join(cells), "", bool(split)
    for mark in (mark for mark in _SEPARATORS if mark in text and split is not False):
        if not split and all(is_number(fold(cell)) for cell in cells if mark in cell):
            continue  # a decimal comma, or a plus sign
        lists = {tuple(map(fold, parts(cell, found + mark))) for cell in cells}
        compound = {
            tuple(map(fold, parts(c, found + mark))) for c in cells if len(parts(c, mark)) > 1
        }
        alone = {each[0] for each in lists if len(each) == 1}
        uses = Counter(code for each in lists for code in each)
        known = sum(alone.issuperset(each) for each in compound)
        mostly_known = (
            known >= HALF * len(compound)
            or sum(not alone.isdisjoint(each) for each in compound)
            > NEARLY_ALL * len(compound)
            > _FEWEST_LISTS
        )
        recombined = sum(n > 1 for n in uses.values()) > HALF * len(uses) and len(compound) > 1
        in_words = not all(map(is_number, uses))  # unlike a grade such as 3+4
        if compound and (
            split or mostly_known or (recombined and (mark in "\n;|" or (in_words and mark == ",")))
        ):
            found += mark
            sure |= (
                len(compound) >= _FEWEST_LISTS
                and (mostly_known or mark != ",")
                or (known == len(compound) and mark in "\n;|")
            )
    return found, sure or not found


def _labels(cells: set[str]) -> set[str]:
    return {label for label in map(fold, cells) if not is_gap(label)}


def _blank_share(variable: Variable) -> float:
    blank = total = 0
    for pattern, count in variable.patterns.items():
        blank += count * sum(not fold(label) for _, label in pattern)
        total += count * len(pattern)
    return blank / (total or 1)


def _is_absent(variable: Variable, cells: set[str], separators: str, plan: Plan) -> bool:
    if separators or variable.code_set is not None:
        # A row that a rater wrote for a unit shows that they saw it.
        return plan.layout == "long" and plan.repeats != "codes" and _blank_share(variable) > 0
    return _labels(cells) <= TICKS and _blank_share(variable) > 1 - NEARLY_ALL


def _may_be_absent(variable: Variable, cells: set[str], separators: str, plan: Plan) -> bool:
    if plan.repeats == "codes" and any(len(p) < len(variable.raters) for p in variable.patterns):
        return True
    several = separators or variable.code_set is not None
    lone_mark = is_ticked(_labels(cells)) and (
        plan.layout == "wide" and _blank_share(variable) > 1 - NEARLY_ALL
    )
    return (
        bool(variable.raters)
        and bool(several or lone_mark)
        and any(not fold(cell) for cell in cells)
    )
