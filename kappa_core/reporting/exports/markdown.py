"""The report as Markdown."""

import re

from ...messages import Language, Value, language
from ...notices import Notice
from ..blocks import Block, Formula, Heading, Paragraph, Table, unfolded
from ..finding import Findings
from ..for_others import for_others
from ..report import document
from .text import printable

# Also what would start a list, or turn an address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#!@]|^[-+=](?!\d)|(?<=^\d)[.)](?= )|:(?=//)|(?<=www)\.")


def export(findings: Findings) -> str:
    say = language(findings.options.lang)
    parts = (_block(block, say) for block in unfolded(document(for_others(findings))))
    return "\n\n".join(part for part in parts if part) + "\n"


def _block(block: Block, say: Language) -> str:
    def escaped(value: Value) -> str:
        return _MARKUP.sub(r"\\\g<0>", printable(say(value)).strip())

    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Paragraph(text):
            return escaped(text)
        case Formula(step, equation):
            return f"{escaped(step)}\n\n    {say(equation)}"
        case Table(caption, header, rows):
            cells = [list(map(escaped, row)) for row in (header, *rows)]
            cells.insert(1, [":--", *["--:"] * (len(header) - 1)])
            lines = "\n".join(f"| {' | '.join(row)} |" for row in cells)
            return f"**{escaped(caption)}**\n\n{lines}"
        case Notice():
            return f"> {escaped(block.text)}"
    return ""
