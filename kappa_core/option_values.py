"""What kinds of value an option takes, and what to say when it is given another."""

import math
from collections.abc import Iterable, Mapping

from .messages import Joined, Listed, Message, Phrase, Quoted
from .notices import KappaError

Pairs = tuple[tuple[str, str], ...]


class OptionError(KappaError):
    """A value that an option cannot take. Beside a field, the `reason` alone is enough."""

    def __init__(self, option: str, reason: Phrase) -> None:
        refusal = Message("The option {option} cannot take this value.", option=option)
        super().__init__(Joined([refusal, reason]))
        self.reason = reason


def check_choice(name: str, value: object, choices: Iterable[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise KappaError(
            Message(
                "{value} is not a known value of “{option}”. The choices are {choices}.",
                value=Quoted(str(value)),
                option=name,
                choices=Listed(choices, most=30),
            )
        )
    return value


def number(value: str | float) -> float:
    found = _as_float(value)
    if not math.isfinite(found):
        message = Message(
            "{value} is not a number. Give one such as 0.7, or leave it empty.",
            value=Quoted(str(value)),
        )
        raise KappaError(message)
    return found


def whole(value: str | float) -> int:
    found = _as_float(value)
    if found < 0 or not found.is_integer():
        message = Message(
            "{value} is not a whole number. Give one such as 2, or leave it empty.",
            value=Quoted(str(value)),
        )
        raise KappaError(message)
    return int(found)


def confidence(value: str | float) -> float:
    level = number(value)
    if not 0 < level < 1:
        raise KappaError(
            Message(
                "The confidence level is {value}, but it must lie between 0 and 1. "
                "For a 95% interval, give 0.95.",
                value=str(value),
            )
        )
    return level


def threshold(value: str | float) -> float:
    found = number(value)
    if not -1 <= found <= 1:
        message = Message(
            "A coefficient lies between -1 and 1, and {value} does not. Give one such as 0.7.",
            value=Quoted(str(value)),
        )
        raise KappaError(message)
    return found


def labels(values: Iterable[object]) -> tuple[str, ...]:
    if isinstance(values, str):
        raise TypeError(values)
    return tuple(str(int(value) if isinstance(value, bool) else value) for value in values)


def two_names(values: Iterable[object]) -> tuple[str, ...]:
    names = labels(values)
    if len(names) != 2 or names[0] == names[1]:
        raise KappaError(Message("Name two different groups, occasions or models."))
    return names


def pairs(mapping: Mapping[object, object]) -> Pairs:
    given = dict(mapping)
    return tuple(zip(labels(given), labels(given.values()), strict=True))


def _as_float(value: str | float) -> float:
    try:
        return float(value.replace(",", ".") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return math.nan
