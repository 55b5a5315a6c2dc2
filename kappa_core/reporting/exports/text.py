"""The report for a terminal."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from shlex import quote

from ...lists import join_list
from ...messages import Language, Message, language
from ...notices import Action, Notice
from ..blocks import Block, Formula, Heading, Paragraph, Table, unfolded
from ..finding import Findings
from ..report import document

_WIDTH = 88
# A label must not be able to send commands to the terminal.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def export(findings: Findings) -> str:
    return plain_text(document(findings), language(findings.options.lang))


def plain_text(blocks: Iterable[Block], say: Language) -> str:
    parts = (_block(block, say) for block in unfolded(list(blocks)))
    return "\n\n".join(part for part in parts if part) + "\n"


def action_line(action: Action, say: Language, number: int = 0) -> str:
    """The other way, with the options of the command that take it. A plan goes by its `number`."""
    by_plan = f"--answer {number}" if number else "--reading …"
    flags = by_plan if action.changes.get("reading") else _flags(action.changes, say)
    return printable(f"{say(action.sentence)} [{flags}]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _block(block: Block, say: Language) -> str:
    match block:
        case Heading(text, level):
            title = printable(say(text))
            return f"{title}\n{'=' * len(title) if level < 3 else '-' * len(title)}"
        case Paragraph(text, "report" | "reference"):
            return printable(say(text))  # on one line, ready to be pasted
        case Paragraph(text):
            return _wrapped(say(text))
        case Formula(step, equation):
            return f"{_wrapped(say(step))}\n    {say(equation)}"
        case Table():
            return _table(block, say)
        case Notice(_, message, actions):
            lines = [f"  > {action_line(action, say)}" for action in actions]
            return "\n".join([_wrapped(say(message), "* "), *lines])
    return ""


def _wrapped(text: str, bullet: str = "") -> str:
    indent = " " * len(bullet)
    return textwrap.fill(printable(text), _WIDTH, initial_indent=bullet, subsequent_indent=indent)


def _table(table: Table, say: Language) -> str:
    rows = [[printable(say(cell)) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    to_left = [
        at == 0 or isinstance(cell, str) for at, cell in enumerate([table.header, *table.rows][-1])
    ]
    lines = [
        "  ".join(
            cell.ljust(width) if left else cell.rjust(width)
            for cell, width, left in zip(row, widths, to_left, strict=True)
        ).rstrip()
        for row in rows
    ]
    return "\n".join([_wrapped(say(table.caption)), *(f"  {line}" for line in lines)])


def _flags(changes: Mapping[str, object], say: Language) -> str:
    flags = []
    for name, value in changes.items():
        flag = "--role" if name == "roles" else "--" + name.replace("_", "-")
        entries = value.items() if isinstance(value, Mapping) else [(None, value)]
        for key, item in entries:
            if item is None:
                given = flag if key is None else f"{flag} {quote(f'{key}=…')}"
                flags.append(say(Message("without {option}", option=given)))
            elif key is not None:
                flags.append(f"{flag} {quote(f'{key}={_typed(item)}')}")
            else:
                flags.append(flag if item is True else f"{flag} {quote(_typed(item))}")
    return " ".join(flags)


def _typed(value: object) -> str:
    if isinstance(value, Mapping):
        return join_list(f"{old}={new}" for old, new in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return join_list(value) if isinstance(value, list) else str(value)
