"""Keeps the latest few results of a step."""

from collections.abc import Callable, Hashable
from typing import TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


def kept(store: dict[_Key, _Value], key: _Key, make: Callable[[_Key], _Value], most: int) -> _Value:
    """The stored value, or else a new one in place of the one that was used longest ago."""
    store[key] = value = store.pop(key) if key in store else make(key)
    if len(store) > most:
        del store[next(iter(store))]
    return value
