"""Above the table: the files and sheets, and what the one on show stands for."""

from ...messages import Joined, Message, Phrase, Plural, Value, shorten
from ...reporting.nodes import Element, Node, element
from ..controls import sets
from .fields import TableFields
from .sheet_edits import LEFT_OUT, PLAIN, alike, use_of

_MOST_TABS = 12
_USES = {
    PLAIN: Message("read by its columns alone"),
    "rater": Message("one rater's ratings"),
    "variable": Message("one variable"),
    "group": Message("one part of the sample"),
    "rater variable": Message("one rater's ratings of one variable"),
    "rater group": Message("one rater's ratings of one part"),
    LEFT_OUT: Message("left out"),
}
_NAME_LABELS = {
    "rater": Message("Rater's name"),
    "variable": Message("Variable's name"),
    "group": Message("Part's name"),
}


def sheet_bar(fields: TableFields) -> list[Node]:
    if len(fields.sheets.named) < 2:
        return []
    source, plan = fields.source, fields.plan
    use = use_of(source, plan)
    is_last = use != LEFT_OUT and not plan.sources[1:]
    uses = {key: name for key, name in _USES.items() if key != LEFT_OUT or not is_last}
    parts: list[Node] = [
        fields.menu("use", Message("This sheet is"), {use: _use_name(use), **uses}, use),
        *(
            fields.text(f"sheet_name:{field}", label, getattr(source, field))
            for field, label in _NAME_LABELS.items()
            if getattr(source, field)
        ),
    ]
    if plan.sources[1:]:
        label = Message("Mark the other sheets alike")
        parts.append(
            fields.tick("every_sheet", label, ticked=fields.position.every_sheet, to="position")
        )
    if others := alike(source, plan, fields.sheets):
        label = Plural(
            "Include {count} more sheet with these columns",
            "Include {count} more sheets with these columns",
            len(others),
        )
        parts.append(fields.button("alike", label, {"mark": {"include_alike": ""}}))
    if not is_last:
        alone = {"guess": {"sheet": source.sheet}}
        parts.append(fields.button("alone", Message("Read this sheet alone"), alone))
    return [_chooser(fields), element("div", {"class": "line"}, *parts)]


def _chooser(fields: TableFields) -> Element:
    planned = {source.sheet: use_of(source, fields.plan) for source in fields.plan.sources}
    uses = {name: _use_name(planned.get(name, LEFT_OUT)) for name in fields.sheets.named}
    say, shown, label = fields.draw.say, fields.source.sheet, Message("File or sheet on show")
    if len(uses) > _MOST_TABS:
        choices: dict[str, Value] = {name: Joined([name, use], ": ") for name, use in uses.items()}
        return element(
            "div", {"class": "line"}, fields.menu("sheet", label, choices, shown, "position")
        )
    tabs = (
        element(
            "button",
            {
                "type": "button",
                "id": f"sheet-{at}",
                "class": None if name in planned else "left-out",
                "aria-pressed": "true" if name == shown else "false",
                **sets({"position": {"sheet": name}}),
            },
            element("span", {}, shorten(name, 50)),
            " ",
            element("small", {}, say(use)),
        )
        for at, (name, use) in enumerate(uses.items())
    )
    return element("div", {"class": "sheets", "role": "group", "aria-label": say(label)}, *tabs)


def _use_name(use: str) -> Phrase:
    return _USES.get(use) or Joined([_USES[field] for field in use.split()], ", ")
