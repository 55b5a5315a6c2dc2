"""What a row says about its unit: the id, the text, and where in the study it belongs."""

from collections.abc import Callable, Sequence

from ...plan import KEY_ROLES, Source
from ..cells import fold
from ..dataset import Unit
from ..sheet import Row

JOINT = " / "  # between the parts of an id


def key_places(source: Source, sources: Sequence[Source]) -> list[int]:
    """The columns that name the unit, in the first sheet's order if the sheets have the same."""
    order = [fold(column.name) for column in sources[0].having(*KEY_ROLES)]
    places = source.places(*KEY_ROLES)
    names = {fold(source.columns[at].name): at for at in places}
    same = len(names) == len(places) == len(order) and set(names) == set(order)
    return [names[name] for name in order] if same else places


def describer(source: Source) -> Callable[[int, Row], Unit]:
    """A function from a row and its number to its unit. One with no id goes by that number."""
    ids, groups, occasions, clusters, texts = (
        source.places(*roles)
        for roles in (("cluster", "unit"), ("group",), ("occasion",), ("cluster",), ("text",))
    )

    def describe(number: int, row: Row) -> Unit:
        def cells(places: Sequence[int]) -> str:
            return JOINT.join([cell for at in places if (cell := row[at].strip())])

        name, group = cells(ids) or f"#{number}", source.group or cells(groups)
        return Unit(name, cells(texts), (), group, cells(occasions), cells(clusters))

    return describe
