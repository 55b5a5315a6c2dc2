"""One answer to the page: the content of each of its regions."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..messages import Message
from ..notices import KappaError, Notice
from ..options import Options
from ..reading.dataset import Reading
from ..reading.labels import Labelling
from ..reporting.finding import Finding, Findings
from ..reporting.headline import summary_line
from ..reporting.nodes import Node
from ..reporting.report import input_notices, result_notices
from . import card
from .controls import Controls
from .grid import Grid, grid_editor
from .read_as import read_as
from .sections import Cell, planner, sections
from .settings import settings

# Notices that only complete the account of the reading, and so stand with it.
_WITH_READING = ("reading", "sheets_left_out")


class Outcome(NamedTuple):
    """How far the steps got. Each field is None from the one that failed onwards."""

    options: Options
    sheets: Sequence[str] = ()
    reading: Reading | None = None
    labelling: Labelling | None = None
    findings: Findings | None = None
    shown: Finding | None = None
    error: KappaError | None = None
    plan_typed: Mapping[str, str] = {}
    plan_error: KappaError | None = None


def view(outcome: Outcome, grid: Grid | None, cell: Cell | None, draw: Controls) -> dict[str, Any]:
    findings, shown, error = outcome.findings, outcome.shown, outcome.error
    regions: dict[str, list[Node]] = {
        "variables": [],
        "sections": [],
        "result": card.empty_card(draw),
    }
    notices: list[Notice] = []
    if findings and shown:
        notices = [*input_notices(findings, shown), *result_notices(shown)]
        regions["result"] = card.card(shown, draw)
        regions["variables"] = card.variables(findings, shown, draw)
        regions["sections"] = sections(shown, cell, draw)
    notes = [notice for notice in notices if notice.code in _WITH_READING]
    regions["notices"] = draw.blocks(notice for notice in notices if notice not in notes)
    regions["panels"] = _panels(outcome, notes, draw)
    regions["remedies"] = _remedies(outcome, draw)
    regions["planner"] = [
        planner(shown, outcome.options, outcome.plan_typed, outcome.plan_error, draw)
    ]
    regions["grid"] = grid_editor(grid, draw) if "grid" in draw.opened else []
    spoken = error.message if error else summary_line(shown) if shown else ""
    return {
        "regions": regions,
        "error": error and {"message": draw.say(error.message), "unfinished": error.unfinished},
        "announcement": draw.say(spoken),
    }


def _panels(outcome: Outcome, notes: Sequence[Notice], draw: Controls) -> list[Node]:
    if not outcome.sheets:
        return []
    reading, labelling, options = outcome.reading, outcome.labelling, outcome.options
    panels: list[Node] = [read_as(reading, labelling, notes, outcome.sheets, options, draw)]
    if labelling:
        analysis = outcome.shown.analysis if outcome.shown else None
        panels.append(settings(analysis, labelling, options, draw))
    return panels


def _remedies(outcome: Outcome, draw: Controls) -> list[Node]:
    if outcome.error is None:
        return []
    remedies: list[Node] = [draw.action(action) for action in outcome.error.actions]
    if set(outcome.options.chosen()) - {"lang"}:
        remedies.append(draw.button(Message("Reset all options"), {"data-reset": ""}))
    return remedies
