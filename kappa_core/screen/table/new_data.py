"""What becomes of the user's plan when the data change. It must never meet other cells."""

from collections.abc import Sequence
from contextlib import suppress
from zlib import crc32

from ...notices import KappaError
from ...plan import Plan, Source
from ...reading.cells import column_letters, fold
from ...reading.read import unassigned
from ..state import State
from . import sheet_edits
from .open_sheets import OpenSheets


def text_basis(text: str) -> list[str]:
    """Enough to tell later whether the text, and whether its first line, is still the same."""
    first_line = text.lstrip().partition("\n")[0]
    return [str(crc32(part.encode(errors="replace"))) for part in (text, first_line)]


def for_new_data(state: State, text: str | None, sheets: OpenSheets) -> State:
    """The state for these data, which are pasted `text` or else files."""
    basis = list(sheets.named) if text is None else text_basis(text)
    before, state = list(state.basis), state._replace(basis=basis)
    if before in ([], basis):
        return state
    # A choice of one sheet would keep a new file out.
    options, old = state.options._replace(sheet=None), state.options.reading
    if old is None:
        return state._replace(options=options)
    if text is None:
        plan = _with_new_files(old, before, sheets)
    else:
        plan = _in_new_text(old, sheets, same_top=before[1:] == basis[1:])
    if plan is None:
        afresh = "" if old.sources[0].matrix else "plan"
    else:
        moved = text is not None and plan.sources[0].left_out != old.sources[0].left_out
        afresh = "rows" if moved else state.position.afresh
    return state._replace(
        options=options._replace(reading=plan),
        position=state.position._replace(afresh=afresh, refused=None),
    )


def _in_new_text(plan: Plan, sheets: OpenSheets, *, same_top: bool) -> Plan | None:
    old = plan.sources[0]
    if old.matrix or plan.sources[1:] or list(sheets.named) != [old.sheet]:
        return None
    framings = [sheets.unassigned(old.sheet)]
    # With no header to compare, a new first line may be one.
    if old.header_row or same_top:
        with suppress(KappaError):
            framings.insert(0, unassigned(sheets.named[old.sheet], old.header_row))
    for new in framings:
        if _headers(new) == _headers(old) and bool(new.header_row) == bool(old.header_row):
            source = old._replace(header_row=new.header_row, left_out=new.left_out)
            return plan._replace(sources=(source,))
    return None


def _with_new_files(plan: Plan, before: Sequence[str], sheets: OpenSheets) -> Plan | None:
    """Each new sheet joins those that it is like. If one cannot, all are read afresh."""
    model, added = plan.sources[0], [name for name in sheets.named if name not in before]
    if (
        not sheets.named.keys() >= set(before)
        or sheet_edits.use_of(model, plan) == sheet_edits.PLAIN
    ):
        return None
    fitting = [name for name in sheet_edits.alike(model, plan, sheets) if name in added]
    files = [sheets.named[name].file for name in fitting]
    if sorted(files) != sorted({sheets.named[name].file for name in added}):
        return None
    for name in fitting:
        plan = sheet_edits.included(plan, name, sheets, model)
    return plan


def _headers(source: Source) -> list[str]:
    return [fold(column.name or column_letters(at)) for at, column in enumerate(source.columns)]
