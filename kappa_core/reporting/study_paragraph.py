"""The paragraph for a report on several variables, to stand beside their table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..analysis import MEASURES
from ..messages import Joined, Message, Percent, Phrase, Plural, Quoted, Value
from . import overview
from .answers import answer_sentences, answer_sources, mover_sentence
from .blocks import Block, Paragraph
from .design_lines import shared_design
from .estimates import stated
from .finding import CodeSet, Finding, Findings
from .names import REFERENCES, name_of
from .paragraph import estimate_sentence, full_name, label_sentence, software, sources_of
from .scales import SCALES

_MOST_NAMED = 12
_MOST_ANSWERED = 4  # variables. With more, the answers stand only in each one's own paragraph.


def study_paragraph_blocks(findings: Findings) -> list[Block]:
    cited = [Paragraph(reference, "reference") for reference in study_references(findings)]
    return [Paragraph(study_paragraph(findings), "report"), *cited]


def study_paragraph(findings: Findings) -> Phrase:
    pooled = findings.frequencies
    others = [each for each in findings.results if each.origin.name not in pooled]
    return Joined(
        [
            _design(findings),
            *shared_design(findings),
            *(part for each in findings.code_sets for part in _pool(findings, each)),
            *_coefficients(others),
            overview.range_line(others) if others else None,
            overview.flagged_line(findings),
            *_merges(findings.results),
            *(sentence for each in _answered(findings) for sentence in _answers(each)),
            mover_sentence(*_answered(findings)),
            software([each.interval for each in findings.results]),
        ]
    )


def study_references(findings: Findings) -> list[str]:
    keys = {key for each in findings.results for key in sources_of(each)}
    keys |= {key for each in _answered(findings) for key in answer_sources(each)}
    for code_set in findings.code_sets:
        keys |= {"de_vries", *MEASURES[code_set.measure].sources}
        if overview.pool_label(findings, code_set):
            keys.add(overview.pool_scale(findings, code_set))
    return sorted(REFERENCES[key] for key in keys)


def _answered(findings: Findings) -> Sequence[Finding]:
    return findings.results if len(findings.results) <= _MOST_ANSWERED else ()


def _answers(finding: Finding) -> Sequence[Phrase]:
    sentences = list(answer_sentences(finding))
    opening = Message(
        "For {variable}, {name} was {value}.",
        variable=Quoted(finding.origin.name or ""),
        name=name_of(finding.analysis),
        value=stated(finding, finding.fit),
    )
    return [opening, *sentences] if sentences else []


def _between(counts: Sequence[int]) -> Value:
    return min(counts) if min(counts) == max(counts) else Joined([min(counts), max(counts)], "–")


def _design(findings: Findings) -> Phrase:
    results = findings.results
    values = {
        "raters": _between([each.analysis.ratings.rater_count for each in results]),
        "units": _between([each.fit.units for each in results]),
        "count": len(results),
    }
    if overview.is_one_set(findings):
        return Message(
            "Agreement between {raters} raters was assessed for {count} codes, on {units} units.",
            **values,
        )
    return Message(
        "Agreement between {raters} raters was assessed for {count} variables, on {units} units.",
        **values,
    )


def _pool(findings: Findings, code_set: CodeSet) -> Iterator[Phrase]:
    codes, shares = findings.codes_of(code_set), code_set.frequencies.values()
    if code_set.name:
        yield Message(
            "The set {name} had {count} codes.", name=Quoted(code_set.name), count=len(codes)
        )
    yield Message(
        "Each code was scored as present or absent, and was present in {low} to {high} of the "
        "ratings. {name} was pooled over the codes (De Vries et al., 2008).",
        low=Percent(min(shares)),
        high=Percent(max(shares)),
        name=MEASURES[code_set.measure].name,
    )
    interval = overview.pool_interval(findings, code_set)
    yield estimate_sentence(Message("The pooled kappa"), code_set.fit, interval)
    if label := overview.pool_label(findings, code_set):
        yield label_sentence(SCALES[overview.pool_scale(findings, code_set)], label)
    yield from _coefficients(codes)
    yield overview.range_line(codes)


def _coefficients(results: Sequence[Finding]) -> Iterator[Phrase]:
    alike: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in results:
        alike[str(full_name(finding.analysis))].append(finding)
    for group in alike.values():
        name = full_name(group[0].analysis)
        if len(group) == len(results) > 1:
            yield Message("{name} was computed for each.", name=name)
        else:
            names = Quoted((each.origin.name or "" for each in group), most=_MOST_NAMED)
            yield Message("{name} was computed for {names}.", name=name, names=names)


def _merges(results: Sequence[Finding]) -> Iterator[Phrase]:
    merged_in: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for finding in results:
        for pair in finding.origin.merged:
            merged_in[pair].append(finding.origin.name or "")
    for (old, new), names in merged_in.items():
        yield Plural(
            "Before the analysis, {old} was merged into {new} in the variable {names}.",
            "Before the analysis, {old} was merged into {new} in the variables {names}.",
            len(names),
            old=Quoted(old),
            new=Quoted(new),
            names=Quoted(names, most=_MOST_NAMED),
        )
