"""Compiles the catalogues into every wheel, since an install from git never runs build.py."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for source in Path(self.root, "kappa_core", "locale").glob("*.po"):
            with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
                catalogue = read_po(text)
                for message in list(catalogue)[1:]:
                    # The page's own text goes into the page, not into the wheel.
                    if not any(file.startswith("kappa_core") for file, _ in message.locations):
                        catalogue.delete(message.id, message.context)
                write_mo(compiled, catalogue)
