"""What a plan says about rows and cells. A setting stays folded away until it is in force."""

from collections.abc import Iterator, Mapping, Sequence

from ...messages import Message, Quoted, Value, shorten
from ...reporting.nodes import Element, Node, element
from .column_edits import names_raters
from .fields import TableFields
from .plan_edits import cells_in_force
from .sheet_edits import rows_text

PANEL = "rows-and-cells"
_Setting = tuple[Element, bool]  # a control, and whether it says anything unusual
_MIXED = "mixed"
_REPEATS = {
    "ask": Message("ask, if the ratings differ"),
    "last": Message("the last row counts"),
    "codes": Message("each row is one more code"),
}
_SEPARATORS = {
    "": Message("one label"),
    ";": Message("codes, with ; between"),
    ",": Message("codes, with commas between"),
    "|": Message("codes, with | between"),
    "+": Message("codes, with + between"),
    "/": Message("codes, with / between"),
    " ": Message("codes, with spaces between"),
    "\n": Message("codes, one to a line"),
}
_BLANKS = {"gap": Message("no rating was given"), "absent": Message("no code applies")}


def row_settings(fields: TableFields) -> tuple[list[Node], Element]:
    """The settings in force, and the fold. While that is open, it holds them all."""
    settings = [*_rows(fields), *_cells(fields)]
    is_open = PANEL in fields.draw.opened
    fold = fields.draw.opener(
        PANEL,
        Message("Rows, repeats and blanks"),
        lambda: [element("div", {"class": "fields"}, *(control for control, _ in settings))],
    )
    return [control for control, in_force in settings if in_force and not is_open], fold


def _rows(fields: TableFields) -> Iterator[_Setting]:
    source, plan = fields.source, fields.plan
    example = {"placeholder": "2, 7, 10-12"}
    rows = fields.text(
        "left_out", Message("Rows left out"), rows_text(source.left_out), extra=example
    )
    refused = fields.position.refused
    yield rows, bool(source.left_out or (refused and refused[0] == "left_out"))
    repeats = Message("If a rater repeats a unit")
    yield fields.menu("repeats", repeats, _REPEATS, plan.repeats), plan.repeats != "ask"
    unnamed = not names_raters(source) and any(
        not (column.rater or column.unit) for column in source.having("rating")
    )
    if unnamed or plan.raters_take_turns:
        turns = Message("Each unit's rows come from the same raters, in the same order")
        yield fields.tick("turns", turns, ticked=plan.raters_take_turns), True
    loose = Message("Ids such as P17 and p-017 are one unit")
    yield fields.tick("loose_ids", loose, ticked=plan.loose_ids), plan.loose_ids
    if source.header_row:
        again = Message("Leave out rows that repeat the header")
        yield fields.tick("header_repeats", again, ticked=source.header_repeats), False


def _cells(fields: TableFields) -> Iterator[_Setting]:
    every = cells_in_force(fields.plan, fields.draw.state.options)
    if not every:
        return
    wanted = fields.position.cells_of
    shown = [cells for cells in every if wanted and cells.variable == wanted] or every
    lists = any(cells.separators for cells in every)
    absent = any(cells.blanks == "absent" for cells in every)
    if every[1:]:
        names: dict[str, Value] = {c.variable: shorten(c.variable, 50) for c in every if c.variable}
        choices = {"": Message("every variable"), **names}
        chosen = wanted if wanted in names else ""
        yield (
            fields.menu("cells_of", Message("Cells of"), choices, chosen, "position"),
            lists or absent,
        )
    marks = [cells.separators for cells in shown]
    separators: dict[str, Value] = dict(_SEPARATORS)
    separators.setdefault(
        marks[0], Message("codes, with {marks} between", marks=Quoted(list(marks[0])))
    )
    yield _common("separators", Message("A cell holds"), separators, marks, fields), lists
    blanks = [cells.blanks for cells in shown]
    meanings = _BLANKS if all(blanks) else {"": Message("not yet known"), **_BLANKS}
    yield (
        _common("blanks", Message("A blank means that"), meanings, blanks, fields),
        absent or lists,
    )


def _common(
    key: str, label: Value, choices: Mapping[str, Value], values: Sequence[str], fields: TableFields
) -> Element:
    """A menu for several variables, which may not all have the same value."""
    if len(set(values)) == 1:
        return fields.menu(key, label, choices, values[0])
    mixed = {"value": _MIXED, "disabled": ""}
    first = element("option", mixed, fields.draw.say(Message("it differs by variable")))
    menu = element(
        "select", {**fields.sends(key), "value": _MIXED}, first, *fields.draw.options(choices)
    )
    return fields.draw.labelled(label, menu)
