"""Which units belong together. The units of a block may be alike, and blocks are independent."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property
from math import fsum
from typing import Any, NamedTuple

from .distributions import critical_t

# All that a statistic needs to know of a unit, such as its pattern of ratings.
Kind = tuple[Any, ...]
Members = Mapping[Kind, int]  # the number of units of each kind


class Block(NamedTuple):
    """A cluster, or one unit. Like units that stand alone are kept once, with their `times`."""

    members: Members
    times: int = 1


class Sample:
    """Two samples hold the same units, or the same cluster, where their blocks share a key."""

    def __init__(self, blocks: Mapping[Hashable, Block]) -> None:
        self.blocks = blocks

    @classmethod
    def independent(cls, kinds: Members, name: Hashable = None) -> "Sample":
        """A `name` keeps these units apart from like ones in another sample."""
        return cls({(name, kind): Block({kind: 1}, times) for kind, times in kinds.items()})

    @classmethod
    def of(cls, units: Iterable[tuple[Hashable, Kind]]) -> "Sample":
        """From each unit's block and kind. A unit of the empty kind has no ratings."""
        blocks: defaultdict[Hashable, dict[Kind, int]] = defaultdict(dict)
        for (key, kind), count in Counter(units).items():
            if kind:
                blocks[key][kind] = count
        return cls({key: Block(members) for key, members in blocks.items()})

    def recoded(self, recode: Callable[[Any], Kind]) -> "Sample":
        """The same blocks, with each unit's kind changed. The empty kind drops the unit."""
        recode, blocks = cache(recode), {}
        for key, (members, times) in self.blocks.items():
            recoded: dict[Kind, int] = {}
            for kind, count in members.items():
                if new := recode(kind):
                    recoded[new] = recoded.get(new, 0) + count
            if recoded:
                blocks[key] = Block(recoded, times)
        return Sample(blocks)

    def only(self, keep: Callable[[Any], bool]) -> "Sample":
        if all(map(keep, self.kinds)):
            return self
        return self.recoded(lambda kind: kind if keep(kind) else ())

    @cached_property
    def kinds(self) -> dict[Kind, int]:
        kinds: dict[Kind, int] = {}
        for members, times in self.blocks.values():
            for kind, count in members.items():
                kinds[kind] = kinds.get(kind, 0) + times * count
        return kinds

    @cached_property
    def units(self) -> int:
        return sum(self.kinds.values())

    @cached_property
    def count(self) -> int:
        """The number of independent blocks."""
        return sum(block.times for block in self.blocks.values())

    @cached_property
    def evenness(self) -> float:
        """1 if all blocks are as large, and less where a few large ones outweigh the rest."""
        squares = sum(times * sum(members.values()) ** 2 for members, times in self.blocks.values())
        return self.units**2 / (squares * self.count) if squares else 1.0

    @property
    def clustered(self) -> bool:
        return self.count < self.units

    def summed(self, influences: Mapping[Kind, float]) -> dict[Hashable, float]:
        return {
            key: sum([count * influences[kind] for kind, count in members.items()])
            for key, (members, _) in self.blocks.items()
        }

    def variance_of_sum(self, influences: Mapping[Kind, float]) -> float:
        """Σ U²/(1 − m/n), over blocks of m units whose influences add up to U."""
        blocks = zip(self.blocks.values(), self.summed(influences).values(), strict=True)
        return fsum(
            times * total**2 / (1 - sum(members.values()) / self.units)
            for (members, times), total in blocks
        )

    def design_effect(self, influences: Mapping[Kind, float]) -> float:
        """The variance with these blocks, as a multiple of that with independent units."""
        alone = fsum(count * influences[kind] ** 2 for kind, count in self.kinds.items())
        if not alone:
            return 1.0
        return self.variance_of_sum(influences) / (alone * self.units / (self.units - 1))


def t_for_blocks(level: float, count: float, evenness: float) -> float:
    """Student's t, with fewer degrees of freedom where the blocks weigh unequally."""
    return critical_t(level, max(1.0, count * evenness - 1))
