"""The estimate and its interval, drawn on the bands of the scale."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ..messages import Fixed, Language, Message
from .axis import Axis
from .blocks import Figure
from .finding import Finding
from .headline import summary_line
from .nodes import Attributes, Element, element
from .scales import Scale
from .svg import picture, text

_TOP, _MIDDLE, _BOTTOM = 20, 31, 42
_SMALL: Attributes = {"font-size": 11}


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
        *_bands(finding, axis, edges, say),
        *_numbers(axis, edges, say),
        *axis.marks(estimate, interval, _MIDDLE, radius=7),
    ]
    return picture(
        "100%", 86 if _is_crowded(axis, edges) else 73, say(summary_line(finding)), shapes
    )


def _edges(scale: Scale, start: float) -> list[float]:
    """A band that starts at 0.21 is drawn from 0.2, which is where the one before it ends."""
    starts = (band.start for band in scale.bands if band.start is not None)
    edges = {(steps - (steps % 5 == 1)) / 10**scale.decimals for steps in starts}
    return sorted({start, 1.0} | {edge for edge in edges if edge > start})


def _is_crowded(axis: Axis, edges: list[float]) -> bool:
    return min(axis.width(*band) for band in pairwise(edges)) < 18


def _bands(finding: Finding, axis: Axis, edges: list[float], say: Language) -> Iterator[Element]:
    crowded = _is_crowded(axis, edges)
    for at, (low, high) in enumerate(pairwise(edges)):
        box: Attributes = {"x": axis.x(low), "y": _TOP, "width": f"{axis.width(low, high):.2f}%"}
        shade = 0.15 if at % 2 else 0.07
        yield element("rect", {**box, "height": _BOTTOM - _TOP, "fill-opacity": shade})
        label = finding.scale.band((low + high) / 2).label
        style = {**_SMALL, "font-weight": 700 if label is finding.label else None}
        x = axis.x((low + high) / 2)
        if crowded and high == 1:
            x, style["text-anchor"] = "100%", "end"
        # Narrow bands take turns on several lines. In a narrow window, the page's style does so.
        if at % 2 and not crowded:
            style["class"] = "alternate"
        yield text(x, 56 + 13 * (at % 3 if crowded else 0), say(label), style)


def _numbers(axis: Axis, edges: list[float], say: Language) -> Iterator[Element]:
    for previous, edge in pairwise([-math.inf, *edges]):
        if previous < axis.start or axis.width(previous, edge) > 8:
            yield text(axis.x(edge), 13, say(Fixed(edge, 3, fewest=0)), _SMALL)
