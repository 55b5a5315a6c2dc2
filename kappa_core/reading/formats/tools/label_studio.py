"""Label Studio: full JSON, which has a record per task, and JSON-MIN, CSV and TSV."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from ....messages import Message
from ....notices import KappaError
from ...cells import fold
from ..json_records import Record, documents, json_text, objects
from ..spans import SPANS
from .export import Export

_KEYS = {"task id": "unit", "completed by": "rater"}
_FLAT_KEYS = {"id", "annotator", "annotation_id"}
_BOOKKEEPING = {*_FLAT_KEYS, "created_at", "updated_at", "lead_time", "agreement", "history"}
_ANSWERS = ("choices", "rating", "number", "taxonomy", "selected")
_USUAL_CONTENT = ("text", "image", "audio", "video", "html")
_UPLOAD_PREFIX = re.compile(r"^\S*?\bupload/\d+/[0-9a-f]{8}-")

_Done = tuple[int, Record, Record]  # a task's position, the task, and one of its annotations


def heads(header: Collection[str]) -> bool:
    return {*_FLAT_KEYS, "lead_time"} <= set(header)


def wrote(records: list[Record]) -> bool:
    tasks = [
        task for task in records if "data" in task and {"annotations", "completions"} & {*task}
    ]
    results = ("result" in annotation for task in tasks for annotation in _annotations(task))
    return heads(records[0]) or (bool(tasks) and all(results))


def read(records: list[Record]) -> Export:
    return _flat(records) if heads(records[0]) else _full(records)


def _annotations(task: Record) -> list[Record]:
    return objects(task.get("annotations") or task.get("completions"))


def _full(tasks: list[Record]) -> Export:
    every = [(at, task, a) for at, task in enumerate(tasks, 1) for a in _annotations(task)]
    done = [(at, task, a) for at, task, a in every if not a.get("was_cancelled", a.get("skipped"))]
    own = _without_adjudications(done)
    rows, roles, spans = [], dict(_KEYS), 0
    spellings: dict[str, str] = {}  # a control that was renamed from Tone to tone is still one
    for position, task, annotation in own:
        row = {"task id": task.get("id", position), "completed by": _rater(annotation)}
        for result in objects(annotation.get("result")):
            value = result.get("value")
            if _is_region(value):
                spans += 1
            elif (answer := _answer(value)) is not None:
                name = json_text([result[k] for k in ("from_name", "item_index") if k in result])
                name = spellings.setdefault(fold(name), name)
                row[name], roles[name] = answer, "rating"
        rows.append(row)
    fields: dict[str, str] = {}
    for row, (_, task, _) in zip(rows, own, strict=True):
        data = task.get("data")
        for name, value in data.items() if isinstance(data, dict) else ():
            row[fields.setdefault(name, f"data.{name}" if name in roles else name)] = value
    roles |= dict.fromkeys(fields.values(), "ignored") | _content(rows, list(fields.values()))
    sheet = _export(rows, roles, len(every) - len(done), spans)
    truths = len(done) - len(own)
    sheet.note(Message("Ground truth annotations left out: {count}.", count=truths), truths)
    return sheet


def _rater(annotation: Record) -> str:
    rater = annotation.get("completed_by")
    return json_text(rater.get("email") or rater.get("id") if isinstance(rater, dict) else rater)


def _without_adjudications(done: list[_Done]) -> list[_Done]:
    """A rater's only annotation of a task is still theirs when it is starred as ground truth."""
    plain = {(at, _rater(a)) for at, _, a in done if not a.get("ground_truth")}
    raters = {rater for _, rater in plain}
    # An import stars all its annotations, which then sets none apart.
    return [
        (at, task, a)
        for at, task, a in done
        if not a.get("ground_truth") or (_rater(a) in raters and (at, _rater(a)) not in plain)
    ] or done


def _flat(records: list[Record]) -> Export:
    """A single choice is a bare word here, which cannot be told from a field of the task."""
    rows, roles, spans = [], dict(_KEYS), 0
    for record in (record for record in records if record.get("annotation_id")):
        row = {"task id": record.get("id"), "completed by": record.get("annotator")}
        for name in (name for name in record if name not in _BOOKKEEPING):
            value = _parsed(record[name])
            results = value if isinstance(value, list) else [value]
            if regions := sum(map(_is_region, results)):
                spans += regions
            elif len(results) == 1 and (answer := _answer(results[0])) is not None:
                row[name], roles[name] = answer, roles.get(name, "rating")
            elif value not in ("", None):
                row[name] = value
                if isinstance(value, list | dict):  # a field, or choices made for each region
                    roles[name] = "ignored"
        rows.append(row)
    names = dict.fromkeys(name for row in rows for name in row)
    tasks = {json_text(row["task id"]) for row in rows}
    fields = [
        name
        for name in names
        if roles.get(name, "ignored") == "ignored"
        and len({(json_text(row["task id"]), json_text(row.get(name))) for row in rows})
        == len(tasks)
    ]
    unsettled = set(names) - set(roles) - set(fields)
    if spans and len(tasks) < len(rows) and not unsettled and "rating" not in roles.values():
        raise KappaError(SPANS)
    return _export(rows, roles | _content(rows, fields), 0, spans)


def _parsed(cell: Any) -> Any:
    """CSV holds as JSON whatever is not one word."""
    if isinstance(cell, str) and cell.startswith(("[{", '["', '{"')):
        with suppress(ValueError):
            (cell,) = documents(cell)
    return cell


def _is_region(value: Any) -> bool:
    keys = set(value) if isinstance(value, dict) else set()
    placed = {"x", "points"} & keys or ("start" in keys and _answer(value) is not None)
    return bool(placed) or any(key.endswith("labels") for key in keys)


def _answer(value: Any) -> Any:
    kind = next((kind for kind in _ANSWERS if isinstance(value, dict) and kind in value), None)
    if kind == "taxonomy" and isinstance(value[kind], list):
        return [" > ".join(map(json_text, p)) if type(p) is list else p for p in value[kind]]
    return value[kind] if kind else None


def _content(rows: list[Record], fields: list[str]) -> dict[str, str]:
    """The field that best tells the tasks apart, as their text."""

    def fitness(name: str) -> tuple[bool, int, int]:
        texts = {json_text(row.get(name)) for row in rows}
        return name in _USUAL_CONTENT, len(texts), sum(map(len, texts))

    return {max(sorted(fields), key=fitness): "text"} if fields else {}


def _export(rows: list[Record], roles: dict[str, str], skipped: int, spans: int) -> Export:
    named = any(row["completed by"] for row in rows)
    for row in rows:
        for name in (name for name in row if roles.get(name) == "text"):
            row[name] = _UPLOAD_PREFIX.sub("", json_text(row[name]))
    roles["completed by"] = "rater" if named else "ignored"
    return Export(rows, roles, skipped=skipped, spans=spans)
