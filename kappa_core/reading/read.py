"""From sheets to a reading: the user's plan or a guess, applied."""

from collections.abc import Callable, Sequence

from ..messages import Joined, Message, Phrase, Quoted, Value
from ..notices import KappaError, Notice
from ..options import Options
from ..plan import Cells, Plan, Source
from .cells import fold
from .dataset import Reading, Variable
from .formats.files import NO_DATA
from .gathering.account import described
from .gathering.codes import scored
from .gathering.gather import gather, no_such_sheet
from .guessing.cell_meanings import with_meanings
from .guessing.choose import guess
from .guessing.profile import profiles
from .guessing.said import Said
from .limit_checks import check_variable_count
from .sheet import Sheet, is_filled

_SCORING = Message("Cells hold several labels, so each is scored as present (1) or absent (0).")


def read(sheets: Sequence[Sheet], options: Options) -> Reading:
    plan, remarks = (options.reading, ()) if options.reading else _guessed(sheets, options)
    plan = plan._replace(loose_ids=plan.loose_ids or options.loose_ids)
    try:
        return _applied(plan, sheets, options, remarks)
    except KappaError as error:
        error.draft = plan
        raise


def unassigned(sheet: Sheet, header_row: int | None = None) -> Source:
    """The sheet as a table under this header, or its likeliest, with no roles given."""
    return profiles(sheet, Said(header_row=header_row))[0].source({})


def _guessed(sheets: Sequence[Sheet], options: Options) -> tuple[Plan, Sequence[Notice]]:
    filled = [sheet for sheet in sheets if any(map(is_filled, sheet.rows()))]
    if not filled:
        raise KappaError(NO_DATA)
    if options.sheet is not None:
        named = [sheet for sheet in filled if fold(sheet.name) == fold(options.sheet)]
        if not named:
            raise no_such_sheet(options.sheet, [sheet.name for sheet in filled])
        filled = named
    hints = options.layout, options.header_row, options.roles, options.no_totals
    return guess(filled, Said(*hints, options.raters or (), options.variables or ()))


def _applied(
    plan: Plan, sheets: Sequence[Sheet], options: Options, remarks: Sequence[Notice]
) -> Reading:
    written, notices = gather(plan, sheets)
    if not written:
        raise KappaError(NO_DATA)
    split = None if options.layout is None else options.layout == "multi_label"
    plan = with_meanings(plan, written, sheets, blanks=options.blanks, split=split)
    meanings = {cells.variable: cells for cells in plan.cells}
    variables: list[Variable] = []
    lists = False
    for variable in written:
        meaning = meanings.get(variable.name or "", Cells(""))
        lists |= bool(variable.raters and (meaning.separators or variable.code_set is not None))
        if len(written) == 1 and variable.name not in (options.variables or ()):
            variable = variable._replace(name=None)
        variables += scored(variable, meaning, row_per_code=plan.repeats == "codes")
        check_variable_count(len(variables))
    variables = _selected(variables, options)
    layout = "multi_label" if lists else "several_variables" if len(variables) > 1 else plan.layout
    sentence = Joined([Message("Read as:"), described(plan), _SCORING if lists else None])
    notices = [*remarks, *notices, *(notice for sheet in sheets for notice in sheet.notices)]
    distinct = {str(notice.message): notice for notice in notices}
    return Reading(layout, sentence, variables, list(distinct.values()), plan)


def _selected(variables: list[Variable], options: Options) -> list[Variable]:
    """Exactly the variables and the raters that the user named."""
    if options.variables:
        names = [name for each in variables for name in (each.name, each.code_set) if name]
        wanted = _spelled(options.variables, names, _no_variable)
        variables = [each for each in variables if wanted & {each.name, each.code_set}]
    if options.raters:
        names = [rater for variable in variables for rater in variable.raters]
        wanted = _spelled(options.raters, names, _no_rater)
        variables = [variable.rated_by(wanted) for variable in variables]
    return variables


def _no_variable(name: Value, names: Value) -> Phrase:
    return Message(
        "There is no variable {name}. The variables are {names}.", name=name, names=names
    )


def _no_rater(name: Value, names: Value) -> Phrase:
    return Message("There is no rater {name}. The raters are {names}.", name=name, names=names)


def _spelled(
    wanted: Sequence[str], names: Sequence[str], problem: Callable[[Value, Value], Phrase]
) -> set[str]:
    spelling = {fold(name): name for name in names}
    for name in wanted:
        if fold(name) not in spelling:
            raise KappaError(
                problem(Quoted(name), Quoted(spelling.values(), 20) if names else None)
            )
    return {spelling[fold(name)] for name in wanted}
