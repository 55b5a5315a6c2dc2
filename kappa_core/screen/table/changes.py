"""The changes that the table's controls send, each of which gives the next state."""

from collections.abc import Mapping
from typing import Any

from ...notices import KappaError
from ...options import LAYOUTS
from ..state import State
from .open_sheets import OpenSheets
from .plan_edits import NO_HINTS, edited
from .position import Position, Run


def mark(state: State, edits: Mapping[str, str], sheets: OpenSheets) -> State:
    """Text that cannot be taken stays in its field, and the plan stays as it was."""
    for edit, value in edits.items():
        try:
            options, refused = edited(state, edit, value, sheets), None
        except KappaError:
            options, refused = state.options, (edit, value)
        position = state.position._replace(refused=refused, afresh="")
        state = state._replace(options=options, position=position)
    return state


def guess(state: State, hints: Mapping[str, str], sheets: OpenSheets | None) -> State:
    """Guess again, with these hints added. With none, all is automatic again."""
    options = state.options
    if hints.get("layout") not in (None, "", *LAYOUTS):
        return state
    if not hints:
        options = options.changed(NO_HINTS | {"blanks": None, "loose_ids": None})
    elif "sheet" in hints:
        options = options.changed(NO_HINTS)
    elif options.reading and sheets and not options.reading.sources[1:]:
        # Where the table is stays as the user said. Only its shape is guessed again.
        source = sheets.source(options.reading, None)
        moved = source.header_row != sheets.unassigned(source.sheet).header_row
        options = options._replace(
            sheet=source.sheet if len(sheets.named) > 1 else None,
            header_row=source.header_row if moved else None,
        )
    options = options.changed({"reading": None} | {k: v or None for k, v in hints.items()})
    return state._replace(options=options, position=Position(), run=Run())


def move(state: State, fields: Mapping[str, Any]) -> State:
    position = state.position
    if position.sheet not in (None, fields.get("sheet", position.sheet)):
        position = position._replace(column="", refused=None)
    return state._replace(position=position._replace(**fields))


def fill_run(state: State, fields: Mapping[str, str]) -> State:
    return state._replace(run=state.run._replace(**fields))
