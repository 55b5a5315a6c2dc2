"""Several estimates of one kind, side by side, and the differences between them."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

from ..statistics.clusters import Sampled
from ..statistics.differences import Difference


class Contrast:
    def __init__(self, fits: Mapping[str, Sampled], column: str = "") -> None:
        self.fits, self._column = fits, column
        self._differences: dict[tuple[str, str], Difference] = {}

    def title(self, name: str) -> str:
        """A bare number says too little, so it takes its column's name: "round 2"."""
        return f"{self._column} {name}" if self._column and name.isdecimal() else name

    @property
    def titled(self) -> dict[str, Sampled]:
        return {self.title(name): fit for name, fit in self.fits.items()}

    def has(self, pair: Sequence[str] | None) -> bool:
        return pair is not None and set(pair) <= self.fits.keys()

    def differences(
        self, most: int, chosen: Sequence[str] | None
    ) -> dict[tuple[str, str], Difference]:
        """The `chosen` pair's, or else all of them if there are at most `most` estimates."""
        pairs = list(combinations(self.fits, 2)) if len(self.fits) <= most else []
        if chosen and self.has(chosen):
            pairs = [(chosen[0], chosen[1])]
        for first, second in pairs:
            if (first, second) not in self._differences:
                self._differences[first, second] = Difference(self.fits[first], self.fits[second])
        return {pair: self._differences[pair] for pair in pairs}


def in_order(names: Sequence[str]) -> list[str]:
    """Names that differ only in a number go by it. Others stay as the data have them.

    >>> in_order(["week 10", "week 2"]), in_order(["pre", "post"])
    (['week 2', 'week 10'], ['pre', 'post'])
    """
    pieces = {name: re.split(r"([0-9]{1,15})", name) for name in names}
    if len({tuple(each[::2]) for each in pieces.values()}) > 1:
        return list(names)
    return sorted(names, key=lambda name: list(map(int, pieces[name][1::2])))
