"""JSON from no tool that is known here."""

from ....notices import KappaError
from ...cells import fold
from ...sheet import ListSheet, Sheet
from ..json_records import Record, exploded, flattened, json_text
from ..spans import CODER, SPANS, is_span
from .export import spans_left_out

_FEWEST_USES = 3


def read(records: list[Record]) -> Sheet:
    spans = _remove_spans(records)
    rows = exploded(flattened(records))
    header = list(dict.fromkeys(name for row in rows for name in row))
    columns = [[json_text(row.get(name)) for row in rows] for name in header]
    named = zip(header, columns, strict=True)
    if spans and not any(_may_be_choices(name, cells) for name, cells in named):
        raise KappaError(SPANS)
    sheet = ListSheet([header, *map(list, zip(*columns, strict=True))])
    sheet.header_row, sheet.notices = 1, spans_left_out(spans)
    return sheet


def _remove_spans(value: object) -> int:
    """Take out every list of spans, and count them."""
    if isinstance(value, dict):
        lists = [key for key, v in value.items() if type(v) is list and v and all(map(is_span, v))]
        return sum(len(value.pop(key)) for key in lists) + _remove_spans(list(value.values()))
    return sum(map(_remove_spans, value)) if isinstance(value, list) else 0


def _may_be_choices(name: str, cells: list[str]) -> bool:
    """Ids and texts come once for each rater, and a choice far more often."""
    return not CODER.search(fold(name)) and 1 < len(set(cells)) < len(cells) / _FEWEST_USES
