"""Conventions for putting a coefficient into words."""

from collections.abc import Sequence
from typing import NamedTuple

from ..messages import Message, Phrase, round_half_up


class Band(NamedTuple):
    start: int | None  # its lowest value, in steps of the scale's last decimal
    label: Phrase


class Scale(NamedTuple):
    source: Phrase
    bands: Sequence[Band]
    decimals: int = 2  # of the source's table; 3 where it gives cut points

    def band(self, value: float) -> Band:
        """The band of the value as it is displayed, so that the two never contradict.

        >>> SCALES["landis_koch"].band((0.8 - 0.5) / 0.5).label
        'moderate'
        """
        steps = round_half_up(round_half_up(value, 3) / 1000, self.decimals)
        return next(b for b in reversed(self.bands) if b.start is None or steps >= b.start)


_POOR = Band(None, Message("poor"))
_FAIR, _MODERATE = Message("fair"), Message("moderate")
_GOOD, _EXCELLENT = Message("good"), Message("excellent")

SCALES = {
    "landis_koch": Scale(
        Message("Landis and Koch (1977)"),
        [
            _POOR,
            Band(0, Message("slight")),
            Band(21, _FAIR),
            Band(41, _MODERATE),
            Band(61, Message("substantial")),
            Band(81, Message("almost perfect")),
        ],
    ),
    "fleiss": Scale(
        Message("Fleiss (1981)"),
        [_POOR, Band(400, Message("fair to good")), Band(751, _EXCELLENT)],
        decimals=3,
    ),
    "cicchetti": Scale(
        Message("Cicchetti (1994)"), [_POOR, Band(40, _FAIR), Band(60, _GOOD), Band(75, _EXCELLENT)]
    ),
    "krippendorff": Scale(
        Message("Krippendorff (2004)"),
        [
            Band(None, Message("unreliable")),
            Band(667, Message("tentative")),
            Band(800, Message("reliable")),
        ],
        decimals=3,
    ),
    "koo_li": Scale(
        Message("Koo and Li (2016)"),
        [_POOR, Band(500, _MODERATE), Band(750, _GOOD), Band(901, _EXCELLENT)],
        decimals=3,
    ),
}
