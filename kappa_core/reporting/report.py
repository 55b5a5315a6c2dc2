"""The report's sections, in the order that people need them."""

from collections.abc import Callable
from typing import NamedTuple

from ..messages import Joined, Message, Percent, Phrase, Value
from ..notices import Notice
from . import headline
from .agreement_table import agreement_blocks, has_agreement_table
from .blocks import Block, Heading, Paragraph, Table
from .choices import choices, with_outcomes
from .coefficients import coefficient_blocks
from .disagreement import disagreement_blocks
from .explanations import explanations
from .finding import Finding, Findings
from .names import name_of, span
from .paragraph import paragraph_blocks
from .plan import is_planned, plan_blocks
from .raters import has_rater_pairs, has_scores, rater_blocks
from .ruler import ruler
from .working import has_working, working_blocks

TITLE = Message("Agreement report")


class Section(NamedTuple):
    title: Phrase
    blocks: Callable[[Finding], list[Block]]
    applies: Callable[[Finding], bool] = lambda _: True


SECTIONS = {
    "paragraph": Section(Message("For your report"), paragraph_blocks),
    "table": Section(Message("Agreement table"), agreement_blocks, has_agreement_table),
    "disagreement": Section(Message("Where the raters disagree"), disagreement_blocks),
    "raters": Section(
        Message("Rater by rater"), rater_blocks, lambda f: has_rater_pairs(f) or has_scores(f)
    ),
    "working": Section(Message("The working"), working_blocks, has_working),
    "coefficients": Section(Message("Other coefficients and tests"), coefficient_blocks),
    "plan": Section(
        Message("How many units do I need?"),
        lambda finding: plan_blocks(finding.options, finding.fit),
        lambda finding: is_planned(finding.options),
    ),
}


def input_notices(findings: Findings, finding: Finding) -> list[Notice]:
    return [with_outcomes(notice, finding) for notice in findings.notices]


def result_notices(finding: Finding) -> list[Notice]:
    return [*choices(finding), *explanations(finding)]


def document(findings: Findings) -> list[Block]:
    """The whole report, as the exports print it."""
    results = findings.results
    blocks: list[Block] = [Heading(TITLE, 1), Paragraph(findings.read_as)]
    blocks += input_notices(findings, results[0])
    if len(results) > 1:
        blocks.append(summary_table(findings))
    for finding in results:
        blocks += [*headline_blocks(finding), *result_notices(finding)]
        for section in SECTIONS.values():
            if section.applies(finding):
                blocks += [Heading(section.title, 3), *section.blocks(finding)]
    return blocks


def headline_blocks(finding: Finding) -> list[Block]:
    value = Joined([headline.shown(finding.fit.estimate), finding.label], ", ")
    lines = [
        Joined([headline.interval_line(finding), headline.classical_line(finding)], "; "),
        Joined(headline.facts(finding), " · "),
    ]
    notes = Joined([headline.reason_line(finding), *headline.scale_lines(finding)])
    return [
        Heading(Joined([headline.title(finding), value], " = ")),
        *(Paragraph(line) for line in lines[finding.interval is None :]),
        *ruler(finding),
        Paragraph(notes, "note"),
    ]


def summary_table(findings: Findings) -> Table:
    def row(finding: Finding) -> list[Value]:
        analysis, interval = finding.analysis, finding.interval
        return [
            finding.origin.name,
            name_of(analysis),
            finding.fit.estimate,
            interval and span(interval.low, interval.high),
            finding.label,
            None if analysis.measured else Percent(analysis.exact_agreement),
            finding.fit.units,
        ]

    header = [
        Message("Variable"),
        Message("Coefficient"),
        Message("Estimate"),
        Message("{level} interval", level=Percent(findings.options.confidence, 4)),
        Message("Label"),
        Message("Observed agreement"),
        Message("Units"),
    ]
    return Table(Message("All variables"), header, list(map(row, findings.results)))
