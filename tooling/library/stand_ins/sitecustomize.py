"""Postpones modules that Pyodide imports at start-up, but needs only when something fails."""

import sys


class _Postponed:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __getattr__(self, attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        if sys.modules.get(self.__name__) is self:  # type: ignore[comparison-overlap]
            del sys.modules[self.__name__]
        return getattr(__import__(self.__name__), attribute)


for _name in ("traceback", "tokenize"):
    sys.modules[_name] = _Postponed(_name)  # type: ignore[assignment]
