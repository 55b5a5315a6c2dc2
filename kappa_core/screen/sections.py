"""The sections below the result. A closed one costs nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from ..messages import Fixed, Message, Phrase
from ..notices import KappaError
from ..reporting.agreement_table import agreement_map, map_blocks
from ..reporting.blocks import Block, Figure, Paragraph
from ..reporting.design_notices import contrasts
from ..reporting.disagreement import cell_blocks
from ..reporting.exports import FORMATS
from ..reporting.finding import Finding, Findings
from ..reporting.nodes import Attributes, Element, Node, element
from ..reporting.paragraph import paragraph_blocks
from ..reporting.report import SECTIONS
from ..reporting.sample_size import DEFAULT_WIDTH, sample_size_blocks
from ..reporting.study_paragraph import study_paragraph_blocks
from .controls import Controls, sets
from .design import pair_picker

Content = Sequence[Node | None]

_EXPORTS = Message("Download or print")
_COMPARING = ("reference", "models", "groups", "occasions")


def sections(finding: Finding, draw: Controls) -> list[Node]:
    with_controls: dict[str, Callable[[], Content]] = {
        "paragraph": lambda: _paragraph(paragraph_blocks(finding), draw),
        "table": partial(_table, finding, draw),
        "disagreement": partial(_disagreement, finding, draw),
    }
    for name in _COMPARING:
        with_controls[name] = partial(_comparison, name, finding, draw)
    drawn: list[Node] = [
        _section(
            name,
            section.title,
            with_controls.get(name) or partial(_plain, name, finding, draw),
            draw,
        )
        for name, section in SECTIONS.items()
        if name != "plan" and section.applies(finding)
    ]
    return [*drawn, _section("exports", _EXPORTS, partial(_exports, [finding], draw), draw)]


def study_sections(findings: Findings, draw: Controls) -> list[Node]:
    """Those for several variables, while none of them is open."""

    def paragraph() -> Content:
        return _paragraph(study_paragraph_blocks(findings), draw)

    return [
        _section("paragraph", SECTIONS["paragraph"].title, paragraph, draw),
        _section("exports", _EXPORTS, partial(_exports, findings.results, draw), draw),
    ]


def planner(finding: Finding | None, draw: Controls) -> Element:
    """The planner needs no data, and a slip in its fields leaves the result alone."""
    options = draw.state.options

    def answer() -> list[Node]:
        if any(name.startswith("plan_") for name in draw.state.problems):
            return []
        try:
            return draw.blocks(sample_size_blocks(options, finding.fit if finding else None))
        except KappaError as error:
            return [draw.block(Paragraph(error.message, "problem"))]

    def field(
        name: str, label: Phrase, hint: Phrase | None = None, usual: float | None = None
    ) -> Element:
        placeholder = "" if usual is None else draw.say(Fixed(usual, 2, fewest=0))
        return draw.field(name, label, "", hint, placeholder)

    def content() -> Content:
        goals = [
            field("plan_width", Message("Total width of the interval"), usual=DEFAULT_WIDTH),
            field("plan_lower", Message("Or a lower limit above")),
        ]
        from_data = Message("Leave it empty to plan from your data.") if finding else None
        expectations = [field("plan_kappa", Message("Expected kappa"), from_data)]
        if options.plan_kappa is not None or finding is None:
            expectations += [
                field(
                    "plan_shares",
                    Message("Category shares"),
                    Message("Such as 70 30. Empty means two equal ones."),
                ),
                field("plan_raters", Message("Raters"), usual=2),
            ]
        return [
            element("div", {"class": "fields"}, *goals),
            element("div", {"class": "fields"}, *expectations),
            element("div", {"data-testid": "plan", "role": "status"}, *answer()),
        ]

    return _section("plan", SECTIONS["plan"].title, content, draw)


def _section(name: str, title: Phrase, content: Callable[[], Content], draw: Controls) -> Element:
    return draw.panel(name, [element("h2", {}, draw.say(title))], content, "section")


def _plain(name: str, finding: Finding, draw: Controls) -> Content:
    return draw.blocks(SECTIONS[name].blocks(finding))


def _comparison(name: str, finding: Finding, draw: Controls) -> Content:
    return [pair_picker(name, contrasts(finding)[name], draw), *_plain(name, finding, draw)]


def _paragraph(blocks: Sequence[Block], draw: Controls) -> Content:
    paragraph, *references = draw.blocks(blocks)
    buttons = [
        draw.button(Message("Copy paragraph"), {"data-copy": ".report", "class": "primary"}),
        draw.button(Message("Copy with references"), {"data-copy": ".report, .reference"}),
    ]
    return [paragraph, *references, element("p", {"class": "buttons"}, *buttons)]


def _table(finding: Finding, draw: Controls) -> Content:
    heat_map = agreement_map(finding)
    figure, *rest = map_blocks(finding, heat_map)
    assert isinstance(figure, Figure)
    if finding.origin.units is None:
        return draw.blocks([figure, *rest])
    filled = [cell for cell, (_, shade) in heat_map.cells.items() if shade]
    chosen = draw.state.cell if draw.state.cell in filled else None

    def as_button(row: int, column: int, name: str) -> Attributes:
        pressed = (row, column) == chosen
        return {
            "id": f"cell-{row}-{column}",
            "role": "button",
            # One stop for the Tab key. The arrow keys move between the cells.
            "tabindex": 0 if (row, column) == (chosen or filled[0]) else -1,
            "aria-label": name,
            "aria-pressed": str(pressed).lower(),
            **sets({"cell": None if pressed else [row, column]}),
        }

    invitation = Paragraph(Message("Choose a cell to list its units."), "prompt")
    listed = cell_blocks(finding, *chosen) if chosen else [invitation]
    interactive = figure._replace(draw=lambda say: heat_map.draw(say, as_button))
    units = element("div", {"data-testid": "cell-units"}, *draw.blocks(listed))
    return [draw.figure(interactive), units, *draw.blocks(rest)]


def _disagreement(finding: Finding, draw: Controls) -> Content:
    return [*_plain("disagreement", finding, draw), _export_buttons(_sheets([finding]), draw)]


def _sheets(results: Sequence[Finding]) -> list[str]:
    listable = any(each.origin.units and each.disputed_count for each in results)
    return ["disagreements-xlsx", "disagreements-csv"] if listable else []


def _exports(results: Sequence[Finding], draw: Controls) -> Content:
    reports = [name for name in FORMATS if "-" not in name]
    pictures = ["scale-svg"] if len(results) == 1 and results[0].label else []
    printing = draw.button(
        Message("Print"), {"data-print": " ".join(sorted(SECTIONS.keys() - {"plan"}))}
    )
    return [
        _export_buttons(reports, draw),
        _export_buttons([*pictures, *_sheets(results)], draw),
        element("p", {"class": "buttons"}, printing),
    ]


def _export_buttons(formats: Sequence[str], draw: Controls) -> Element | None:
    buttons = [draw.button(FORMATS[name].title, {"data-export": name}) for name in formats]
    return element("p", {"class": "buttons"}, *buttons) if buttons else None
