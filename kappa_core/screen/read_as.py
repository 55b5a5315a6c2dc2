"""“Read as…”: what was understood, and the controls that overrule it."""

from collections.abc import Sequence

from ..messages import Joined, Message, Value
from ..notices import Notice
from ..options import LAYOUTS
from ..reading.dataset import Reading
from ..reporting.nodes import Element, Node, element
from .controls import AUTOMATIC, Controls

_PREVIEW_COLUMNS = 60
_ROLE_NAMES = {
    "unit": Message("unit"),
    "rater": Message("rater"),
    "rating": Message("rating"),
    "count": Message("count"),
    "variable": Message("variable"),
    "text": Message("text"),
    "ignored": Message("ignored"),
}


def read_as(
    reading: Reading | None,
    notes: Sequence[Notice],
    sheets: Sequence[str],
    draw: Controls,
) -> Element:
    def content() -> list[Node | None]:
        return [
            element("div", {"class": "fields"}, *_layout_fields(reading, sheets, draw)),
        ]

    understood = reading.sentence if reading and reading.variables else None
    sentence = Joined([understood, *(note.message for note in notes)])
    change = Message("Change") if understood else Message("Choose how to read these data")
    summary: list[Node] = [
        element("span", {"data-testid": "read-as"}, draw.say(sentence)),
        " ",
        element("span", {"class": "opener"}, draw.say(change)),
    ]
    return draw.panel("read-as", summary, content, "panel")


def _layout_fields(reading: Reading | None, sheets: Sequence[str], draw: Controls) -> list[Element]:
    options = draw.state.options
    fields = [draw.choice("layout", Message("Layout"), {"": AUTOMATIC, **LAYOUTS}, options.layout)]
    if len(sheets) > 1:
        choices: dict[str, Value] = {"": AUTOMATIC, **{name: name for name in sheets}}
        fields.append(draw.choice("sheet", Message("Sheet or file"), choices, options.sheet))
    if reading is None or reading.layout != "matrix" or "header_row" in draw.state.problems:
        fields.append(
            draw.field(
                "header_row",
                Message("Header row"),
                "" if options.header_row is None else str(options.header_row),
                Message("Its row number, or 0 for none."),
            )
        )
    return fields
