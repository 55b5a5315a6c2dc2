"""JSON and JSON Lines, flattened to a table."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from ... import limits
from ...messages import Message
from ...notices import KappaError
from .delimited import end_of
from .objects import cell_text, check_same_length

Record = dict[str, Any]

_START = re.compile(r'\s*+(?://.*+\s*+)?(?:\{\s*+["}]|\[[\s\[]*+[{"]|\[\s*+\]\s*+$|(?:\[\s*+){20})')
_NOT_BRACKETS = re.compile(r'(?s)(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++')
_SPACE = re.compile(r"\s*")
_DEPTH_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text))


def documents(text: str) -> Iterator[Any]:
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
    while (at := end_of(_SPACE, text, at)) < len(text):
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


def objects(value: Any) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def json_text(value: Any) -> str:
    """Any JSON value as one cell."""
    if isinstance(value, dict | list):
        return "; ".join(map(json_text, value.values() if isinstance(value, dict) else value))
    return json.dumps(value) if isinstance(value, bool) else cell_text(value)


def unwrapped(data: Record) -> list[Record]:
    """The records in a lone object, which wraps them or is keyed by unit or by column."""
    if lists := {key: found for key, value in data.items() if (found := objects(value))}:
        named = len(lists) > 1
        return [({"list": key} if named else {}) | item for key in lists for item in lists[key]]
    # There are more units than columns, which tells the outer keys from the inner ones.
    if data and all(isinstance(value, list) for value in data.values()):
        if len(data) > max(map(len, data.values())):
            return [
                {"id": key} | {f"value {n}": x for n, x in enumerate(data[key], 1)} for key in data
            ]
        check_same_length(list(data.values()))
        return [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
    parts = {key: value for key, value in data.items() if isinstance(value, dict)}
    inner = Counter(key for part in parts.values() for key in part)
    if not inner:
        return [{"id": key, "value": value} for key, value in data.items()]
    if set(inner.values()) == {1}:  # unlike parts, such as settings beside the ratings
        return unwrapped(max(parts.values(), key=lambda part: len(json_text(part))))
    if len(parts) > len(inner):
        return [{"id": key} | part for key, part in parts.items()]
    return [{"id": key} | {name: part.get(key) for name, part in parts.items()} for key in inner]


def flattened(records: list[Record], prefix: str = "") -> list[Record]:
    """The records with a dotted name for each field of a nested object."""
    rows: list[Record] = [{} for _ in records]
    for key in dict.fromkeys(key for record in records for key in record):
        values = [record.get(key) for record in records]
        nested = [value if isinstance(value, dict) else {} for value in values]
        if _keys_are_labels(nested):
            values = [list(value) if isinstance(value, dict) else value for value in values]
        elif any(nested):
            for row, inner in zip(rows, flattened(nested, f"{prefix}{key}."), strict=True):
                row |= inner
        for row, value in zip(rows, values, strict=True):
            if not isinstance(value, dict) and (value is not None or not any(nested)):
                row[prefix + key] = value
    return rows


def _keys_are_labels(nested: list[Record]) -> bool:
    """A form saves what was ticked as {"positive": true}, and leaves the rest out."""
    ticked = all(value in (True, "true", key) for item in nested for key, value in item.items())
    return ticked and len({frozenset(item) for item in nested if item}) > 1


def exploded(rows: list[Record], among: set[str] | None = None) -> list[Record]:
    """One row for each object in the rows' lists, such as each annotation of a text."""
    keys = dict.fromkeys(key for row in rows for key in row if objects(row[key]))
    # A list that never changes holds the options. Of the others, ratings are shorter than content.
    lists = {
        key: [item for row in rows for item in objects(row.get(key))]
        for key in keys
        if (among is None or key in among) and any(row.get(key) != rows[0].get(key) for row in rows)
    }
    if not lists:
        return rows
    key = min(lists, key=lambda key: len(json_text(lists[key])) / len(lists[key]))
    owners = [row for row in rows for _ in objects(row.get(key))]
    taken = {name for row in rows for name in row} - {key}
    items = [
        {f"{key}.{name}" if name in taken else name: value for name, value in item.items()}
        for item in flattened(lists[key])
    ]
    joined = [
        {name: value for name, value in owner.items() if name != key} | item
        for owner, item in zip(owners, items, strict=True)
    ]
    return exploded(joined, {name for item in items for name in item})
