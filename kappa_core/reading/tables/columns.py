"""What a sample says about one column."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise

from .. import hints
from ..cells import LABEL_SEPARATORS, column_letters, meaning_of

_DATE_OR_TIME = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d? \w{3,9} \d{4}"
    r"|\d\d?:\d\d"
)
_REACH = 8


class Column:
    def __init__(self, index: int, header: str, sample: Sequence[str]) -> None:
        self.index = index
        self.header = " ".join(header.split())
        self.name = self.header or column_letters(index)
        self.hints = hints.kinds(self.header)
        self.role: str | None = None  # set where the user, or the file's format, fixes it
        meaning = {text: meaning_of(text) for text in set(sample)}
        self.cells = list(map(meaning.__getitem__, sample))
        self.values = Counter(self.cells)
        self.values.pop("", None)
        self.filled = self.values.total()
        self.distinct = len(self.values)
        self.neighbours: Sequence[Column] = ()  # the columns beside it, set by the table

    @cached_property
    def numbers(self) -> list[float]:
        return [cell for cell in self.cells if isinstance(cell, float)]

    @property
    def numeric(self) -> bool:
        return len(self.numbers) >= 0.8 * self.filled > 0

    @cached_property
    def whole(self) -> bool:
        return self.filled > 0 and all(isinstance(v, float) and v.is_integer() for v in self.values)

    @property
    def unique(self) -> bool:
        """Whether nearly every row has a value of its own, as ids do."""
        return self.distinct >= 0.9 * len(self.cells) > 0

    @property
    def repetitive(self) -> bool:
        """Whether the sample has seen most of the column's labels, each several times."""
        return self.filled >= 3 * self.distinct

    @cached_property
    def serial(self) -> bool:
        """Whether the column numbers the rows."""
        numbers = self.numbers
        if not (self.whole and self.unique and len(numbers) > 1):
            return False
        rising = all(a < b for a, b in pairwise(numbers))
        dense = max(numbers) - min(numbers) < 1.25 * len(numbers)
        return (rising and (dense or len(numbers) > 60)) or (dense and len(numbers) > 12)

    def dwarfs(self, others: Sequence["Column"]) -> bool:
        """Whether its numbers are ids, to judge by how far they exceed the others'."""
        if not (self.whole and self.unique):
            return False
        numbers = [value for column in others if column.numeric for value in column.numbers]
        return bool(numbers) and sorted(self.numbers)[len(self.numbers) // 4] > 10 * max(numbers)

    @cached_property
    def labels(self) -> Counter[str | float]:
        """The values, with cells that hold several labels taken apart."""
        labels: Counter[str | float] = Counter()
        for value, count in self.values.items():
            for part in LABEL_SEPARATORS.split(value) if isinstance(value, str) else ():
                labels[meaning_of(part) or value] += count
            if isinstance(value, float):
                labels[value] += count
        return labels

    @cached_property
    def temporal(self) -> bool:
        if self.numeric:
            return False
        dates = sum(n for v, n in self.values.items() if _DATE_OR_TIME.match(str(v)))
        return dates > self.filled / 2

    @cached_property
    def prose(self) -> bool:
        """Whether the column holds the text that was rated, or remarks on it."""
        if self.numeric or self.repetitive or self.temporal:
            return False
        if "text" in self.hints and "rater" not in self.hints:
            return True
        words = sum(str(label).count(" ") + 1 for label in self.labels) / len(self.labels)
        # In a few rows, even one repeat speaks for a label such as "not at all".
        fewest_words = 5 if self.distinct < self.filled <= 12 else 3
        return (
            words >= fewest_words
            and 2 * len(self.labels) > self.labels.total()
            and not self._echoed
        )

    @property
    def _echoed(self) -> bool:
        """Whether the columns nearby use its wording too, as they do with long labels."""
        if self.unique and self.filled > 20:
            return False
        used = (n for v, n in self.labels.items() if any(v in c.labels for c in self.neighbours))
        return 2 * sum(used) >= self.labels.total()

    @cached_property
    def names_people(self) -> bool:
        """Whether the cells read like "Coder 2" or an e-mail address."""
        names = map(str, islice(self.values, 20))
        return self.filled > 0 and all(hints.names_a_rater(n) or "@" in n[1:] for n in names)

    @property
    def may_hold_ratings(self) -> bool:
        if self.role:
            return self.role in ("rater", "rating")
        # In French and German, a "note" is a mark.
        is_mark = self.numeric and "note" in hints.tokens(self.header)
        is_remark = "note" in self.hints and not is_mark
        return self.filled > 0 and not (self.temporal or self.prose or is_remark)


def columns_of(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Column]:
    cells = list(zip(*rows, strict=True)) or [()] * len(header)
    columns = [Column(at, name, cells[at]) for at, name in enumerate(header)]
    for at, column in enumerate(columns):
        column.neighbours = columns[max(0, at - _REACH) : at] + columns[at + 1 : at + 1 + _REACH]
    return columns
