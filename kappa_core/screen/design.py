"""The controls that say which raters are models or the reference, and which two to compare."""

from collections.abc import Sequence

from ..analysis.contrast import Contrast
from ..lists import join_list
from ..messages import Message, Value, shorten
from ..reading.dataset import Reading
from ..reporting.estimates import MOST_COMPARED
from ..reporting.nodes import Element, Node, element
from .controls import Controls, sets

_MOST_OFFERED = 60
_LONGEST_NAME = 40


def cast_panel(reading: Reading | None, draw: Controls) -> list[Node]:
    """Nothing for counts, whose raters have no names of their own."""
    if reading is None or reading.plan is None or reading.layout in ("matrix", "counts"):
        return []
    variables, options = reading.variables, draw.state.options
    if any(each.design.headline == "self" or not each.raters for each in variables):
        return []

    def content() -> list[Node]:
        references = [each.design.reference for each in variables if each.design.reference]
        models = list(dict.fromkeys(name for each in variables for name in each.design.models))
        raters = dict.fromkeys(n for each in variables for n in (each.everyone or each).raters)
        names = list(dict.fromkeys([*list(raters)[:_MOST_OFFERED], *models, *references]))
        offered = [name for name in names if name not in models]
        # A reference that a column's role gives is taken away there, and not here.
        by_role = references and options.reference is None
        choices: dict[str, Value] = {} if by_role else {"": Message("none")}
        choices |= {name: shorten(name, _LONGEST_NAME) for name in offered}
        label = Message("The reference (gold standard or consensus)")
        menu = draw.choice("reference", label, choices, references[0] if references else None)
        toggles = [
            _toggle(at, name, models, draw)
            for at, name in enumerate(names)
            if name not in references
        ]
        legend = element("legend", {}, draw.say(Message("Press those that are models")))
        return [
            element("div", {"class": "fields"}, menu),
            element("fieldset", {"class": "models"}, legend, *toggles),
        ]

    return [draw.opener("cast", Message("Models and reference"), content)]


def _toggle(at: int, name: str, models: Sequence[str], draw: Controls) -> Element:
    pressed = name in models
    after = [model for model in models if model != name] if pressed else [*models, name]
    attributes = {"id": f"model-{at}", "aria-pressed": str(pressed).lower()}
    return draw.button(shorten(name, _LONGEST_NAME), {**attributes, **sets({"models": after})})


def pair_picker(section: str, contrast: Contrast, draw: Controls) -> Element | None:
    """Two menus. Each choice carries the whole pair, so either one completes it."""
    names, pair = list(contrast.fits), draw.state.options.compare
    chosen = pair if pair and contrast.has(pair) else None
    if len(names) <= MOST_COMPARED and chosen is None:
        return None
    first, second = chosen or (names[0], "")

    def partner(name: str) -> str:
        """The second stays, unless it has just been made the first."""
        return second if second and second != name else next(n for n in names if n != name)

    firsts: dict[str, Value] = {
        join_list([name, partner(name)]): shorten(name, _LONGEST_NAME) for name in names
    }
    seconds: dict[str, Value] = {"": Message("none")}
    seconds |= {join_list([first, n]): shorten(n, _LONGEST_NAME) for n in names if n != first}
    menus = [
        (Message("Compare"), firsts, join_list([first, partner(first)])),
        (Message("Minus"), seconds, join_list(chosen) if chosen else None),
    ]
    fields = [
        draw.labelled(
            label,
            draw.select(choices, value, {"id": f"{section}-{at}", "data-option": "compare"}),
        )
        for at, (label, choices, value) in enumerate(menus)
    ]
    return element("div", {"class": "fields pair"}, *fields)
