"""The Options panel: what holds for the whole report, and for the variable if there is one."""

from collections.abc import Sequence

from ..analysis import Family
from ..messages import Message, Percent
from ..options import Options
from ..reporting.nodes import Element, Node, element
from ..reporting.scales import SCALES
from ..study.one_variable import Appraisal
from .controls import AUTOMATIC, Controls, sets
from .variable_settings import variable_settings

RESET = Message("Reset all options")


def settings(appraisals: Sequence[Appraisal], draw: Controls) -> Element:
    def content() -> list[Node | None]:
        reset = draw.button(RESET, {**sets({"reset": True}), "class": "quiet"})
        fields = _report_fields(appraisals, draw.state.options, draw)
        return [
            *(variable_settings(appraisals[0], draw) if len(appraisals) == 1 else ()),
            element("div", {"class": "fields"}, *fields),
            reset if draw.state.has_choices else None,
        ]

    return draw.opener("options", Message("Options"), content)


def confidence_menu(name: str, draw: Controls) -> Element:
    chosen = draw.state.options.confidence
    levels = {str(c): Percent(c, 4) for c in sorted({0.8, 0.9, 0.95, 0.99, 0.999, chosen})}
    menu = draw.select(levels, str(chosen), {"id": name, "data-option": "confidence"})
    return draw.labelled(Message("Confidence level"), menu)


def _report_fields(
    appraisals: Sequence[Appraisal], options: Options, draw: Controls
) -> list[Element]:
    kinds = {
        "score": Message("score-type, with Wald beside it"),
        "wald": Message("classical (Wald) alone"),
    }
    scales = {"": AUTOMATIC, **{name: scale.source for name, scale in SCALES.items()}}
    only_f = all(each.analysis and each.analysis.kind.family is Family.ICC for each in appraisals)
    interval = draw.choice("interval", Message("Interval"), kinds, options.interval)
    return [
        confidence_menu("option-confidence", draw),
        *([] if only_f and options.interval != "wald" else [interval]),
        draw.choice("scale", Message("Scale for the label"), scales, options.scale),
    ]
