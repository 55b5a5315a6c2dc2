"""Runs before Pyodide's own start-up, and spares it two costs."""

import sys
import zipimport


class _PostponedColours:
    """`traceback` imports its colour themes at once, but uses them only when something fails."""

    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if isinstance(sys.modules.get("_colorize"), _PostponedColours):
            del sys.modules["_colorize"]
        return getattr(__import__("_colorize"), attribute)


def _file_name(importer: zipimport.zipimporter, module: str) -> str:
    """zipimport's own version loads a whole module to learn its name, and so loads each twice."""
    ending = "/__init__.pyc" if importer.is_package(module) else ".pyc"
    return f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}{ending}"


sys.modules["_colorize"] = _PostponedColours()  # type: ignore[assignment]
zipimport.zipimporter.get_filename = _file_name  # type: ignore[method-assign,assignment]
