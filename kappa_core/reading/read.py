"""From sheets to a reading: the user's plan or a guess, applied."""

from collections.abc import Sequence

from ..messages import Joined, Message, Quoted
from ..notices import KappaError, Notice
from ..options import Options
from ..plan import Cells, Plan
from .cells import fold
from .dataset import Reading, Variable
from .formats.files import NO_DATA
from .gathering.account import described
from .gathering.codes import scored
from .gathering.gather import gather, no_such_sheet
from .guessing.cell_meanings import with_meanings
from .guessing.choose import guess
from .guessing.said import Said
from .limit_checks import check_variable_count
from .sheet import Sheet, is_filled


def planned(sheets: Sequence[Sheet], options: Options) -> tuple[Plan, Sequence[Notice]]:
    if options.reading:
        return options.reading, ()
    filled = [sheet for sheet in sheets if any(map(is_filled, sheet.rows()))]
    if not filled:
        raise KappaError(NO_DATA)
    if options.sheet is not None:
        named = [sheet for sheet in filled if fold(sheet.name) == fold(options.sheet)]
        if not named:
            raise no_such_sheet(options.sheet, [sheet.name for sheet in filled])
        filled = named
    chosen = options.layout, options.header_row, options.roles, options.no_totals
    return guess(filled, Said(*chosen, options.raters or (), options.variables or ()))


def read(sheets: Sequence[Sheet], options: Options) -> Reading:
    plan, remarks = planned(sheets, options)
    variables, notices = gather(plan, sheets)
    split = None if options.layout is None else options.layout == "multi_label"
    plan = with_meanings(plan, variables, sheets, blanks=options.blanks, split=split)
    if len(variables) == 1 and not options.variables:
        variables = [variables[0]._replace(name=None)]
        meanings = {None: cells for cells in plan.cells[:1]}
    else:
        meanings = {cells.variable: cells for cells in plan.cells}
    lists = any(cells.separators for cells in plan.cells) or any(
        v.code_set is not None for v in variables
    )
    variables = [
        each
        for variable in variables
        for each in scored(
            variable, meanings.get(variable.name, Cells("")), row_per_code=plan.repeats == "codes"
        )
    ]
    check_variable_count(len(variables))
    variables = _selected(variables, options)
    lists = lists and bool(variables and variables[0].raters)
    layout = "multi_label" if lists else "several_variables" if len(variables) > 1 else plan.layout
    scoring = Message("Cells hold several labels, so each is scored as present (1) or absent (0).")
    sentence = Joined([Message("Read as:"), described(plan), scoring if lists else None])
    notices = [*remarks, *notices, *(notice for sheet in sheets for notice in sheet.notices)]
    distinct = {str(notice.message): notice for notice in notices}
    return Reading(layout, sentence, variables, list(distinct.values()), plan)


def _selected(variables: list[Variable], options: Options) -> list[Variable]:
    """Exactly the variables and the raters that the user named."""
    if not variables:
        raise KappaError(NO_DATA)
    if options.variables:
        names = [name for v in variables for name in (v.name, v.code_set) if name]
        wanted = _known(
            options.variables,
            names,
            Message("There is no variable {name}. The variables are {names}."),
        )
        variables = [v for v in variables if v.name in wanted or v.code_set in wanted]
    if options.raters:
        names = [rater for variable in variables for rater in variable.raters]
        wanted = _known(
            options.raters, names, Message("There is no rater {name}. The raters are {names}.")
        )
        variables = [variable.rated_by(wanted) for variable in variables]
    return variables


def _known(wanted: Sequence[str], names: Sequence[str], problem: Message) -> set[str]:
    spelling = {fold(name): name for name in names}
    for name in wanted:
        if fold(name) not in spelling:
            values = {"name": Quoted(name), "names": Quoted(spelling.values(), most=20)}
            raise KappaError(Message(problem.template, **values))
    return {spelling[fold(name)] for name in wanted}
