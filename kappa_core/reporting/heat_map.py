"""A square of shaded cells. Every cell prints its number, so colour is never needed."""

from collections.abc import Callable, Mapping, Sequence
from os.path import commonprefix
from typing import NamedTuple

from ..messages import Language, Message, Phrase, Value, shorten
from .nodes import Attributes, Element, element
from .svg import ACCENT, picture, text

MOST_SHOWN = 30
MOST_WITH_ZEROS = 12
_LETTER = 7  # the width of a character, roughly
_DARKEST = 0.5  # any darker, and the numbers would lose their contrast

# Extra attributes for the cell of two categories, by which the page makes it a button.
CellAttributes = Callable[[int, int, str], Attributes]


class HeatMap(NamedTuple):
    title: Phrase
    labels: Mapping[int, str]  # of the rows and columns that are shown
    cells: Mapping[tuple[int, int], tuple[Value, float]]  # the number, and its shade from 0 to 1
    axes: Sequence[str] = ()  # the names of the rows' rater and of the columns'
    totals: Sequence[Mapping[int, int]] = ()  # of the rows and of the columns
    grand_total: int = 0

    def draw(self, say: Language, cell_attributes: CellAttributes | None = None) -> Element:
        grid = _Grid(self, say)
        shapes = [*grid.stripes(), *grid.headings(), *grid.margins()]
        for (row, column), (value, shade) in self.cells.items():
            name = f"{self.labels[row]} × {self.labels[column]}: {say(value)}"
            extra = cell_attributes(row, column, name) if cell_attributes and shade else {}
            shapes.append(grid.cell(row, column, say(value), shade, extra))
        role = "group" if cell_attributes else "img"
        return picture(grid.right + 4, grid.bottom + 4, say(self.title), shapes, role)


class _Grid:
    def __init__(self, heat_map: HeatMap, say: Language) -> None:
        self.map, self.say = heat_map, say
        count = len(heat_map.labels)
        self.place = {key: at for at, key in enumerate(heat_map.labels)}
        self.names = _short_names(heat_map.labels, 14 if count < 4 else 20)
        self.total = say(Message("Total"))
        digits = max((len(say(value)) for value, _ in heat_map.cells.values()), default=1)
        totals = [n for side in heat_map.totals[1:] for n in side.values()]
        digits = max(digits, len(say(max(totals, default=0))))
        longest = _LETTER * max(map(len, self.names.values()))
        self.height = 48 if count < 4 else 36 if count < 9 else 26
        self.width = max(
            self.height + (16 if count < 4 else 4 if count < 9 else 0), _LETTER * digits + 10
        )
        self.upright = longest + 2 > self.width
        axis = 20 * bool(heat_map.axes)
        self.left = axis + max(longest, _LETTER * len(self.total) * bool(totals)) + 10
        self.top = axis + (longest + 10 if self.upright else 22)
        self.end_x, self.end_y = self.left + count * self.width, self.top + count * self.height
        self.total_width = _LETTER * max(len(self.total), len(say(heat_map.grand_total))) + 12
        self.right = self.end_x + self.total_width * bool(totals)
        self.bottom = self.end_y + 26 * bool(totals)

    def centre(self, row: int, column: int) -> tuple[float, float]:
        x = self.left + (self.place[column] + 0.5) * self.width
        return x, self.top + (self.place[row] + 0.5) * self.height + 4

    def cell(self, row: int, column: int, number: str, shade: float, extra: Attributes) -> Element:
        x, y = self.centre(row, column)
        box: Attributes = {
            "x": x - self.width / 2 + 1,
            "y": y - 4 - self.height / 2 + 1,
            "width": self.width - 2,
            "height": self.height - 2,
            "rx": 3,
            "fill": ACCENT,
            "class": "accent",
            "fill-opacity": round(0.04 + (_DARKEST - 0.04) * shade, 2),
        }
        if row != column:
            return element("g", extra, element("rect", box), text(x, y, number))
        outlined = element("rect", {**box, "stroke": "currentColor", "stroke-width": 1.5})
        return element("g", extra, outlined, text(x, y, number, {"font-weight": 700}))

    def stripes(self) -> list[Element]:
        """Where empty cells are not drawn, these lead the eye along the rows."""
        if len(self.place) <= MOST_WITH_ZEROS:
            return []
        stripe = {"x": self.left, "width": self.end_x - self.left, "height": self.height}
        return [
            element("rect", {**stripe, "y": self.top + at * self.height, "fill-opacity": 0.045})
            for at in range(0, len(self.place), 2)
        ]

    def headings(self) -> list[Element]:
        shapes = []
        for key, name in self.names.items():
            x, y = self.centre(key, key)
            shapes.append(text(self.left - 6, y, name, {"text-anchor": "end"}))
            turn = {"text-anchor": "start", "transform": f"rotate(-90 {x + 4} {self.top - 6})"}
            shapes.append(
                text(x + 4 * self.upright, self.top - 6, name, turn if self.upright else None)
            )
        if self.map.axes:
            room = min(28, max(16, (self.end_y - self.top) // _LETTER))
            rows, columns = (
                shorten(name, room)
                if len(name) > 1
                else self.say(Message("Rater {name}", name=name))
                for name in self.map.axes
            )
            middle_x = min((self.left + self.end_x) / 2, self.left + 100)
            middle_y = min((self.top + self.end_y) / 2, self.top + 100)
            turn = {"transform": f"rotate(-90 12 {middle_y})"}
            shapes.append(text(middle_x, 12, columns, {"font-weight": 700}))
            shapes.append(text(12, middle_y, rows, {"font-weight": 700, **turn}))
        return shapes

    def margins(self) -> list[Element]:
        if not self.map.totals:
            return []
        rows, columns = self.map.totals
        right, below = self.end_x + self.total_width / 2, self.end_y + 18
        shapes = [
            text(right, self.top - 6, self.total),
            text(self.left - 6, below, self.total, {"text-anchor": "end"}),
            text(right, below, self.say(self.map.grand_total), {"font-weight": 700}),
        ]
        for key in self.names:
            x, y = self.centre(key, key)
            shapes.append(text(right, y, self.say(rows.get(key, 0))))
            shapes.append(text(x, below, self.say(columns.get(key, 0))))
        return shapes


def _short_names(labels: Mapping[int, str], length: int) -> dict[int, str]:
    """Labels cut at their end or, if that makes two alike, where it keeps them apart."""
    shared = commonprefix(list(labels.values())).rfind(" ") + 1  # noqa: RUF071 - not paths
    for names in (
        {k: shorten(label, length) for k, label in labels.items()},
        {k: "…" + shorten(label[shared:], length - 1) for k, label in labels.items()},
    ):
        if len(set(names.values())) == len(labels):
            return names
    return {k: shorten(f"{at}. {labels[k]}", length) for at, k in enumerate(labels, 1)}
