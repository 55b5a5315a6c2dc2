"""What to mark next, while the user's own plan is half made."""

from collections import defaultdict
from collections.abc import Callable

from ...messages import Message, Phrase, Quoted
from ...notices import KappaError, Question
from ...plan import Plan, Source
from .column_edits import names_raters


class NextStep(KappaError):  # noqa: N818 - it is not shown as an error
    """Nothing is wrong with the data. The marks on the table are not yet complete."""


def next_step(plan: Plan, error: KappaError | None) -> NextStep | None:
    """It takes the place of an error, or of a result that would pass over one of the marks."""
    if plan.sources[0].matrix:
        return None
    steps = [_in_any_sheet(plan, _unheeded)]
    if error and not any(plan.having("count")):
        steps += [_in_any_sheet(plan, _ratings), _second_rater(plan), _in_any_sheet(plan, _unit)]
    if step := next(filter(None, steps), None):
        return NextStep(step)
    uneven_keys = len({len(source.having("unit")) for source in plan.sources}) > 1
    if error and uneven_keys and not isinstance(error, Question):
        return NextStep(error.message, error.actions)
    return None


def _in_any_sheet(plan: Plan, check: Callable[[Source], Phrase | None]) -> Phrase | None:
    found = {source.sheet: step for source in plan.sources if (step := check(source))}
    if not found:
        return None
    sheet, step = next(iter(found.items()))
    if len(found) == len(plan.sources):
        return step
    return Message("In {name}: {problem}", name=Quoted(sheet), problem=step)


def _unheeded(source: Source) -> Phrase | None:
    ratings = source.having("rating")
    if not (names_raters(source) and ratings and all(column.rater for column in ratings)):
        return None
    return Message(
        "The rater is named twice: by {namer}, and above each column of ratings, such as "
        "{column}. Empty the Rater field of those columns, or change what {namer} is.",
        namer=Quoted([column.name for column in source.having("rater")] or source.sheet),
        column=Quoted(ratings[0].name),
    )


def _ratings(source: Source) -> Phrase | None:
    if source.having("rating"):
        return None
    return Message("Mark the columns that hold the ratings, in the menu under each header.")


def _unit(source: Source) -> Phrase | None:
    if source.having("unit") or all(c.rater or c.unit for c in source.having("rating")):
        return None
    return Message(
        "Mark the column that names the unit, so that the ratings of one unit can be matched. If "
        "each column of ratings is a unit, mark those as “ratings of one unit”."
    )


def _second_rater(plan: Plan) -> Phrase | None:
    raters: defaultdict[str, set[str]] = defaultdict(set)
    for source in plan.sources:
        for column in source.having("rating"):
            raters[column.variable].add(column.rater or source.rater)
    in_rows = any(plan.having("rater")) or any("" in each for each in raters.values())
    if in_rows or max(map(len, raters.values()), default=0) != 1:
        return None
    if len(raters) > 1:
        return Message(
            "Each variable has one rater so far. Give the columns that rate the same thing the "
            "same name in their Variable field."
        )
    return Message(
        "So far there is one rater, {rater}. Mark another rater's ratings, or the column that "
        "names the rater of each row. If each file or sheet is one rater's, include them all, "
        "and say so above the table.",
        rater=Quoted(set().union(*raters.values())),
    )
