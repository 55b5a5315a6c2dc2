"""The estimate and its interval, drawn on the bands of the scale."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ..messages import Fixed, Language, Message
from .axis import Axis
from .blocks import Figure
from .finding import Finding
from .headline import summary_line
from .lettering import width_of
from .nodes import Attributes, Element, element
from .scales import Scale
from .svg import picture, text

_TOP, _MIDDLE, _BOTTOM = 20, 31, 42
_SMALL: Attributes = {"font-size": 11}
_HALF_WIDTH, _GAP = 0.42, 3  # of small text, as a share of `width_of`; and in pixels
_OVERHANG = 10  # pixels, into the padding around the picture
_WIDTHS = (280, 440, 560)  # below which the page's style hides names; the last is a file's


def ruler(finding: Finding) -> list[Figure]:
    if finding.label is None:
        return []
    caption = Message(
        "The estimate and its interval, on the scale of {source}.", source=finding.scale.source
    )
    return [Figure("scale", caption, lambda say: _draw(finding, say))]


def _draw(finding: Finding, say: Language) -> Element:
    estimate, interval = finding.fit.estimate or 0.0, finding.interval
    axis = Axis.down_to(interval.low if interval else estimate)
    edges = _edges(finding.scale, axis.start)
    shapes = [
        *_bands(axis, edges),
        *_names(finding, axis, edges, say),
        *_numbers(axis, edges, say),
        *axis.marks(estimate, interval, _MIDDLE, radius=7),
    ]
    return picture("100%", 62, say(summary_line(finding)), shapes)


def _edges(scale: Scale, start: float) -> list[float]:
    """A band that starts at 0.21 is drawn from 0.2, which is where the one before it ends."""
    starts = (band.start for band in scale.bands if band.start is not None)
    edges = {(steps - (steps % 5 == 1)) / 10**scale.decimals for steps in starts}
    return sorted({start, 1.0} | {edge for edge in edges if edge > start})


def _bands(axis: Axis, edges: list[float]) -> Iterator[Element]:
    for at, (low, high) in enumerate(pairwise(edges)):
        box: Attributes = {"x": axis.x(low), "y": _TOP, "width": f"{axis.width(low, high):.2f}%"}
        shade = 0.15 if at % 2 else 0.07
        yield element("rect", {**box, "height": _BOTTOM - _TOP, "fill-opacity": shade})


def _names(finding: Finding, axis: Axis, edges: list[float], say: Language) -> Iterator[Element]:
    """On one line: the estimate's own band always, and the others where there is room for all."""
    middles = [(low + high) / 2 for low, high in pairwise(edges)]
    labels = [finding.scale.band(middle).label for middle in middles]
    places = [axis.place(middle) / 100 for middle in middles]
    halves = [_HALF_WIDTH * width_of(say(label)) for label in labels]
    # The picture's own edges are neighbours too.
    neighbours = pairwise([(0.0, 0.0), *zip(places, halves, strict=True), (1.0, 0.0)])
    needed = max(
        (left + right + _GAP) / (end - start) for (start, left), (end, right) in neighbours
    )
    room = next((width for width in _WIDTHS if width >= needed), None)
    for label, middle, place, half in zip(labels, middles, places, halves, strict=True):
        if label is finding.label:
            style: Attributes = {**_SMALL, "class": "band", "font-weight": 700}
            if half - _OVERHANG > _WIDTHS[0] * (1 - place):
                yield text("100%", 56, say(label), {**style, "text-anchor": "end"})
            elif half - _OVERHANG > _WIDTHS[0] * place:
                yield text(0, 56, say(label), {**style, "text-anchor": "start"})
            else:
                yield text(axis.x(middle), 56, say(label), style)
        elif room:
            yield text(axis.x(middle), 56, say(label), {**_SMALL, "class": f"band from-{room}"})


def _numbers(axis: Axis, edges: list[float], say: Language) -> Iterator[Element]:
    for previous, edge in pairwise([-math.inf, *edges]):
        if previous < axis.start or axis.width(previous, edge) > 8:
            yield text(axis.x(edge), 13, say(Fixed(edge, 3, fewest=0)), _SMALL)
