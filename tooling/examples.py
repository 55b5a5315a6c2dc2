"""The examples that the page's menu and the guide offer.

Their words are translated cell by cell, so that no translation can change a count or a rating.
"""

import tomllib
from collections.abc import Callable
from typing import Any, NamedTuple

from kappa_core.lists import join_list

from .places import WEB

SOURCE = WEB / "examples.toml"
CONTEXT = "a cell of an example"  # in the catalogues


class Example(NamedTuple):
    title: str
    text: str
    options: dict[str, Any]


def load(translate: Callable[[str], str] = str) -> dict[str, Example]:
    """The first one is on show when the page opens."""

    def translated(entry: dict[str, Any]) -> Example:
        options = entry.get("options", {})
        if "order" in options:
            options["order"] = list(map(translate, options["order"]))
        lines = (join_list(map(translate, row)).strip() for row in _rows(entry["text"]))
        return Example(entry["title"], "\n".join(lines), options)

    entries = tomllib.loads(SOURCE.read_text(encoding="utf-8"))
    return {name: translated(entry) for name, entry in entries.items()}


def words() -> list[str]:
    """The cells that need a translation, which numbers and single letters do not."""
    cells = (cell for example in load().values() for row in _rows(example.text) for cell in row)
    return [cell for cell in dict.fromkeys(cells) if sum(map(str.isalpha, cell)) > 1]


def _rows(text: str) -> list[list[str]]:
    return [[cell.strip() for cell in line.split(",")] for line in text.strip().splitlines()]
