"""Prodigy, which has a record for each answer to a task."""

import re

from ....notices import KappaError
from ..json_records import Record, json_text, objects
from ..spans import SPANS
from .export import CODE_SEPARATOR, Export

_ROLES = {"hash": "unit", "text": "text", "label": "variable", "answer": "rating"}
_CONTENT = ("text", "path", "image", "audio", "video", "html")
_MARKS = ("spans", "audio_spans", "relations")
# Without a name, each start of the server is a session, named by its time.
_UNNAMED = re.compile(r"(?:.*\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d)?")


def wrote(tasks: list[Record]) -> bool:
    return all("answer" in task for task in tasks) and any("_input_hash" in t for t in tasks)


def read(tasks: list[Record]) -> Export:
    choices = any("accept" in task or "options" in task for task in tasks)
    if not choices and any(map(_is_drawn_on, tasks)):
        raise KappaError(SPANS)
    # With options the rating is what was ticked. Without, it is the answer itself.
    answers = ("accept",) if choices else ("accept", "reject")
    kept = [task for task in tasks if task["answer"] in answers]
    rows = [_row(task, choices=choices) for task in kept]
    named = not all(_UNNAMED.fullmatch(row["annotator"]) for row in rows)
    roles = _ROLES | {"annotator": "rater" if named else "ignored"}
    spans = sum(map(_marks, filter(_is_drawn_on, kept)))
    sheet = Export(rows, roles, skipped=len(tasks) - len(kept), spans=spans)
    configs = objects([task.get("config") for task in tasks])
    if any(config.get("choice_style") == "multiple" for config in configs):
        sheet.separators = {"answer": CODE_SEPARATOR}
    # A second answer replaces the first only if it answers the same question.
    asked = [json_text([row["hash"], row["annotator"], row.get("label")]) for row in rows]
    questions = {(key, json_text(t.get("_task_hash"))) for key, t in zip(asked, kept, strict=True)}
    sheet.is_log = len(questions) == len(set(asked))
    return sheet


def _row(task: Record, *, choices: bool) -> Record:
    # A span that the tool suggests, to accept or reject, is a unit of its own.
    suggests_span = not choices and _marks(task)
    row = {
        "hash": task.get("_task_hash" if suggests_span else "_input_hash"),
        "annotator": json_text(task.get("_annotator_id") or task.get("_session_id")),
        "text": next((task[key] for key in _CONTENT if task.get(key)), ""),
        "answer": task.get("accept") if choices else task["answer"],
    }
    return row | {"label": task["label"]} if not choices and task.get("label") else row


def _marks(task: Record) -> int:
    return sum(len(objects(task.get(key))) for key in _MARKS)


def _is_drawn_on(task: Record) -> bool:
    view = json_text(task.get("_view_id"))
    may_draw = view in ("blocks", "review", "")
    return view.endswith(("_manual", "relations")) or (may_draw and _marks(task) > 0)
