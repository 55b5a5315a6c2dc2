"""Each figure as an SVG file, for the first coded variable."""

from collections.abc import Sequence

from ...messages import Message, language
from ...notices import KappaError
from ..agreement_table import agreement_blocks, has_agreement_table
from ..blocks import Block, Figure
from ..finding import Findings
from ..raters import rater_blocks
from ..ruler import ruler
from ..svg import svg_file


def scale(findings: Findings) -> str:
    return _file(findings, ruler(findings.results[0]))


def agreement(findings: Findings) -> str:
    first = findings.results[0]
    return _file(findings, agreement_blocks(first) if has_agreement_table(first) else [])


def raters(findings: Findings) -> str:
    return _file(findings, rater_blocks(findings.results[0]))


def _file(findings: Findings, blocks: Sequence[Block]) -> str:
    for block in blocks:
        if isinstance(block, Figure):
            return svg_file(block.draw(language(findings.options.lang)))
    raise KappaError(Message("These data have no such picture. Choose another format."))
