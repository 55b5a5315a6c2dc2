"""The findings as a report for others gives them: it counts units, and never names one."""

from collections.abc import Iterator, Sequence

from ..messages import Joined, Message
from ..notices import Notice
from ..options import LAYOUTS
from .finding import Finding, Findings

# A notice about the input may quote any cell, so only these are passed on as they are.
_QUOTE_NO_CELL = (
    *("ambiguous_layout", "totals_removed", "one_sided_labels", "paired_in_order"),
    *("matched_by_position", "repeats_counted_once", "clusters", "occasions"),
)


def for_others(findings: Findings) -> Findings:
    about_input = [n for n in findings.notices if n.shared or n.code in _QUOTE_NO_CELL]
    read_as = findings.read_as
    if findings.plan and findings.plan.layout == "raters_in_rows":  # whose headers name units
        read_as = Joined([Message("Read as:"), Joined([LAYOUTS["raters_in_rows"], "."], "")])
    return findings._replace(
        read_as=read_as,
        notices=list(_shared(about_input)),
        results=list(map(_without_units, findings.results)),
    )


def _without_units(finding: Finding) -> Finding:
    origin = finding.origin._replace(units=None)
    return finding._replace(origin=origin, notices=list(_shared(finding.notices)))


def _shared(notices: Sequence[Notice]) -> Iterator[Notice]:
    return (Notice(each.code, each.shared) if each.shared else each for each in notices)
