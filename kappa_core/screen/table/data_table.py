"""The first rows of a sheet, with each column's role drawn above them."""

from collections.abc import Collection, Mapping, Sequence

from ...messages import Joined, Message, Phrase, Quoted, Value, shorten
from ...plan import KEY_ROLES, Column, Source
from ...reading.cells import column_letters
from ...reading.sheet import is_filled
from ...reporting.nodes import Attributes, Element, Node, element
from .column_edits import UNIT_RATINGS, menu_role, names_raters, spellings
from .fields import COLUMNS_SHOWN, TableFields
from .open_sheets import Line

_ROWS, _MORE_ROWS = 5, 50
_LONGEST_CELL, _LONGEST_HEADER = 60, 120
_MOST_SUGGESTIONS = 100
ROLE_NAMES = {
    "ignored": Message("ignored"),
    "rating": Message("ratings"),
    UNIT_RATINGS: Message("ratings of one unit"),
    "unit": Message("names the unit"),
    "rater": Message("names the rater of each row"),
    "variable": Message("names the variable of each row"),
    "count": Message("counts"),
    "text": Message("the text that was rated"),
    "reference": Message("the correct answer"),
    "group": Message("names the unit's group"),
    "occasion": Message("names the occasion"),
    "cluster": Message("names the unit's cluster"),
}
_ONE_RATERS = Message("one rater's ratings")
NAME_LABELS = {
    "variable": Message("Variable"),
    "rater": Message("Rater"),
    "unit": Message("Unit"),
    "category": Message("Category"),
}


def data_table(fields: TableFields, picked: Collection[int]) -> list[Node]:
    """`picked` are the columns that the form for many columns would change."""
    source, say = fields.source, fields.draw.say
    lines = _lines(fields)
    controls = [
        element("td", {"class": _tint(source.columns[at])}, *_controls(at, lines, fields))
        for at in fields.window
    ]
    rows = [_row(line, _row_switch(line[0], fields), fields) for line in lines]
    table = _table(fields, controls, rows, picked)
    attributes: Attributes = {
        "class": "scrolls",
        "tabindex": 0,
        "role": "group",
        "aria-label": say(Message("Your data, and how each column is read")),
        # Another key makes another element, which is scrolled to its leading column.
        "data-key": f"{source.sheet}:{fields.lead}",
    }
    lists = [_suggestions(field, fields) for field in ("variable", "rater")]
    return [element("div", attributes, table), *lists]


def pictured(fields: TableFields) -> Element:
    """The same table with words in place of controls, to show what an answer means."""
    source, say = fields.source, fields.draw.say
    matrix = fields.plan.sources[0].matrix

    def role(column: Column) -> Element:
        name = element("strong", {}, say(_role_names(column, source)[menu_role(column)]))
        names = (element("small", {}, say(each)) for each in column_names(column))
        return element("td", {"class": _tint(column)}, name, *names)

    roles = [] if matrix else [role(source.columns[at]) for at in fields.window]
    rows = [
        _row(
            line, str(line[0]), fields, matrix.columns if matrix and line[0] in matrix.rows else ()
        )
        for line in _lines(fields)
    ]
    return element("div", {"class": "scrolls"}, _table(fields, roles, rows, ()))


def column_names(column: Column) -> list[Phrase]:
    return [
        Joined([label, shorten(name, _LONGEST_CELL)], ": ")
        for field, label in NAME_LABELS.items()
        if (name := getattr(column, field))
    ]


def pager(fields: TableFields) -> Element:
    """The ways to other columns and to more rows, where there are any."""
    window, width, more = fields.window, len(fields.titles), fields.position.more_rows
    parts: list[Node] = []
    if width > COLUMNS_SHOWN:
        place = Message(
            "Columns {first} to {last} of {count}",
            first=window.start + 1,
            last=window.stop,
            count=width,
        )
        lead = str(fields.lead)
        parts += [
            element("span", {}, fields.draw.say(place)),
            _step("earlier", Message("Earlier columns"), window.start - COLUMNS_SHOWN, fields),
            _step("later", Message("Later columns"), window.stop, fields),
            fields.menu("column", Message("Go to"), fields.column_choices(lead), lead, "position"),
        ]
    if more or len(fields.sheets.excerpt(fields.source._replace(left_out=()), _ROWS + 1)) > _ROWS:
        label = Message("Show fewer rows") if more else Message("Show more rows")
        parts.append(fields.button("rows", label, {"position": {"more_rows": not more}}))
    return element("div", {"class": "line pager"}, *parts)


