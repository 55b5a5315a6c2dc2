"""Each figure as an SVG file, for the first coded variable."""

from collections.abc import Sequence
from functools import partial

from ...messages import Message, language
from ...notices import KappaError
from ..blocks import Block, Figure
from ..finding import Findings
from ..report import SECTIONS
from ..ruler import ruler
from ..svg import svg_file


def scale(findings: Findings) -> str:
    return _file(findings, ruler(findings.results[0]), "scale")


def _from_section(section: str, name: str, findings: Findings) -> str:
    first, found = findings.results[0], SECTIONS[section]
    return _file(findings, found.blocks(first) if found.applies(first) else [], name)


agreement = partial(_from_section, "table", "agreement")
raters = partial(_from_section, "raters", "raters")
differences = partial(_from_section, "measurement", "differences")
reference = partial(_from_section, "reference", "reference")
models = partial(_from_section, "models", "models")
groups = partial(_from_section, "groups", "groups")
occasions = partial(_from_section, "occasions", "occasions")
intra_rater = partial(_from_section, "occasions", "intra-rater")


def _file(findings: Findings, blocks: Sequence[Block], name: str) -> str:
    for block in blocks:
        if isinstance(block, Figure) and block.name == name:
            return svg_file(block.draw(language(findings.options.lang)))
    raise KappaError(Message("These data have no such picture. Choose another format."))
