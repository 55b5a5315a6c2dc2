"""The interval for measurements: the jackknife, on Fisher's z."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from math import exp, fsum, log, sqrt
from typing import NamedTuple

from .fit import Fit, Interval
from .sampling import Kind, Members, Sample, t_for_blocks

_FEWEST_BLOCKS = 3
# Nearer than this to an end of its range, a value that was found by subtraction is at that end.
_ROUNDING = 1e-13
_LARGEST_Z = 100.0


class Jackknife(NamedTuple):
    z: float
    error: float  # of z
    ratings: float  # for each unit, which sets the scale of z
    blocks: int
    evenness: float
    influences: Mapping[Hashable, float]  # of each block on z

    def interval(self, level: float, growth: float = 1) -> Interval | None:
        """`growth` asks for the interval of a sample that many times as large."""
        blocks = self.blocks * growth
        if blocks < _FEWEST_BLOCKS:
            return None
        margin = t_for_blocks(level, blocks, self.evenness) * self.error / sqrt(growth)
        low, high = (exp(min(z, _LARGEST_Z)) for z in (self.z - margin, self.z + margin))
        return Interval(self._coefficient(low), self._coefficient(high), level, "jackknife")

    def _coefficient(self, ratio: float) -> float:
        return 1 - self.ratings / max(ratio + self.ratings - 1, _ROUNDING)


class Measured(Fit):
    """A coefficient for measurements, which can say what it would be without some units."""

    @property
    def kinds(self) -> Members:
        """The units that it rests on."""
        raise NotImplementedError

    @property
    def ratings_per_unit(self) -> float:
        raise NotImplementedError

    def without(self, members: Members) -> float | None:
        raise NotImplementedError

    @cached_property
    def over_units(self) -> Jackknife | None:
        return self.jackknife(Sample.independent(self.kinds))

    def interval(self, level: float, units: int | None = None) -> Interval | None:
        found = self.over_units
        return found and found.interval(level, units / self.units if units else 1)

    def jackknife(self, sample: Sample) -> Jackknife | None:
        """None where z is infinite, as it is if one block holds all of the disagreement."""
        whole, count = self._z(self.estimate), sample.count
        if whole is None or count < _FEWEST_BLOCKS:
            return None
        left_out, alike = {}, dict[tuple[tuple[Kind, int], ...], float | None]()
        for key, (members, _) in sample.blocks.items():
            if (content := tuple(members.items())) not in alike:
                alike[content] = self._z(self.without(members))
            if (z := alike[content]) is None:
                return None
            left_out[key] = z
        mean = fsum(sample.blocks[key].times * z for key, z in left_out.items()) / count
        influences = {key: mean - z for key, z in left_out.items()}
        squares = fsum(sample.blocks[key].times * u * u for key, u in influences.items())
        error = sqrt(squares * (count - 1) / count)
        if error < _ROUNDING:
            return None
        # Satterthwaite's rule: long tails make the error itself less sure.
        fourths = fsum(sample.blocks[key].times * u**4 for key, u in influences.items())
        evenness = min(sample.evenness, 2 / max(count * fourths / squares**2 - 1, 2))
        return Jackknife(whole, error, self.ratings_per_unit, count, evenness, influences)

    def _z(self, value: float | None) -> float | None:
        if value is None:
            return None
        above, below = 1 + (self.ratings_per_unit - 1) * value, 1 - value
        return log(above / below) if min(above, below) > _ROUNDING else None
