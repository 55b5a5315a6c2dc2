"""The result card, and the table of all variables above it."""

from ..messages import Joined, Message
from ..reporting import headline
from ..reporting.finding import Finding, Findings
from ..reporting.nodes import Element, Node, element
from ..reporting.report import summary_table
from ..reporting.ruler import ruler
from .controls import Controls


def card(finding: Finding, draw: Controls) -> list[Node]:
    say, estimate = draw.say, finding.fit.estimate
    classical = headline.classical_line(finding)
    notes = Joined([headline.reason_line(finding), *headline.scale_lines(finding)])
    *facts, last_fact = map(say, headline.facts(finding))
    fact_nodes = [node for fact in facts for node in (element("span", {}, f"{fact}\xa0·"), " ")]
    return [
        element("h2", {}, say(headline.title(finding))),
        element(
            "p",
            {"class": "headline"},
            _hook("estimate", say(headline.shown(estimate))),
            " ",
            _hook("label", say(finding.label or "")),
        ),
        element(
            "p",
            {"class": "intervals"},
            _hook("interval", say(headline.interval_line(finding) or "")),
            " ",
            element("span", {"class": "note"}, say(classical or "")),
        ),
        *(figure.draw(say) for figure in ruler(finding)),
        element("p", {"data-testid": "facts"}, *fact_nodes, element("span", {}, last_fact)),
        element("p", {"class": "note"}, say(notes)),
    ]


def empty_card(draw: Controls) -> list[Node]:
    hooks = (_hook(name, "") for name in ("estimate", "label", "interval", "paragraph"))
    return [
        element("h2", {}, draw.say(Message("Result"))),
        element("p", {"hidden": ""}, *hooks),
    ]


def variables(findings: Findings, shown: Finding, draw: Controls) -> list[Node]:
    if len(findings.results) < 2:
        return []
    names = {name: name for finding in findings.results if (name := finding.origin.name)}
    chooser = draw.choice("variable", Message("Show the details of"), names, shown.origin.name)
    return [draw.table(summary_table(findings)), chooser]


def _hook(name: str, text: str) -> Element:
    return element("span", {"data-testid": name}, text)