def _step(name: str, label: Phrase, column: int, fields: TableFields) -> Element:
    tag, attributes, children = fields.button(name, label, {"position": {"column": str(column)}})
    if 0 <= column < len(fields.titles):
        return tag, attributes, children
    # Not `disabled`, which would drop the keyboard's focus at the last step.
    return tag, {**attributes, "data-set": None, "aria-disabled": "true"}, children


def _lines(fields: TableFields) -> list[Line]:
    return fields.sheets.excerpt(fields.source, _MORE_ROWS if fields.position.more_rows else _ROWS)


def _table(
    fields: TableFields, roles: Sequence[Node], rows: Sequence[Node], picked: Collection[int]
) -> Element:
    def header(at: int) -> Element:
        column = fields.source.columns[at]
        attributes = {
            "scope": "col",
            "class": _tint(column) + " picked" * (at in picked),
            "data-lead": "" if at == fields.lead else None,
        }
        name = shorten(column.name, _LONGEST_HEADER) or column_letters(at)
        return element("th", attributes, element("span", {}, name))

    corner = element("th", {"scope": "col"}, fields.draw.say(Message("Row")))
    return element(
        "table",
        {"class": "data"},
        element(
            "thead",
            {},
            element("tr", {}, corner, *map(header, fields.window)),
            element("tr", {}, element("td", {}), *roles) if roles else None,
        ),
        element("tbody", {}, *rows),
    )


def _row(line: Line, start: Node, fields: TableFields, counts: Collection[int] = ()) -> Element:
    """`counts` are the columns, from 1, in which the row is part of a matrix."""
    (number, row), columns = line, fields.source.columns
    cells = (
        element(
            "td",
            {"class": "rated" if at + 1 in counts else _tint(columns[at])},
            shorten(row[at], _LONGEST_CELL) if at < len(row) else "",
        )
        for at in fields.window
    )
    attributes = {"class": "left-out" if number in fields.source.left_out else None}
    return element("tr", attributes, element("th", {"scope": "row"}, start), *cells)


def _row_switch(number: int, fields: TableFields) -> Element:
    name = fields.draw.say(Message("Use row {row}", row=number))
    box = fields.box(f"row:{number}", ticked=number not in fields.source.left_out)
    return element("label", {}, element("input", {**box, "aria-label": name}), str(number))


def _controls(at: int, lines: Sequence[Line], fields: TableFields) -> list[Node]:
    source, say = fields.source, fields.draw.say
    column, title = source.columns[at], shorten(fields.titles[at], _LONGEST_HEADER)
    menu = fields.draw.select(
        _role_names(column, source),
        menu_role(column),
        {**fields.sends(f"role:{at}"), "aria-label": title},
    )

    def name(field: str) -> Element:
        label = NAME_LABELS[field]
        extra = {
            "aria-label": say(Message("{field} of {column}", field=label, column=Quoted(title))),
            "list": f"{field}-names" if field in ("variable", "rater") else None,
            "placeholder": say(Message("unnamed")),
        }
        return fields.text(f"name:{field}:{at}", label, getattr(column, field), extra=extra)

    controls: list[Node] = [menu, *map(name, _name_fields(column, source))]
    has_holes = any(not is_filled(row[at : at + 1]) for _, row in lines)
    if column.carried or (has_holes and column.role in (*KEY_ROLES, "rater", "variable")):
        carried = Message("An empty cell repeats the one above")
        controls.append(fields.tick(f"carried:{at}", carried, ticked=column.carried))
    return controls


def _name_fields(column: Column, source: Source) -> list[str]:
    if column.role == "count":
        return ["category"] if column.category or not source.having("rating") else []
    if column.role != "rating":
        return []
    has_rater = column.rater or not (column.unit or names_raters(source))
    return ["variable", *["rater"] * bool(has_rater), *["unit"] * bool(column.unit)]


def _role_names(column: Column, source: Source) -> Mapping[str, Value]:
    own_rater = column.rater if menu_role(column) == "rating" else not names_raters(source)
    return ROLE_NAMES | {"rating": _ONE_RATERS} if own_rater else ROLE_NAMES


def _tint(column: Column) -> str:
    return {"rating": "rated", "count": "rated", "ignored": "ignored"}.get(column.role, "naming")


def _suggestions(field: str, fields: TableFields) -> Element:
    names = list(spellings(fields.plan, field).values())[:_MOST_SUGGESTIONS]
    options = (element("option", {"value": name}) for name in names)
    return element("datalist", {"id": f"{field}-names"}, *options)
