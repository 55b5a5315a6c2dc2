"""The Options panel: the coefficient, the weights and their order, and the interval."""

from ..analysis import ICC_FORMS, MEASURES, Analysis
from ..lists import join_list
from ..messages import Message, Percent, Quoted, Value, shorten
from ..options import Options, ordering
from ..reading.labels import Labelling
from ..reporting.names import ICC_MEANINGS, LEVEL_NAMES, NAMES, WEIGHT_NAMES, with_detail
from ..reporting.nodes import Element, Node, element
from ..reporting.scales import SCALES
from .controls import Controls, sets
from .read_as import AUTOMATIC

_MOVABLE_CATEGORIES = 12
_TYPABLE_CATEGORIES = 200


def settings(
    analysis: Analysis | None, labelling: Labelling | None, options: Options, draw: Controls
) -> Element:
    """With no `analysis`, some option is at fault, so every control stays within reach."""

    def content() -> list[Node | None]:
        reset = draw.button(Message("Reset all options"), {"data-reset": "", "class": "quiet"})
        return [
            element("div", {"class": "fields"}, *_coefficient_fields(analysis, options, draw)),
            *(_order_fields(labelling, draw) if labelling else ()),
            element("div", {"class": "fields"}, *_interval_fields(analysis, options, draw)),
            reset if set(options.chosen()) - {"lang"} else None,
        ]

    summary = element("span", {"class": "opener"}, draw.say(Message("Options")))
    return draw.panel("options", [summary], content, "panel")


def _coefficient_fields(
    analysis: Analysis | None, options: Options, draw: Controls
) -> list[Element]:
    measures: dict[str, Value] = {"": AUTOMATIC}
    for measure in analysis.available if analysis else MEASURES:
        name = NAMES[measure].plain
        measures[measure] = (
            with_detail(name, ICC_MEANINGS[measure]) if measure in ICC_FORMS else name
        )
    fields = [draw.choice("measure", Message("Coefficient"), measures, options.measure)]
    weighable = analysis is None or (not analysis.scores and len(analysis.labels) > 2)
    if (weighable and not options.level) or options.weights != "none":
        fields.append(draw.choice("weights", Message("Weights"), WEIGHT_NAMES, options.weights))
    if analysis is None or analysis.measure == "krippendorff" or options.level:
        levels = {"": AUTOMATIC, **LEVEL_NAMES}
        fields.append(draw.choice("level", Message("Level of measurement"), levels, options.level))
    return fields


def _interval_fields(analysis: Analysis | None, options: Options, draw: Controls) -> list[Element]:
    levels = {
        str(level): Percent(level, 4)
        for level in sorted({0.8, 0.9, 0.95, 0.99, 0.999, options.confidence})
    }
    kinds = {
        "score": Message("score-type, with Wald beside it"),
        "wald": Message("classical (Wald) alone"),
    }
    scales = {"": AUTOMATIC, **{name: scale.source for name, scale in SCALES.items()}}
    return [
        draw.choice("confidence", Message("Confidence level"), levels, str(options.confidence)),
        *(
            []
            if analysis and analysis.measure in ICC_FORMS
            else [draw.choice("interval", Message("Interval"), kinds, options.interval)]
        ),
        draw.choice("scale", Message("Scale for the label"), scales, options.scale),
    ]


def _order_fields(labelling: Labelling, draw: Controls) -> list[Element]:
    categories, variable = labelling.categories, labelling.variable.name
    labels = list(categories.labels)
    if len(labels) > _TYPABLE_CATEGORIES:
        return []
    field = draw.field(
        "order_of" if variable else "order",
        Message("Order of the categories, from lowest to highest"),
        join_list(labelling.options.order or ()),
        Message("Separate them with commas. You may add categories that no one used."),
        join_list(labels),
        key=variable,
    )
    if not 2 < len(labels) <= _MOVABLE_CATEGORIES:
        return [field]
    # Ids follow the labels, so that the focus stays with a label while it moves.
    ids = {label: at for at, label in enumerate(sorted(labels))}

    def mover(at: int, to: int, arrow: str, name: Value) -> Element:
        moved = [label for label in labels if label != labels[at]]
        moved.insert(max(0, to), labels[at])
        attributes = {"id": f"move-{ids[labels[at]]}-{to > at}", "aria-label": draw.say(name)}
        return draw.button(arrow, {**attributes, **sets(ordering(variable, moved))})

    items = [
        element(
            "li",
            {},
            mover(at, at - 1, "‹", Message("Move {label} lower", label=Quoted(label))),
            shorten(label, 24),
            mover(at, at + 1, "›", Message("Move {label} higher", label=Quoted(label))),
        )
        for at, label in enumerate(labels)
    ]
    confirm = draw.button(
        Message("Use this order"), {"id": "confirm-order", **sets(ordering(variable, labels))}
    )
    unconfirmed = not (categories.ordered or categories.values)
    chips = element("ol", {}, *items)
    return [field, element("div", {"class": "order"}, chips, confirm if unconfirmed else None)]
