"""The form that gives the same settings to many variables in one go."""

from collections.abc import Mapping, Sequence

from ..messages import Message, Phrase, shorten
from ..reporting.names import LEVEL_WORDS, WEIGHT_NAMES
from ..reporting.nodes import Element, Node, element
from . import edits
from . import variable_settings as own
from .controls import AUTOMATIC, Controls

_LEAVE = Message("leave as it is")


def many_settings(names: Sequence[str], draw: Controls) -> Element:
    # These controls are given no value, so they keep what the user put in them until it is sent.
    def menu(name: str, label: Phrase, choices: Mapping[str, Phrase]) -> Element:
        offered = {edits.LEAVE: _LEAVE, edits.AUTOMATIC: AUTOMATIC, **choices}
        attributes = {"id": f"many-{name}", "name": name}
        return draw.labelled(label, element("select", attributes, *draw.options(offered)))

    def text(name: str, label: Phrase) -> Element:
        attributes = {"id": f"many-{name}", "name": name, "type": "text", "autocomplete": "off"}
        return draw.labelled(label, element("input", {**attributes, "spellcheck": "false"}))

    def tick(name: str) -> Element:
        box = {"type": "checkbox", "name": "variable", "value": name, "checked": ""}
        return element("label", {"class": "check"}, element("input", box), shorten(name, 40))

    def content() -> list[Node]:
        chooser = element(
            "fieldset",
            {},
            element("legend", {}, draw.say(Message("For these variables"))),
            element("div", {"class": "ticks"}, *map(tick, names)),
            draw.button(Message("Tick all"), {"data-tick": "all", "class": "quiet"}),
            draw.button(Message("Tick none"), {"data-tick": "", "class": "quiet"}),
        )
        fields = [
            menu("level", Message("Level"), LEVEL_WORDS),
            menu("measure", own.COEFFICIENT, own.MEASURE_NAMES),
            menu("weights", own.WEIGHTS, WEIGHT_NAMES),
            text("order", own.ORDER),
            text("gaps", own.GAPS),
            text("old", own.MERGE_OLD),
            text("new", own.MERGE_NEW),
        ]
        submit = {"id": "set-many", "data-submit": "", "class": "primary"}
        form = element(
            "div",
            {"data-form": "set_many"},
            chooser,
            element("div", {"class": "fields"}, *fields),
            draw.button(Message("Apply to the ticked variables"), submit),
        )
        return [form]

    return draw.opener("many", Message("Set several variables at once"), content)
