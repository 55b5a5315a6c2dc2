"""An axis for coefficients, and an estimate with its interval drawn on it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..statistics.fit import Interval
from .nodes import Attributes, Element, element
from .svg import ACCENT

_MARGIN = 3  # per cent of the width, which leaves room for the outer numbers


class Axis(NamedTuple):
    """From `start` to 1, in percentages, so that a figure fits any width at one text size."""

    start: float

    @classmethod
    def down_to(cls, lowest: float) -> "Axis":
        return cls(0.0 if lowest >= 0 else max(-1.0, math.floor(5 * lowest) / 5))

    def place(self, value: float) -> float:
        share = (min(1.0, max(self.start, value)) - self.start) / (1 - self.start)
        return _MARGIN + (100 - 2 * _MARGIN) * share

    def x(self, value: float) -> str:
        return f"{self.place(value):.2f}%"

    def width(self, low: float, high: float) -> float:
        return self.place(high) - self.place(low)

    def marks(
        self, estimate: float, interval: Interval | None, y: float, radius: float
    ) -> Iterator[Element]:
        """A dot, between whiskers where there is an interval."""
        if interval:
            low, high, cap = self.x(interval.low), self.x(interval.high), radius + 1
            stroke: Attributes = {"stroke": ACCENT, "stroke-width": (radius - 1) / 2}
            for start, end, tall in ((low, high, 0), (low, low, cap), (high, high, cap)):
                ends: Attributes = {"x1": start, "x2": end, "y1": y - tall, "y2": y + tall}
                yield element("line", {**ends, **stroke, "class": "accent-line"})
        dot: Attributes = {"cx": self.x(estimate), "cy": y, "r": radius, "fill": ACCENT}
        yield element("circle", {**dot, "class": "accent"})
