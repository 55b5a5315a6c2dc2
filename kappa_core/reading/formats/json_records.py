"""JSON and JSON Lines, as annotation tools export them, flattened to one row per record."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from ... import limits
from ...messages import Message, Plural
from ...notices import KappaError, Notice
from ..cells import fold
from ..sheet import Sheet
from .objects import cell_text, object_sheet

Record = dict[str, Any]

_START = re.compile(r'\s*+(?://.*+\s*+)?(?:\{\s*+["}]|\[[\s\[]*+[{"]|\[\s*+\]\s*+$|(?:\[\s*+){20})')
_NOT_BRACKETS = re.compile(r'(?s)(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++')
_SPACE = re.compile(r"\s*")
_DEPTH_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}
_LABEL_STUDIO_VALUES = ("choices", "rating", "number", "taxonomy")
_SPANS = Message(
    "This export marks spans or regions, which have no shared units to compare. "
    "Export one label per item, or a table with one row per token."
)


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text))


def json_sheet(text: str) -> Sheet:
    values = list(_documents(text))
    data = values[0] if len(values) == 1 else values
    if isinstance(data, dict):
        data = _unwrap(data)
    if not (isinstance(data, list) and data and all(isinstance(item, dict) for item in data)):
        return object_sheet(data)
    if any("data" in task and isinstance(task.get("annotations"), list) for task in data):
        return _label_studio(data)
    if all("answer" in task for task in data) and any("_input_hash" in task for task in data):
        return _prodigy(data)
    return object_sheet([row for record in data for row in _exploded(record)])


def _documents(text: str) -> Iterator[Any]:
    """One JSON value, or one per line."""
    # Checked first, because deep nesting would overflow the browser's stack.
    steps = map(_DEPTH_STEP.__getitem__, _NOT_BRACKETS.sub("", text))
    if max(accumulate(steps), default=0) > limits.JSON_DEPTH:
        raise KappaError(
            Message(
                "This JSON is nested more than {limit} levels deep. Export a flat table.",
                limit=limits.JSON_DEPTH,
            )
        )
    decoder, at = json.JSONDecoder(parse_int=str, strict=False), 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise KappaError(
                Message(
                    "This JSON breaks off or has a mistake at line {line}, column {column}. "
                    "Export it again, or save the table as CSV.",
                    line=error.lineno,
                    column=error.colno,
                ),
                unfinished=True,
            ) from None
        yield value


def _unwrap(data: Record) -> Any:
    """A lone object is a mapping of columns, a wrapper around the records, or one record."""
    values = list(data.values())
    nested = [value for value in values if _objects(value)]
    if len(nested) == 1 and "annotations" not in data and "answer" not in data:
        return nested[0]
    if values and all(isinstance(value, list) for value in values) and not nested:
        return data
    if values and all(isinstance(value, dict) for value in values):
        # Columns keyed by unit, as pandas writes them.
        units = dict.fromkeys(unit for column in values for unit in column)
        return [{"id": unit} | {name: data[name].get(unit) for name in data} for unit in units]
    return [data]


def _objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _flat(record: Any, prefix: str = "") -> Record:
    flat: Record = {}
    for key, value in record.items() if isinstance(record, dict) else ():
        if isinstance(value, dict) and set(value) == {"choices"}:
            flat[prefix + key] = value["choices"]  # Label Studio, where several were ticked
        elif isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        elif not _objects(value):
            flat[prefix + key] = value
    return flat


def _exploded(record: Record) -> list[Record]:
    """One row per annotation, where a record holds a list of them."""
    own = _flat(record)
    for key, value in record.items():
        inner = _objects(value)
        if isinstance(value, list) and any(map(_is_span, value[:1])):
            raise KappaError(_SPANS)
        if inner and key != "options":
            return [
                own | {f"{key}.{k}" if k in own else k: v for k, v in _flat(item).items()}
                for item in inner
            ]
    return [own]


def _is_span(item: Any) -> bool:
    """doccano writes a span as [start, end, label], and other tools as an object."""
    if isinstance(item, list):
        return len(item) == 3 and all(cell_text(edge).isdecimal() for edge in item[:2])
    return isinstance(item, dict) and not {"start", "start_offset"}.isdisjoint(item)


def _label_studio(tasks: list[Record]) -> Sheet:
    rows, skipped, spans = [], 0, 0
    fields: dict[str, str] = {}
    for position, task in enumerate(tasks, 1):
        shown = _flat(task.get("data"))
        text = shown.get("text") or next((v for v in shown.values() if isinstance(v, str)), "")
        for annotation in _objects(task.get("annotations")):
            if fold(cell_text(annotation.get("was_cancelled"))) in ("1", "true"):
                skipped += 1
                continue
            rater = annotation.get("completed_by")
            if isinstance(rater, dict):
                rater = rater.get("email") or rater.get("id")
            row = {"task id": task.get("id", position), "completed by": rater, "task text": text}
            for result in _objects(annotation.get("result")):
                value = _flat(result.get("value"))
                kind = next((kind for kind in _LABEL_STUDIO_VALUES if kind in value), None)
                if {"start", "x", "points"} & set(value):
                    spans += 1
                elif kind:
                    name = cell_text(result.get("from_name", kind))
                    name = fields.setdefault(fold(name), name)
                    row[name] = _taxonomy(value[kind]) if kind == "taxonomy" else value[kind]
            rows.append(row)
    if spans and not fields:
        raise KappaError(_SPANS)
    roles = {"task id": "unit", "completed by": "rater", "task text": "text"}
    return _export(rows, roles | dict.fromkeys(fields.values(), "rating"), skipped, spans)


def _taxonomy(paths: Any) -> Any:
    if isinstance(paths, list) and all(isinstance(path, list) for path in paths):
        return [" > ".join(map(cell_text, path)) for path in paths]
    return paths


def _prodigy(tasks: list[Record]) -> Sheet:
    rows, skipped = [], 0
    choices = any("accept" in task for task in tasks)
    if not choices and any(
        task.get("_view_id") in ("ner_manual", "spans_manual") for task in tasks
    ):
        raise KappaError(_SPANS)
    for task in tasks:
        answer = fold(cell_text(task["answer"]))
        if answer == "ignore" or (choices and answer == "reject"):
            skipped += 1
            continue
        # With options the label is what was ticked. Without, one input may be asked about
        # several times, and the label is the answer to each question.
        rows.append(
            {
                "hash": task.get("_input_hash" if choices else "_task_hash"),
                "annotator": task.get("_annotator_id") or task.get("_session_id"),
                "text": task.get("text"),
                "label": task.get("accept") if choices else answer,
            }
        )
    roles = {"hash": "unit", "annotator": "rater", "text": "text", "label": "rating"}
    return _export(rows, roles, skipped, 0)


def _export(rows: list[Record], roles: Mapping[str, str], skipped: int, spans: int) -> Sheet:
    sheet = object_sheet(rows)
    sheet.roles = roles
    skips = Plural(
        "{count} annotation was skipped or cancelled in the tool, and is left out.",
        "{count} annotations were skipped or cancelled in the tool, and are left out.",
        skipped,
    )
    regions = Message("Marked spans or regions left out: {count}.", count=spans)
    sheet.notices = [
        Notice("reading", message)
        for message, count in ((skips, skipped), (regions, spans))
        if count
    ]
    return sheet
