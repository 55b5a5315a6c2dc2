"""Numbers as people write them in the planner's fields."""

import re

from ..lists import split_shares
from ..notices import KappaError
from ..option_values import number

_PLUS_OR_MINUS = re.compile(r"\s*(?:±|\+/?[-−])")


def coefficient(text: str) -> float | str | None:
    """Text that is no number comes back as it is, for the option to refuse.

    >>> coefficient("70%"), coefficient("0,7"), coefficient("high"), coefficient(" ")
    (0.7, 0.7, 'high', None)
    """
    digits = text.strip().removesuffix("%")
    try:
        return number(digits) / (100 if "%" in text else 1)
    except KappaError:
        return text.strip() or None


def width(text: str) -> float | str | None:
    """A margin is half of the width.

    >>> width("±0.1"), width("+/- 5%"), width("0.1")
    (0.2, 0.1, 0.1)
    """
    sign = _PLUS_OR_MINUS.match(text)
    if sign is None:
        return coefficient(text)
    margin = coefficient(text[sign.end() :])
    return 2 * margin if isinstance(margin, float) else margin


def shares(text: str) -> list[str] | list[float] | None:
    """One percentage leaves the rest to a second category.

    >>> shares("80/20"), shares("70%")
    (['80', '20'], [70.0, 30.0])
    """
    share = coefficient(text)
    if isinstance(share, float) and 0 < share < 1:
        return [100 * share, 100 - 100 * share]
    return split_shares(text) or None
