"""The examples that the page's menu and the guide offer."""

import tomllib
from typing import Any, NamedTuple

from .places import WEB


class Example(NamedTuple):
    title: str
    text: str
    options: dict[str, Any]


def load() -> dict[str, Example]:
    """The first one is on show when the page opens."""
    entries = tomllib.loads((WEB / "examples.toml").read_text(encoding="utf-8"))
    return {
        name: Example(entry["title"], entry["text"].strip(), entry.get("options", {}))
        for name, entry in entries.items()
    }
