"""Every choice that the page, the command and the API offer, checked in one place."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from .messages import LANGUAGES, Listed, Message, Quoted
from .notices import KappaError
from .plan import BLANKS, ROLES, Plan

LAYOUTS = {
    "matrix": Message("A matrix of counts"),
    "wide": Message("One row per unit"),
    "long": Message("One row per rating"),
    "counts": Message("Counts per unit"),
    "frequencies": Message("A frequency list"),
    "raters_in_rows": Message("One row per rater"),
    "per_rater_files": Message("One file or sheet per rater"),
    "several_variables": Message("Several coded variables"),
    "multi_label": Message("Several labels in a cell"),
}
WEIGHTS = ("none", "linear", "quadratic")
LEVELS = ("nominal", "ordinal", "interval", "ratio")
INTERVALS = ("score", "wald")
Pairs = tuple[tuple[str, str], ...]
_PAIRED = ("roles", "merge", "order_of")


class Options(NamedTuple):
    """`None` leaves a choice to the data. docs/api.md describes each one."""

    # How the cells are laid out
    layout: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    roles: Pairs = ()
    no_totals: bool = False
    reading: Plan | None = None
    raters: tuple[str, ...] | None = None
    variables: tuple[str, ...] | None = None
    blanks: str | None = None
    # What the labels mean
    gaps: tuple[str, ...] | None = None
    merge: Pairs = ()
    exact_labels: bool = False
    order: tuple[str, ...] | None = None
    order_of: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # What is computed
    measure: str | None = None
    weights: str = "none"
    level: str | None = None
    # How it is reported
    confidence: float = 0.95
    interval: str = "score"
    scale: str | None = None
    lang: str = "en"
    # The study to plan
    plan_width: float | None = None
    plan_lower: float | None = None
    plan_kappa: float | None = None
    plan_shares: tuple[float, ...] | None = None
    plan_raters: int | None = None

    def changed(self, changes: Mapping[str, Any]) -> "Options":
        """These options with some replaced. `None` restores a default; pairs add up."""
        checked: dict[str, Any] = {}
        for name, value in changes.items():
            check_choice("option", name, self._fields)
            default = self._field_defaults[name]
            checked[name] = default if value is None else _checked(name, value)
            if name in _PAIRED and value is not None:
                checked[name] = tuple((dict(getattr(self, name)) | dict(checked[name])).items())
        return self._replace(**checked)

    def for_variable(self, name: str | None) -> "Options":
        """These options, with the variable's own order if it has one."""
        return self._replace(order=dict(self.order_of).get(name or "") or self.order, order_of=())

    def chosen(self) -> dict[str, Any]:
        """The options that differ from their defaults, as keyword arguments."""
        return {
            name: dict(value) if name in _PAIRED else value
            for name, value in self._asdict().items()
            if value != self._field_defaults[name]
        }


def ordering(variable: str | None, order: list[str]) -> dict[str, object]:
    """The change of options that puts this variable's categories in this order."""
    return {"order_of": {variable: order}} if variable else {"order": order}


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


def _checked(name: str, value: object) -> object:
    choices: dict[str, Iterable[str]] = {
        "layout": LAYOUTS,
        "blanks": BLANKS,
        "weights": WEIGHTS,
        "level": LEVELS,
        "interval": INTERVALS,
    }
    if name == "lang":
        return check_choice(name, value, LANGUAGES)
    if name in choices:
        return check_choice(name, value, choices[name])
    try:
        return _CONVERTERS.get(name, str)(value)
    except KappaError:
        raise
    except (TypeError, ValueError, OverflowError):
        raise KappaError(
            Message(
                "The option {option} cannot be {value}. Correct it, or leave it out.",
                option=name,
                value=Quoted(list(map(str, value)) if isinstance(value, list) else str(value)),
            )
        ) from None


def _number(value: str | float) -> float:
    number = float(value.replace(",", ".") if isinstance(value, str) else value)
    if not math.isfinite(number):
        raise ValueError(value)
    return number


def _whole(value: str | float) -> int:
    number = _number(value)
    if number < 0 or not number.is_integer():
        raise ValueError(value)
    return int(number)


def _confidence(value: str | float) -> float:
    level = _number(value)
    if not 0 < level < 1:
        raise KappaError(
            Message(
                "The confidence level is {value}, but it must lie between 0 and 1. "
                "For a 95% interval, give 0.95.",
                value=str(value),
            )
        )
    return level


def _labels(values: Iterable[object]) -> tuple[str, ...]:
    if isinstance(values, str):
        raise TypeError(values)
    return tuple(str(int(value) if isinstance(value, bool) else value) for value in values)


def _pairs(mapping: Mapping[object, object]) -> Pairs:
    pairs = dict(mapping)
    return tuple(zip(_labels(pairs), _labels(pairs.values()), strict=True))


def _roles(mapping: Mapping[object, object]) -> Pairs:
    return tuple((column, check_choice("role", role, ROLES)) for column, role in _pairs(mapping))


_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "header_row": _whole,
    "roles": _roles,
    "no_totals": bool,
    "reading": Plan.from_json,
    "raters": _labels,
    "variables": _labels,
    "gaps": _labels,
    "merge": _pairs,
    "exact_labels": bool,
    "order": _labels,
    "order_of": lambda orders: tuple((str(k), _labels(v)) for k, v in dict(orders).items()),
    "confidence": _confidence,
    "plan_width": _number,
    "plan_lower": _number,
    "plan_kappa": _number,
    "plan_shares": lambda shares: tuple(map(_number, shares)),
    "plan_raters": _whole,
}
