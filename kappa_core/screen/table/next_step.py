"""What to mark next, while the user's own plan is half made."""

from collections import defaultdict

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
    steps = [(source, _unheeded(source)) for source in plan.sources]
    if error:
        steps += [(source, _lacking(source, plan)) for source in plan.sources]
    for source, step in steps:
        if step and plan.sources[1:]:
            step = Message("In {name}: {problem}", name=Quoted(source.sheet), problem=step)
        if step:
            return NextStep(step)
    uneven_keys = len({len(source.having("unit")) for source in plan.sources}) > 1
    if error and uneven_keys and not isinstance(error, Question):
        return NextStep(error.message, error.actions)
    return None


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


def _lacking(source: Source, plan: Plan) -> Phrase | None:
    ratings = source.having("rating")
    if source.having("count"):
        return None
    if not ratings:
        return Message("Mark the columns that hold the ratings, in the menu under each header.")
    if all(column.rater for column in ratings):
        return _second_rater(plan)
    if source.rater and len({each.rater for each in plan.sources}) == 1:
        return Message(
            "So far there is one rater, {rater}. Include another rater's file or sheet, or give "
            "each its own rater's name.",
            rater=Quoted(source.rater),
        )
    if source.having("unit") or any(column.unit for column in ratings):
        return None
    return Message(
        "Mark the column that names the unit, so that the ratings of one unit can be matched. If "
        "each column of ratings is a unit, mark those as “ratings of one unit”."
    )


def _second_rater(plan: Plan) -> Phrase | None:
    raters: defaultdict[str, set[str]] = defaultdict(set)
    for column in plan.having("rating"):
        raters[column.variable].add(column.rater)
    if max(map(len, raters.values())) > 1:
        return None
    if len(raters) > 1:
        return Message(
            "Each variable has one rater so far. Give the columns that rate the same thing the "
            "same name in their Variable field."
        )
    return Message(
        "So far there is one rater, {rater}. Mark another rater's ratings, or the column that "
        "names the rater of each row. If each file is one rater's, say so above the table.",
        rater=Quoted(next(plan.having("rating")).rater),
    )
