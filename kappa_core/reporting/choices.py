"""Defaults that could be wrong for this user, each with the number that the other way gives."""

from collections.abc import Iterator

from ..analysis import Analysis
from ..messages import Message, Phrase, Plural
from ..notices import Action, Notice
from ..options import ordering
from .finding import Finding
from .headline import shown
from .names import name_of

_AS_INTERVAL_ALPHA = {"measure": "krippendorff", "level": "interval"}


def choices(finding: Finding) -> list[Notice]:
    notices = [
        *finding.origin.notices(),
        *_complete_pairs(finding),
        *_codes_or_scores(finding),
        *_single_or_average(finding),
    ]
    return [with_outcomes(notice, finding) for notice in notices]


def with_outcomes(notice: Notice, finding: Finding) -> Notice:
    actions = [
        a._replace(outcome=_outcome(finding.origin.under(a.changes))) for a in notice.actions
    ]
    return notice._replace(actions=actions)


def _outcome(analysis: Analysis | None) -> Phrase | None:
    if analysis is None:
        return None
    value = shown(analysis.headline.estimate)
    return Message("{name} would be {value}.", name=name_of(analysis), value=value)


def _complete_pairs(finding: Finding) -> Iterator[Notice]:
    analysis = finding.analysis
    ratings = analysis.ratings
    two_with_gaps = len(ratings.raters) == 2 and ratings.sizes[1]
    if analysis.measure == "krippendorff" and two_with_gaps and not analysis.measured:
        message = Plural(
            "{count} unit was rated by both raters. Cohen's kappa can be computed on it alone.",
            "{count} units were rated by both raters. Cohen's kappa can be computed on them alone.",
            ratings.paired_units,
        )
        use_cohen = Action(Message("Use Cohen's kappa"), {"measure": "cohen"})
        yield Notice("complete_pairs", message, [use_cohen])


def _codes_or_scores(finding: Finding) -> Iterator[Notice]:
    analysis, options = finding.analysis, finding.options
    categories = analysis.ratings.categories
    undecided = not (options.measure or options.level) and options.weights == "none"
    if not undecided or categories.ordered:
        return
    if categories.values is None:
        if categories.graded:
            message = Message(
                "These categories look ordered, but a near miss counts as much as a far one. "
                "To give credit for near misses, set their order and choose weights in the options."
            )
            yield Notice("ordered_words", message)
        return
    used = len(analysis.ratings.paired_totals)
    if analysis.measured:
        if used <= 12:
            message = Message("Codes or scores? These numbers are read as measurements.")
            in_order = ordering(finding.origin.name, list(categories.labels))
            as_codes = Action(Message("They are codes"), in_order)
            yield Notice("codes_or_scores", message, [as_codes])
        return
    if used < 3:
        return
    message = Message(
        "Codes or scores? These numbers are read as unordered codes, so a near miss counts as "
        "much as a far one."
    )
    complete = list(analysis.ratings.sizes) == [len(analysis.ratings.raters)]
    alpha = analysis.measure == "krippendorff"
    ordered = {"level": "ordinal"} if alpha else {"weights": "quadratic"}
    scores = {"measure": "icc2"} if complete else _AS_INTERVAL_ALPHA
    actions = [
        Action(Message("They are ordered grades"), ordered),
        Action(Message("They are scores"), scores),
    ]
    yield Notice("codes_or_scores", message, actions)


def _single_or_average(finding: Finding) -> Iterator[Notice]:
    if not finding.is_icc or finding.fit.estimate is None:
        return
    measure = finding.analysis.measure
    if measure.endswith("k"):
        message = Message(
            "Will you use one rater's score, or the raters' average? This ICC is for the average."
        )
        other = Action(Message("One rater's score"), {"measure": measure[:-1]})
    else:
        message = Message(
            "Will you use one rater's score, or the raters' average? This ICC is for one rater."
        )
        other = Action(Message("The raters' average"), {"measure": measure + "k"})
    yield Notice("single_or_average", message, [other])
