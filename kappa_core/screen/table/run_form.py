"""The form that marks a run of columns in one go, and takes their names from their headers."""

from collections.abc import Sequence

from ...messages import Joined, Message, Plural, Quoted, Value, shorten
from ...reading.hints import word_spans
from ...reporting.nodes import Element, Node, element
from . import runs
from .column_edits import UNIT_RATINGS
from .data_table import ROLE_NAMES, column_names
from .fields import TableFields

PANEL = "many-columns"
_MOST_CUTS = 4  # from each end of a header
_LONGEST_PART = 20
_PARTS = {
    "rater": Message("the rater"),
    "variable": Message("the variable"),
    "unit": Message("the unit"),
    runs.UNUSED: Message("nothing"),
}


def run_form(fields: TableFields) -> Element:
    return fields.draw.opener(PANEL, Message("Mark many columns at once"), lambda: _form(fields))


def _form(fields: TableFields) -> list[Node]:
    run, say = fields.draw.state.run, fields.draw.say
    places, last = runs.chosen(run, fields.source), len(fields.titles) - 1
    start, end = (str(min(int(at), last)) for at in (run.start or 0, run.end or last))
    several = {"placeholder": say(Message("one word, another"))}
    which = [
        fields.menu("start", Message("From column"), fields.column_choices(start), start, "run"),
        fields.menu("end", Message("To column"), fields.column_choices(end), end, "run"),
        fields.text("having", Message("Only headers that contain"), run.having, "run", several),
        fields.text("lacking", Message("But not those that contain"), run.lacking, "run", several),
    ]
    roles = {role: name for role, name in ROLE_NAMES.items() if role != UNIT_RATINGS}
    what = [fields.menu("role", Message("Mark them as"), roles, run.role, "run")]
    buttons = [
        fields.button("run", Message("Mark these columns"), {"mark": {"run": ""}}, "primary")
    ]
    if run.role == "rating" and places:
        what += _pattern(fields, places)
        label = Message("Mark these, and ignore all other ratings")
        buttons.append(fields.button("run-only", label, {"mark": {"run": "ignored"}}, ""))
    return [
        element("div", {"class": "fields"}, *which),
        element("div", {"class": "fields"}, *what),
        element("div", {"id": "run-outcome", "role": "status"}, *_outcome(fields, places)),
        element("p", {"class": "buttons"}, *(buttons if places else ())),
    ]


def _pattern(fields: TableFields, places: Sequence[int]) -> list[Element]:
    run = fields.draw.state.run
    headers = [fields.source.columns[at].name or fields.titles[at] for at in places[:_MOST_CUTS]]
    example = max(headers, key=lambda header: len(word_spans(header)))
    counts = range(1, min(len(word_spans(example)), _MOST_CUTS + 1))
    cuts: dict[str, Value] = {"": Message("Do not split them")}
    for cut in dict.fromkeys([*counts, *(-count for count in counts), int(run.cut or 0)]):
        if cut:
            cuts[str(cut)] = _cut_name(example, cut)
    parts = runs.split(example, int(run.cut)) if run.cut else (example,)
    menus = (
        fields.menu(
            key,
            Message("{part} names", part=Quoted(shorten(part, _LONGEST_PART))),
            _PARTS,
            meaning,
            "run",
        )
        for key, part, meaning in zip(
            ("head", "tail"), parts, runs.meanings(run, fields.source), strict=False
        )
    )
    return [fields.menu("cut", Message("Split the headers"), cuts, run.cut, "run"), *menus]


def _cut_name(example: str, cut: int) -> Value:
    parts = " | ".join(shorten(part, _LONGEST_PART) for part in runs.split(example, cut))
    if cut > 0:
        return Plural(
            "{parts} (after {count} word)", "{parts} (after {count} words)", cut, parts=parts
        )
    return Plural(
        "{parts} ({count} word from the end)",
        "{parts} ({count} words from the end)",
        -cut,
        parts=parts,
    )


def _outcome(fields: TableFields, places: Sequence[int]) -> list[Node]:
    """What the button would do, with the first columns and the last as examples."""
    run, say = fields.draw.state.run, fields.draw.say
    if not places:
        return [say(Message("No header fits. Widen the range, or change the words to look for."))]
    count = Plural(
        "{count} column is chosen: {names}.",
        "{count} columns are chosen: {names}.",
        len(places),
        names=Quoted((fields.titles[at] for at in places), most=6),
    )
    if run.role != "rating":
        return [say(count)]
    columns = runs.rating_columns(run, fields.source, fields.plan)
    examples = (
        Joined([Quoted(fields.titles[at]), Joined(column_names(columns[at]), " · ")], " → ")
        for at in dict.fromkeys([*places[:2], places[-1]])
    )
    return [say(count), element("ul", {}, *(element("li", {}, say(each)) for each in examples))]
