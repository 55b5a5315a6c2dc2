"""The controls of the table. Each sends one edit of the plan, or one move of what is on show."""

import json
from collections.abc import Mapping

from ...messages import Phrase, Value, shorten
from ...notices import KappaError
from ...plan import Plan
from ...reporting.nodes import Attributes, Element, element
from ..controls import Controls, sets
from .column_edits import titles
from .open_sheets import OpenSheets
from .plan_edits import edited

COLUMNS_SHOWN = 30
_MOST_LISTED = 500  # columns in one menu


class TableFields:
    """One plan, the sheet and the columns of it that are on show, and their controls."""

    def __init__(self, plan: Plan, sheets: OpenSheets, draw: Controls) -> None:
        self.plan, self.sheets, self.draw = plan, sheets, draw
        self.position = position = draw.state.position
        self.source = source = sheets.source(plan, position.sheet)
        self.titles = titles(source)
        width = len(source.columns)
        self.lead = next(iter(source.places("rating", "count")), 0)
        if position.column:
            self.lead = min(int(position.column), width - 1)
        start = self.lead - self.lead % COLUMNS_SHOWN
        self.window = range(start, min(start + COLUMNS_SHOWN, width))
        # An edit must not move the table under the user's hands.
        here = {"position": {"sheet": source.sheet, "column": str(self.lead)}}
        self._along = json.dumps(here)

    def sends(self, key: str, to: str = "mark") -> Attributes:
        name = "option" if key in ("header_row", "layout") else to
        return {
            "id": f"{name}-{key.replace(':', '-')}",
            "data-option": to,
            "data-key": key,
            "data-along": self._along if to == "mark" else None,
        }

    def menu(
        self, key: str, label: Value, choices: Mapping[str, Value], chosen: str, to: str = "mark"
    ) -> Element:
        return self.draw.labelled(label, self.draw.select(choices, chosen, self.sends(key, to)))

    def text(
        self, key: str, label: Value, text: str, to: str = "mark", extra: Attributes | None = None
    ) -> Element:
        problem = None
        if self.position.refused and self.position.refused[0] == key:
            text = self.position.refused[1]
            problem = self._objection(key, text)
        attributes = {
            **self.sends(key, to),
            "type": "text",
            "value": text,
            "autocomplete": "off",
            "spellcheck": "false",
            "aria-invalid": "true" if problem else None,
            **(extra or {}),
        }
        return self.draw.labelled(label, element("input", attributes), problem=problem)

    def box(self, key: str, *, ticked: bool, to: str = "mark") -> Attributes:
        return {**self.sends(key, to), "type": "checkbox", "checked": "" if ticked else None}

    def tick(self, key: str, label: Value, *, ticked: bool, to: str = "mark") -> Element:
        box = element("input", self.box(key, ticked=ticked, to=to))
        return element("label", {"class": "check"}, box, self.draw.say(label))

    def button(
        self, name: str, label: Value, change: Mapping[str, object], style: str = "quiet"
    ) -> Element:
        attributes = {"id": f"table-{name}", "class": style, "data-along": self._along}
        return self.draw.button(label, {**attributes, **sets(change)})

    def column_choices(self, chosen: str) -> dict[str, Value]:
        """Every column, or in a very wide table those on show and a spread of the others."""
        width = len(self.titles)
        spread = range(0, width, COLUMNS_SHOWN * (width // _MOST_LISTED // COLUMNS_SHOWN + 1))
        places = {*(spread if width > _MOST_LISTED else range(width)), *self.window, width - 1}
        places.add(min(int(chosen or 0), width - 1))
        return {str(at): f"{shorten(self.titles[at], 50)} ({at + 1})" for at in sorted(places)}

    def _objection(self, key: str, text: str) -> Phrase | None:
        try:
            edited(self.draw.state, key, text, self.sheets)
        except KappaError as error:
            return error.message
        return None
