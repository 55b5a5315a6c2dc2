"""doccano, which has a file for each member of the project, with every example in it."""

import re
from typing import Any

from ....messages import Message
from ..json_records import Record, json_text
from ..spans import is_span
from .export import Export

_CONTENT = ("text", "data", "filename")
_LABELS = ("label", "cats", "entities", "relations")
_OWN_FIELDS = {"id", "Comments", *_CONTENT, *_LABELS}
_JOINER = re.compile("(?<=.)#(?=[^#])")  # between the labels in CSV, unlike the end of "C#"


def heads(header: list[str]) -> bool:
    return header[:2] == ["id", "text"] and header[-2:] == ["label", "Comments"]


def wrote(records: list[Record]) -> bool:
    first = records[0]
    listed = any(isinstance(first.get(key), list) for key in _LABELS)
    fits = heads(list(first)) or (listed and ("Comments" in first or set(first) <= _OWN_FIELDS))
    return fits and len({json_text(r["id"]) for r in records if "id" in r}) == len(records)


def read(records: list[Record]) -> Export:
    rows, spans = [], 0
    for record in records:
        marks = [mark for key in _LABELS for mark in _listed(record.get(key))]
        labels = [mark for mark in marks if not isinstance(mark, list | dict)]
        spans += sum(map(is_span, marks))
        if labels:
            text = next((record[key] for key in _CONTENT if key in record), "")
            others = {key: value for key, value in record.items() if key not in _OWN_FIELDS}
            rows.append({"id": record["id"], "text": text, **others, "label": labels})
    sheet = Export(rows, {"id": "unit", "text": "text", "label": "rating"}, spans=spans)
    # The export does not say whether the member saw these and found that no label applies.
    bare = len(records) - len(rows)
    sheet.note(Message("Examples with no label left out: {count}.", count=bare), bare)
    return sheet


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else list(filter(None, _JOINER.split(json_text(value))))
