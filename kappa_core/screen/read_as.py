"""“Read as…”: what was understood, and the controls that overrule it."""

from collections.abc import Sequence

from .. import limits
from ..lists import join_list
from ..messages import Joined, Message, Value, shorten
from ..notices import Notice
from ..options import LAYOUTS, Options
from ..reading.cells import GAP_CODES
from ..reading.dataset import Reading
from ..reading.labels import Labelling
from ..reporting.nodes import Element, Node, element
from .controls import Controls, sets

AUTOMATIC = Message("Automatic")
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
    labelling: Labelling | None,
    notes: Sequence[Notice],
    sheets: Sequence[str],
    options: Options,
    draw: Controls,
) -> Element:
    def content() -> list[Node | None]:
        return [
            element("div", {"class": "fields"}, *_layout_fields(reading, sheets, options, draw)),
            _preview(reading, draw) if reading and reading.columns else None,
            *(_label_fields(labelling, options, draw) if labelling else ()),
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


def _layout_fields(
    reading: Reading | None, sheets: Sequence[str], options: Options, draw: Controls
) -> list[Element]:
    fields = [draw.choice("layout", Message("Layout"), {"": AUTOMATIC, **LAYOUTS}, options.layout)]
    if len(sheets) > 1:
        choices: dict[str, Value] = {"": AUTOMATIC, **{name: name for name in sheets}}
        fields.append(draw.choice("sheet", Message("Sheet or file"), choices, options.sheet))
    if reading is None or reading.columns:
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


def _label_fields(labelling: Labelling, options: Options, draw: Controls) -> list[Element]:
    usual = () if labelling.variable.listed else GAP_CODES
    gaps = draw.field(
        "gaps",
        Message("Codes for a gap"),
        join_list(usual if options.gaps is None else options.gaps),
        Message("Separate them with commas. An empty cell is always a gap."),
    )
    spellings = {"": Message("count as one label"), "1": Message("stay apart")}
    exact = draw.choice(
        "exact_labels",
        Message("Spellings such as Yes and yes"),
        spellings,
        "1" if options.exact_labels else "",
    )
    fields = [element("div", {"class": "fields"}, gaps, exact)]
    labels = labelling.categories.labels
    if options.merge or 1 < len(labels) <= limits.CATEGORIES:
        choices = {label: shorten(label, 40) for label in labels}
        undo = draw.button(Message("Undo the merges"), sets({"merge": None}))
        merger = element(
            "div",
            {"class": "fields"},
            draw.labelled(
                Message("Merge this label"), draw.select(choices, None, {"id": "merge-old"})
            ),
            draw.labelled(
                Message("into this one"), draw.select(choices, None, {"id": "merge-new"})
            ),
            draw.button(Message("Merge them"), {"data-merge": "", "id": "merge"}),
            undo if options.merge else None,
        )
        fields.append(merger)
    return fields
