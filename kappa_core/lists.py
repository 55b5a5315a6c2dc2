"""Lists of labels typed on one line, as one CSV row."""

import csv
import re
from collections.abc import Iterable

_QUOTED = re.compile('"[^"]*"')


def split_list(text: str, separator: str = ",") -> list[str]:
    """The items of a list typed as one CSV row.

    >>> split_list('low, "mid, or so", high')
    ['low', 'mid, or so', 'high']
    """
    line = " ".join(text.splitlines())
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [item.strip() for item in row if item.strip()]


def split_labels(text: str) -> list[str]:
    """Labels between commas or semicolons. Beside semicolons, a comma may mark decimals.

    >>> split_labels("low;mid"), split_labels("1,5;2,5"), split_labels("a;b, c")
    (['low', 'mid'], ['1,5', '2,5'], ['a;b', 'c'])
    """
    bare = _QUOTED.sub("", text)
    by_semicolons = "; " in bare or (";" in bare and not re.search(r"\D,|,\D", bare))
    return split_list(text, ";" if by_semicolons else ",")


def split_order(text: str) -> list[str]:
    """The same, or between less-than signs, which may also be part of a label.

    >>> split_order("low<mid"), split_order("<5 < 5-9"), split_order("<5, 5-9")
    (['low', 'mid'], ['<5', '5-9'], ['<5', '5-9'])
    """
    bare = _QUOTED.sub("", text)
    if " < " in bare and not re.search("[,;] +< ", bare):
        return split_list(re.sub(r'("[^"]*")| < ', lambda m: m[1] or "\t", text), "\t")
    return split_labels(text) if re.search("[,;]", bare) else split_list(text, "<")


def join_list(items: Iterable[str]) -> str:
    """The reverse of `split_list`."""
    return ", ".join(
        '"' + item.replace('"', '""') + '"' if re.search('[,;|"\t\n]| < ', item) else item
        for item in items
    )


def split_shares(text: str) -> list[str]:
    """Between spaces a comma marks decimals. With no spaces, it separates.

    >>> split_shares("0,3 0,7"), split_shares("30,70"), split_shares("30%, 70%")
    (['0,3', '0,7'], ['30', '70'], ['30', '70'])
    """
    shares = re.sub(r", |[;%/:]", " ", text).split()
    return split_list(shares[0]) if len(shares) == 1 else shares
