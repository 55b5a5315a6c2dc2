"""Native controls. Their `data-` attributes tell the page's script what to send back."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence

from ..messages import Language, Message, Value
from ..notices import Action
from ..reporting.blocks import Figure, Folded, Paragraph, Table
from ..reporting.drawing import Drawing
from ..reporting.nodes import Attributes, Element, Node, element


def sets(changes: Mapping[str, object]) -> Attributes:
    """The attribute that makes an element change options when it is pressed."""
    return {"data-set": json.dumps(changes)}


class Controls(Drawing):
    """Draws blocks with their buttons, and the page's own controls."""

    def __init__(self, say: Language, opened: Collection[str]) -> None:
        super().__init__(say)
        self.opened = opened

    def button(self, label: Value, attributes: Attributes) -> Element:
        return element("button", {"type": "button", **attributes}, self.say(label))

    def labelled(self, label: Value, control: Element, hint: Value = None) -> Element:
        note = None if hint is None else element("small", {}, self.say(hint))
        return element("label", {}, element("span", {}, self.say(label)), control, note)

    def select(
        self, choices: Mapping[str, Value], chosen: str | None, attributes: Attributes
    ) -> Element:
        options = [element("option", {"value": v}, self.say(name)) for v, name in choices.items()]
        return element("select", {**attributes, "value": chosen or ""}, *options)

    def choice(
        self, option: str, label: Value, choices: Mapping[str, Value], chosen: str | None
    ) -> Element:
        attributes = {"id": f"option-{option}", "data-option": option}
        return self.labelled(label, self.select(choices, chosen, attributes))

    def field(
        self,
        option: str,
        label: Value,
        text: str,
        hint: Value = None,
        placeholder: str = "",
        key: str | None = None,
    ) -> Element:
        attributes = {
            "id": f"option-{option}",
            "data-option": option,
            "data-key": key,
            "type": "text",
        }
        shown = {
            "value": text,
            "placeholder": placeholder,
            "autocomplete": "off",
            "spellcheck": "false",
        }
        return self.labelled(label, element("input", {**attributes, **shown}), hint)

    def panel(
        self,
        name: str,
        summary: Sequence[Node],
        content: Callable[[], Sequence[Node | None]],
        style: str,
    ) -> Element:
        """A disclosure whose content is not computed until it is open."""
        is_open = name in self.opened
        return element(
            "details",
            {"id": name, "class": style, "open": "" if is_open else None},
            element("summary", {}, *summary),
            element("div", {}, *(content() if is_open else ())),
        )

    def scrolling(self, label: Value, content: Element) -> Element:
        attributes: Attributes = {
            "class": "scrolls",
            "tabindex": 0,
            "role": "group",
            "aria-label": self.say(label),
        }
        return element("div", attributes, content)

    def action(self, action: Action) -> Element:
        outcome = element("span", {}, self.say(action.outcome or ""))
        button = self.button(action.label, sets(action.changes))
        return element("p", {"class": "action"}, button, " ", outcome)

    def paragraph(self, paragraph: Paragraph) -> Element:
        if paragraph.style != "report":
            return super().paragraph(paragraph)
        return element(
            "p", {"class": "report", "data-testid": "paragraph"}, self.say(paragraph.text)
        )

    def table(self, table: Table) -> Element:
        copy = self.button(Message("Copy table"), {"data-copy": "table", "class": "quiet"})
        return element(
            "div", {"class": "table"}, self.scrolling(table.caption, super().table(table)), copy
        )

    def figure(self, figure: Figure) -> Element:
        caption = element(
            "figcaption", {}, self.say(figure.caption), " ", self.picture_button(figure)
        )
        return element("figure", {}, self.scrolling(figure.caption, figure.draw(self.say)), caption)

    def picture_button(self, figure: Figure) -> Element:
        attributes = {"data-export": f"{figure.name}-svg", "class": "quiet"}
        return self.button(Message("Download picture"), attributes)

    def folded(self, folded: Folded) -> Element:
        return self.panel(
            f"fold-{folded.name}",
            [self.say(folded.title)],
            lambda: self.blocks(folded.blocks()),
            "fold",
        )
