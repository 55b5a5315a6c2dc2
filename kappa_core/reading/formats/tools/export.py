"""The sheet that a tool's export becomes: one row per rating."""

from collections.abc import Mapping

from ....messages import Message, Plural
from ....notices import KappaError, Notice
from ...sheet import ListSheet
from ..json_records import Record, json_text
from ..spans import SPANS

CODE_SEPARATOR = "\n"


class Export(ListSheet):
    """A rating may be a list of codes. A column that is not in `roles` is left to the guess."""

    header_row = 1

    def __init__(
        self, records: list[Record], roles: Mapping[str, str], *, skipped: int = 0, spans: int = 0
    ) -> None:
        self.header = header = list(dict.fromkeys(name for record in records for name in record))
        self.roles = {name: roles[name] for name in header if name in roles}
        ratings = {name for name in header if roles.get(name) == "rating"}
        rows = [
            [(_codes if name in ratings else json_text)(record.get(name)) for name in header]
            for record in records
        ]
        super().__init__([header, *rows])
        self.separators = {
            name: CODE_SEPARATOR
            for at, name in enumerate(header)
            if name in ratings and any(CODE_SEPARATOR in row[at] for row in rows)
        }
        open_columns = [
            at for at, name in enumerate(header) if name in ratings or name not in roles
        ]
        self.is_empty = not any(row[at] for row in rows for at in open_columns)
        if self.is_empty and spans:
            raise KappaError(SPANS)
        skips = Plural(
            "{count} annotation was skipped or cancelled in the tool, and is left out.",
            "{count} annotations were skipped or cancelled in the tool, and are left out.",
            skipped,
        )
        self.notices = spans_left_out(spans)
        self.note(skips, skipped)

    def note(self, message: Message, count: int) -> None:
        if count:
            self.notices = [*self.notices, Notice("reading", message)]


def spans_left_out(count: int) -> list[Notice]:
    message = Message("Marked spans or regions left out: {count}.", count=count)
    return [Notice("reading", message)] if count else []


def _codes(value: object) -> str:
    codes = map(json_text, value if isinstance(value, list) else [value])
    return CODE_SEPARATOR.join(sorted(code.replace(CODE_SEPARATOR, " ") for code in codes))
