"""Which of the coefficient, weights and level that were asked for a variable can follow."""

from collections.abc import Mapping

from ..messages import Message, Phrase
from ..notices import Refusal
from ..options import METHOD_SETTINGS, Settings
from ..ratings import Ratings
from . import obstacles
from .measures import MEASURES, Family


def admit(ratings: Ratings, settings: Settings) -> tuple[dict[str, str], list[Refusal]]:
    """The settings that hold, by name, and why each of the others does not.

    Where two clash, a variable's own beats a common one. After that, the coefficient beats the
    weights, and they beat the level.
    """
    asked = {name: value for name in METHOD_SETTINGS if (value := getattr(settings.options, name))}
    admitted: dict[str, str] = {}
    refusals = []
    # To ask for no weights says less than to name a level.
    for name in sorted(asked, key=lambda name: (name not in settings.own, asked[name] == "none")):
        if obstacle := _obstacle(ratings, name, asked[name]):
            refusals.append(Refusal(name, obstacle))
        elif reason := clash(admitted | {name: asked[name]}):
            refusals.append(Refusal(name, reason, overruled=True))
        else:
            admitted[name] = asked[name]
    return admitted, refusals


def clash(asked: Mapping[str, str | None]) -> Phrase | None:
    """Why these settings cannot all hold, whatever the data."""
    measure, weights, level = map(asked.get, METHOD_SETTINGS)
    weighted = weights not in (None, "none")
    is_icc = measure in MEASURES and MEASURES[measure].family is Family.ICC
    if is_icc and (weighted or level in ("nominal", "ordinal")):
        return Message("An ICC takes the ratings as measurements, and has no weights.")
    if weighted and level not in (None, "ordinal"):
        return Message("Weights are for ordered grades (the ordinal level).")
    if weights == "none" and level not in (None, "nominal"):
        return Message("Only categories (the nominal level) give no credit for near misses.")
    return None


def _obstacle(ratings: Ratings, name: str, value: str) -> Phrase | None:
    if name == "measure":
        return MEASURES[value].obstacle(ratings)
    return (obstacles.to_weights if name == "weights" else obstacles.to_level)(ratings, value)
