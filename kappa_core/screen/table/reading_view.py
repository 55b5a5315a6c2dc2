"""How the data were read: drawn on their table, or for a matrix said in one line."""

from collections.abc import Sequence
from itertools import islice

from ...messages import Joined, Message, Phrase, Plural, Quoted, Value
from ...notices import KappaError, Notice, Question
from ...options import GUESS_OPTIONS, LAYOUTS, Options
from ...plan import Plan
from ...reading.dataset import Reading
from ...reading.sheet import is_filled
from ...reporting.nodes import Element, Node, element
from ..controls import AUTOMATIC, Controls
from ..grid import LARGEST
from . import run_form, runs
from .data_table import data_table, pager, pictured
from .fields import TableFields
from .open_sheets import OpenSheets
from .position import Position
from .row_settings import row_settings
from .sheet_bar import sheet_bar

_LAYOUT = Message("Layout")
_OWN = "own"
_AFRESH = {
    "plan": Message("Your marks did not fit the changed data, which were read afresh."),
    "rows": Message("The text changed, so the rows to leave out were worked out afresh."),
}


def is_matrix(sheets: OpenSheets, options: Options, error: KappaError | None) -> bool:
    """Whether the data are a matrix, or one that is still being typed or has a slip in it."""
    if isinstance(error, Question) and options.layout != "matrix":
        return False
    plan = sheets.plan(options)
    if plan.sources[0].matrix:
        return True
    if (
        options.reading
        or options.layout not in (None, "matrix")
        or any(plan.having("rating", "count"))
    ):
        return False
    sheet, *others = sheets.named.values()
    rows = list(islice(filter(is_filled, sheet.rows()), LARGEST + 2))
    inner = "".join(cell for row in rows[1:] for cell in row[1:])
    square = len(rows) - 1 <= max(map(len, rows)) <= LARGEST
    return square and not (others or sheet.file) and sum(map(str.isalpha, inner)) <= len(inner) / 2


def matrix_line(
    reading: Reading | None, notes: Sequence[Notice], sheets: OpenSheets, draw: Controls
) -> Element:
    def content() -> list[Node]:
        options = draw.state.options
        menus = [_guess_menu("layout", _LAYOUT, dict(LAYOUTS), options.layout, draw)]
        if len(sheets.named) > 1:
            names: dict[str, Value] = {name: name for name in sheets.named}
            menus.append(_guess_menu("sheet", Message("Sheet or file"), names, options.sheet, draw))
        return [element("div", {"class": "fields"}, *menus)]

    sentence = Joined([reading.sentence if reading else None, *(note.message for note in notes)])
    change = Message("Change") if reading else Message("Choose how to read these data")
    summary: list[Node] = [
        element("span", {"data-testid": "read-as"}, draw.say(sentence)),
        " ",
        element("span", {"class": "opener"}, draw.say(change)),
    ]
    return draw.panel("read-as", summary, content, "panel")


def table_view(
    reading: Reading | None,
    notes: Sequence[Notice],
    error: KappaError | None,
    sheets: OpenSheets,
    draw: Controls,
) -> Element:
    fields = TableFields(sheets.plan(draw.state.options), sheets, draw)
    marking = run_form.PANEL in draw.opened
    picked = set(runs.chosen(draw.state.run, fields.source)) if marking else set()
    in_force, fold = row_settings(fields)
    return element(
        "div",
        {"data-testid": "table"},
        element("div", {}, *sheet_bar(fields)),
        *data_table(fields, picked),
        pager(fields),
        _account(reading, notes, draw),
        element("p", {"id": "to-output"}, _pointer(error, draw) if error else None),
        element("div", {"class": "line"}, *_basics(fields), *in_force),
        element(
            "div", {"class": "line folds"}, run_form.run_form(fields), fold, *_fresh_starts(fields)
        ),
    )


def previews(error: KappaError | None, sheets: OpenSheets, draw: Controls) -> list[Node]:
    """For each answer that is a plan, the table as it would then be read."""
    from_the_start = Controls(draw.state._replace(position=Position()), ())
    found: list[Node] = []
    for at, answer in enumerate(error.actions if isinstance(error, Question) else ()):
        if planned := answer.changes.get("reading"):
            plan = Plan.from_json(planned)
            title = Message("With answer {number}, the table is read like this.", number=at + 1)
            names = Message("Read {sheets}.", sheets=Quoted(each.sheet for each in plan.sources))
            caption = Joined([title, names if len(sheets.named) > 1 else None])
            table = pictured(TableFields(plan, sheets, from_the_start))
            attributes = {"data-preview": str(at), "hidden": ""}
            found.append(element("div", attributes, element("p", {}, draw.say(caption)), table))
    return found


def _guess_menu(
    option: str, label: Phrase, choices: dict[str, Value], chosen: str | None, draw: Controls
) -> Element:
    sends = {"id": f"option-{option}", "data-option": "guess", "data-key": option}
    return draw.labelled(label, draw.select({"": AUTOMATIC, **choices}, chosen, sends))


def _basics(fields: TableFields) -> list[Node]:
    options = fields.draw.state.options
    layouts: dict[str, Value] = dict(LAYOUTS)
    if options.reading:
        layouts[_OWN] = Message("As marked in the table")
    header = str(fields.source.header_row)
    label = Message("Header row (0 for none)")
    return [
        _guess_menu(
            "layout", _LAYOUT, layouts, _OWN if options.reading else options.layout, fields.draw
        ),
        fields.text("header_row", label, header, extra={"inputmode": "numeric", "size": 3}),
    ]


def _fresh_starts(fields: TableFields) -> list[Node]:
    options = fields.draw.state.options
    buttons: list[Node] = [
        fields.button("clear", Message("Clear every mark"), {"mark": {"clear": ""}})
    ]
    if options.only((*GUESS_OPTIONS, "reading", "blanks", "loose_ids")).chosen():
        label = Message("Go back to the automatic reading")
        buttons.append(fields.button("automatic", label, {"guess": {}}))
    return buttons


def _account(reading: Reading | None, notes: Sequence[Notice], draw: Controls) -> Element:
    say, afresh = draw.say, _AFRESH.get(draw.state.position.afresh)
    lines: list[Node] = [element("p", {"class": "warns"}, say(afresh))] if afresh else []
    if reading:
        counts = element("strong", {"data-testid": "counts"}, say(_counts(reading)))
        lines.append(element("p", {}, counts, " ", say(reading.sentence)))
    for note in sorted(notes, key=lambda note: note.code == "reading"):
        style = "note" if note.code == "reading" else "warns"
        lines += [
            element("p", {"class": style}, say(note.message)),
            *map(draw.action, note.actions),
        ]
    return element("div", {"class": "account", "data-testid": "read-as"}, *lines)


def _pointer(error: KappaError, draw: Controls) -> Element:
    """A file's table may push what stands in the result's place off the screen."""
    if isinstance(error, Question):
        text = Message("There is a question about these data, below.")
    else:
        text = Message("There is no result yet. See below for what to do next.")
    return element("a", {"href": "#output"}, draw.say(text))


def _counts(reading: Reading) -> Phrase:
    variables = reading.variables
    *fewer, units = sorted({sum(each.patterns.values()) for each in variables} or {0})
    raters = len({rater for each in variables for rater in each.raters})
    parts = [
        Plural("Up to {count} unit", "Up to {count} units", units)
        if fewer
        else Plural("{count} unit", "{count} units", units),
        Plural("{count} rater", "{count} raters", raters) if raters else None,
        Plural("{count} variable", "{count} variables", len(variables)),
    ]
    return Joined([Joined(parts, ", "), "."], "")
