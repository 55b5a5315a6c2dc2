"""One variable's own settings: its coefficient and weights, its order, and its labels."""

import json

from .. import limits
from ..analysis import MEASURES
from ..lists import join_list
from ..messages import Message, Phrase, Quoted, Value, shorten
from ..options import setting
from ..reading.label_checks import undo_merges
from ..reading.labels import Labelling
from ..reporting.names import WEIGHT_NAMES, with_detail
from ..reporting.nodes import Attributes, Element, element
from ..study.one_variable import Appraisal
from .controls import AUTOMATIC, Controls, own_field, sets

MEASURE_NAMES = {key: with_detail(kind.name, kind.meaning) for key, kind in MEASURES.items()}
COEFFICIENT, WEIGHTS = Message("Coefficient"), Message("Weights")
ORDER = Message("Order of the categories, from lowest to highest")
GAPS = Message("Codes for a gap")
MERGE_OLD, MERGE_NEW = Message("Merge this label"), Message("into this one")

_MOVABLE_CATEGORIES = 12
_TYPABLE_CATEGORIES = 200


def variable_settings(appraisal: Appraisal, draw: Controls) -> list[Element]:
    """With no analysis, some setting may be at fault, so every control stays within reach."""
    return [
        element("div", {"class": "fields"}, *_method_fields(appraisal, draw)),
        *_names_field(appraisal, draw),
        *_order_fields(appraisal, draw),
        *_label_fields(appraisal.labelling, draw),
    ]


def _problem(appraisal: Appraisal, name: str) -> Phrase | None:
    return next((each.reason for each in appraisal.refusals if each.setting == name), None)


def _method_fields(appraisal: Appraisal, draw: Controls) -> list[Element]:
    analysis, asked = appraisal.analysis, appraisal.settings.options

    def choice(name: str, label: Phrase, choices: dict[str, Phrase]) -> Element:
        option, key = own_field(name, appraisal.name)
        offered, chosen = {"": AUTOMATIC, **choices}, getattr(asked, name)
        return draw.choice(
            option, label, offered, chosen, key=key, problem=_problem(appraisal, name)
        )

    allowed = {*(analysis.available if analysis else MEASURES), asked.measure}
    measures = {key: name for key, name in MEASURE_NAMES.items() if key in allowed}
    fields = [choice("measure", COEFFICIENT, measures)]
    if asked.weights or analysis is None or (not analysis.measured and len(analysis.labels) > 2):
        fields.append(choice("weights", WEIGHTS, {**WEIGHT_NAMES}))
    return fields


def _names_field(appraisal: Appraisal, draw: Controls) -> list[Element]:
    labelling = appraisal.labelling
    if not (labelling.variable.ordered or labelling.options.names):
        return []
    field = draw.field(
        "names",
        Message("Names of the categories, row by row"),
        join_list(labelling.names or ()),
        placeholder=join_list(dict.fromkeys(labelling.variable.listed)),
        problem=_problem(appraisal, "names"),
        extra=_along(setting(appraisal.name, order=None)),  # which was of the old names
    )
    return [field]


def _order_fields(appraisal: Appraisal, draw: Controls) -> list[Element]:
    labelling, analysis = appraisal.labelling, appraisal.analysis
    labels, order = list(labelling.categories.labels), labelling.options.order
    if not order and (len(labels) > _TYPABLE_CATEGORIES or (analysis and analysis.measured)):
        return []
    # An order that named a matrix's rows hands that job on, or the next one would rename them.
    names = {"names": labelling.names} if labelling.names else {}
    option, key = own_field("order", appraisal.name)
    field = draw.field(
        option,
        ORDER,
        join_list(order or ()),
        Message("Separate them with commas, semicolons or <. You may add some that no one used."),
        join_list(labels[:_TYPABLE_CATEGORIES]),
        key=key,
        problem=_problem(appraisal, "order"),
        extra=_along(names),
    )
    movable = 2 < len(labels) <= _MOVABLE_CATEGORIES
    return [field, _movers(labelling, names, draw)] if movable else [field]


def _along(change: object) -> Attributes:
    """The attribute that sends another change ahead of a field's own."""
    return {"data-along": json.dumps(change) if change else None}


def _movers(labelling: Labelling, names: object, draw: Controls) -> Element:
    categories, labels = labelling.categories, list(labelling.categories.labels)
    # Ids follow the labels, so that the focus stays with a label while it moves.
    ids = {label: at for at, label in enumerate(sorted(labels))}

    def ordering(order: list[str]) -> Attributes:
        return {**sets(setting(labelling.variable.name, order=order)), **_along(names)}

    def mover(at: int, to: int, arrow: str, name: Value) -> Element:
        moved = [label for label in labels if label != labels[at]]
        moved.insert(max(0, to), labels[at])
        attributes = {"id": f"move-{ids[labels[at]]}-{to > at}", "aria-label": draw.say(name)}
        return draw.button(arrow, {**attributes, **ordering(moved)})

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
    confirm = draw.button(Message("Use this order"), {"id": "confirm-order", **ordering(labels)})
    unconfirmed = not (categories.ordered or categories.values)
    chips = element("ol", {}, *items)
    return element("div", {"class": "order"}, chips, confirm if unconfirmed else None)


def _label_fields(labelling: Labelling, draw: Controls) -> list[Element]:
    name, options = labelling.variable.name, labelling.options
    option, key = own_field("gaps", name)
    hint = Message("Separate them with commas. An empty cell is always a gap.")
    gaps = draw.field(option, GAPS, join_list(labelling.gap_codes), hint, key=key)
    option, key = own_field("exact_labels", name)
    exact = draw.choice(
        option,
        Message("Spellings such as Yes and yes"),
        {"": Message("count as one label"), "1": Message("stay apart")},
        "1" if options.exact_labels else "",
        key=key,
    )
    fields = [element("div", {"class": "fields"}, gaps, exact)]
    if options.merge or 1 < len(labelling.categories.labels) <= limits.CATEGORIES:
        fields.append(_merger(labelling, draw))
    return fields


def _merger(labelling: Labelling, draw: Controls) -> Element:
    labels = labelling.categories.labels[: limits.CATEGORIES]
    choices = {label: shorten(label, 40) for label in labels}
    variable = {"type": "hidden", "name": "variable", "value": labelling.variable.name or ""}
    undo = undo_merges(labelling)
    return element(
        "div",
        {"class": "fields", "data-form": "merge_labels"},
        element("input", variable),
        draw.labelled(MERGE_OLD, draw.select(choices, None, {"id": "merge-old", "name": "old"})),
        draw.labelled(MERGE_NEW, draw.select(choices, None, {"id": "merge-new", "name": "new"})),
        draw.button(Message("Merge them"), {"data-submit": "", "id": "merge"}),
        draw.button(undo.label, sets(undo.changes)) if labelling.options.merge else None,
    )
