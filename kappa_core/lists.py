"""Lists of labels typed on one line, as one CSV row."""

import csv
import re
from collections.abc import Iterable


def split_list(text: str) -> list[str]:
    """The items of a list typed as one CSV row.

    >>> split_list('low, "mid, or so", high')
    ['low', 'mid, or so', 'high']
    """
    row = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return [item.strip() for item in row if item.strip()]


def join_list(items: Iterable[str]) -> str:
    """The reverse of `split_list`."""
    return ", ".join(
        '"' + item.replace('"', '""') + '"' if re.search('[,;|"\t\n]', item) else item
        for item in items
    )


def split_shares(text: str) -> list[str]:
    """Between spaces a comma marks decimals. With no spaces, it separates.

    >>> split_shares("0,3 0,7"), split_shares("30,70"), split_shares("30%, 70%")
    (['0,3', '0,7'], ['30', '70'], ['30', '70'])
    """
    shares = re.sub(r", |[;%]", " ", text).split()
    return split_list(shares[0]) if len(shares) == 1 else shares
