"""The menu of downloads."""

from collections.abc import Sequence

from ..messages import Message
from ..reporting.exports import FORMATS
from ..reporting.finding import Finding
from ..reporting.nodes import Element, Node, element
from .controls import Controls


def downloads(results: Sequence[Finding], draw: Controls) -> Element:
    """It stays in place while there is no result, so that typing does not move the header."""
    if results:
        reports = [name for name in FORMATS if "-" not in name]
        pictures = ["scale-svg"] if len(results) == 1 and results[0].label else []
        groups: list[list[Node]] = [
            export_buttons(reports, draw),
            export_buttons([*pictures, *sheets_of_units(results)], draw),
            [draw.button(Message("Print"), {"data-print": ""})],
        ]
    else:
        groups = [[draw.say(Message("There is no result to download yet."))]]
    return element(
        "details",
        {"id": "exports"},
        element("summary", {"class": "button"}, draw.say(Message("Download"))),
        element("div", {}, *(element("p", {}, *group) for group in groups if group)),
    )


def sheets_of_units(results: Sequence[Finding]) -> list[str]:
    listable = any(each.origin.units and each.disputed_count for each in results)
    return ["disagreements-xlsx", "disagreements-csv"] if listable else []


def export_buttons(formats: Sequence[str], draw: Controls) -> list[Node]:
    return [draw.button(FORMATS[name].title, {"data-export": name}) for name in formats]
