"""“Read as…”: what was understood, and the controls that overrule it."""

from collections.abc import Sequence

from ..messages import Joined, Message, Value, shorten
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
            _preview(reading, draw) if reading and reading.columns else None,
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
    if reading is None or reading.columns or "header_row" in draw.state.problems:
        fields.append(
            draw.field(
                "header_row",
                Message("Header row"),
                "" if options.header_row is None else str(options.header_row),
                Message("Its row number, or 0 for none."),
                str(reading.header_row) if reading else "",
            )
        )
    return fields


def _preview(reading: Reading, draw: Controls) -> Element:
    columns = reading.columns[:_PREVIEW_COLUMNS]
    header = [
        element(
            "th",
            {"scope": "col"},
            draw.labelled(
                shorten(column.name, 30),
                draw.select(
                    _ROLE_NAMES,
                    column.role,
                    {"id": f"role-{at}", "data-option": "roles", "data-key": column.key},
                ),
            ),
        )
        for at, column in enumerate(columns)
    ]
    rows = [
        element(
            "tr",
            {},
            *(
                element("td", {"class": column.role}, shorten(cell, 30))
                for column, cell in zip(columns, row, strict=False)
            ),
        )
        for row in reading.preview
    ]
    cut = Message("Only the first {count} columns are shown.", count=_PREVIEW_COLUMNS)
    title = Message("The first rows, with each column's role.")
    caption = Joined([title, cut if len(reading.columns) > len(columns) else None])
    table = element(
        "table",
        {"class": "preview"},
        element("caption", {}, draw.say(caption)),
        element("thead", {}, element("tr", {}, *header)),
        element("tbody", {}, *rows),
    )
    return draw.scrolling(title, table)
