"""The report's sections, in the order that people need them."""

from collections.abc import Callable
from typing import NamedTuple

from ..messages import Joined, Message, Phrase
from . import headline
from .agreement_table import agreement_blocks, has_agreement_table
from .blocks import Block, Heading, Paragraph
from .coefficients import coefficient_blocks
from .design_lines import design_lines
from .disagreement import disagreement_blocks
from .finding import Finding, Findings
from .measurement import has_measurement, measurement_blocks
from .models import model_blocks
from .overview import overview_blocks
from .paragraph import paragraph_blocks
from .parts import group_blocks, occasion_blocks
from .raters import has_rater_pairs, has_scores, rater_blocks
from .reference import reference_blocks
from .ruler import ruler
from .sample_size import is_asked, sample_size_blocks
from .study_paragraph import study_paragraph_blocks
from .working import has_working, working_blocks

TITLE = Message("Agreement report")


class Section(NamedTuple):
    title: Phrase
    blocks: Callable[[Finding], list[Block]]
    applies: Callable[[Finding], bool] = lambda _: True


SECTIONS = {
    "paragraph": Section(Message("For your report"), paragraph_blocks),
    "measurement": Section(Message("Measurement error"), measurement_blocks, has_measurement),
    "reference": Section(
        Message("Against the reference"), reference_blocks, lambda f: f.answers.has_reference
    ),
    "models": Section(Message("Models and people"), model_blocks, lambda f: f.answers.has_models),
    "groups": Section(
        Message("Group by group"), group_blocks, lambda f: f.answers.has_parts("group")
    ),
    "occasions": Section(
        Message("Occasions and intra-rater agreement"),
        occasion_blocks,
        lambda f: f.answers.has_parts("occasion"),
    ),
    "table": Section(Message("Agreement table"), agreement_blocks, has_agreement_table),
    "disagreement": Section(Message("Where the raters disagree"), disagreement_blocks),
    "raters": Section(
        Message("Rater by rater"), rater_blocks, lambda f: has_rater_pairs(f) or has_scores(f)
    ),
    "working": Section(Message("The working"), working_blocks, has_working),
    "coefficients": Section(Message("Other coefficients and tests"), coefficient_blocks),
    "plan": Section(
        Message("How many units do I need?"),
        lambda finding: sample_size_blocks(finding.options, finding.fit),
        lambda finding: is_asked(finding.options),
    ),
}


def document(findings: Findings) -> list[Block]:
    """The whole report, as the exports print it."""
    blocks: list[Block] = [Heading(TITLE, 1), Paragraph(findings.read_as), *findings.notices]
    if len(findings.results) > 1:
        blocks += overview_blocks(findings)
        blocks += [Heading(SECTIONS["paragraph"].title, 3), *study_paragraph_blocks(findings)]
    for finding in findings.results:
        blocks += [*headline_blocks(finding), *finding.notices]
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
    if design := design_lines(finding):
        lines.append(Joined(design))
    notes = Joined([headline.reason_line(finding), *headline.scale_lines(finding)])
    return [
        Heading(Joined([headline.title(finding), value], " = ")),
        *(Paragraph(line) for line in lines[finding.interval is None :]),
        *ruler(finding),
        Paragraph(notes, "note"),
    ]
