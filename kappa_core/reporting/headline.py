"""The lines that stand with the estimate."""

from ..messages import Joined, Message, Percent, Phrase, Plural, Value
from .finding import Finding
from .names import name_of, share
from .scales import SCALES


def title(finding: Finding) -> Phrase:
    return Joined([finding.origin.name, name_of(finding.analysis)], ": ")


def shown(estimate: float | None) -> Value:
    return Message("undefined") if estimate is None else estimate


def summary_line(finding: Finding) -> Phrase:
    """The result in one breath, for a screen reader."""
    parts = [title(finding), shown(finding.fit.estimate), finding.label, interval_line(finding)]
    return Joined(parts, ", ")


def interval_line(finding: Finding) -> Phrase | None:
    interval = finding.interval
    if interval is None:
        return None
    values: dict[str, Value] = {
        "level": Percent(interval.level, 4),
        "low": interval.low,
        "high": interval.high,
    }
    if interval.method == "wald":
        return Message("{level} Wald interval {low} to {high}", **values)
    return Message("{level} interval {low} to {high}", **values)


def classical_line(finding: Finding) -> Phrase | None:
    """The interval that other programs print, where it is not the one on show."""
    wald = finding.fit.wald(finding.options.confidence)
    if wald is None or wald == finding.interval:
        return None
    return Message("classical (Wald) {low} to {high}", low=wald.low, high=wald.high)


def facts(finding: Finding) -> list[Phrase]:
    fit = finding.fit
    facts: list[Phrase] = []
    analysis = finding.analysis
    # Weights, and alpha's pooling, make po differ from the agreement that people know.
    plain_po = analysis.measure != "krippendorff" and analysis.weights == "none"
    if fit.expected is not None and plain_po:
        facts.append(Message("observed (po) {value}", value=share(fit.observed)))
        facts.append(Message("chance (pe) {value}", value=share(fit.expected)))
    elif fit.expected is not None and analysis.categorical:
        facts.append(Message("exact agreement {share}", share=Percent(analysis.exact_agreement)))
    facts.append(Plural("{count} unit", "{count} units", fit.units))
    if (raters := finding.analysis.ratings.rater_count) > 2:
        facts.append(Message("{count} raters", count=raters))
    return facts


def reason_line(finding: Finding) -> Phrase:
    analysis = finding.analysis
    chosen = analysis.measure != analysis.default_measure
    return Message("You chose this coefficient.") if chosen else analysis.reason


def scale_lines(finding: Finding) -> list[Phrase]:
    """Whose convention the label is, and how far the interval strays from its band."""
    if finding.fit.estimate is None or finding.label is None:
        return []
    lines = [
        Message(
            "The label follows {source}: a convention, not a threshold.",
            source=finding.scale.source,
        )
    ]
    return [*lines, *band_remarks(finding)]


def band_remarks(finding: Finding) -> list[Phrase]:
    remarks: list[Phrase] = []
    if finding.interval:
        low, high = (finding.scale.band(limit) for limit in finding.interval[:2])
        if low != high:
            remarks.append(
                Message(
                    "The interval reaches from “{low}” to “{high}”.", low=low.label, high=high.label
                )
            )
    own_scale = finding.analysis.measure == "krippendorff" != finding.scale_key
    if own_scale and finding.fit.estimate is not None:
        scale = SCALES["krippendorff"]
        remarks.append(
            Message(
                "The convention of {source} for alpha is stricter, and calls the value “{label}”.",
                source=scale.source,
                label=scale.band(finding.fit.estimate).label,
            )
        )
    return remarks
