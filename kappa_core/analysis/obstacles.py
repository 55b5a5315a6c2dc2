"""Why some ratings do not allow a coefficient, weights or a level. Each gives None if they do."""

from .. import limits
from ..messages import Message, Phrase, Quoted
from ..ratings import Ratings

_NEEDS_NUMBERS = Message(
    "Measurements, and so an ICC, need ratings that are numbers. "
    "For ordered words, choose ordered grades (the ordinal level)."
)


def to_categories(ratings: Ratings) -> Phrase | None:
    count = len(ratings.categories.labels)
    if count <= limits.CATEGORIES:
        return None
    return Message(
        "There are {count} different labels, and the limit is {limit} categories. Check that "
        "no column of ids or text is read as a rater. For measurements, choose an ICC, or "
        "alpha at the ordinal or interval level.",
        count=count,
        limit=limits.CATEGORIES,
    )


def to_own_shares(ratings: Ratings) -> Phrase | None:
    return _to_naming(ratings) or to_categories(ratings)


def to_two_raters(ratings: Ratings) -> Phrase | None:
    if len(ratings.raters) <= 2:
        return to_own_shares(ratings)
    return Message(
        "This coefficient compares two raters, and the data has {count}. "
        "Use Fleiss' or Conger's kappa, or ignore the other raters.",
        count=len(ratings.raters),
    )


def to_rater_pairs(ratings: Ratings) -> Phrase | None:
    if len(ratings.raters) <= limits.PAIRED_RATERS:
        return to_own_shares(ratings)
    return Message(
        "Light's kappa and the kappas of rater pairs are left out above {limit} raters.",
        limit=limits.PAIRED_RATERS,
    )


def to_icc(ratings: Ratings) -> Phrase | None:
    return _NEEDS_NUMBERS if ratings.categories.values is None else _to_naming(ratings)


def to_weights(ratings: Ratings, weights: str) -> Phrase | None:
    return None if weights == "none" else _to_ordering(ratings)


def to_level(ratings: Ratings, level: str) -> Phrase | None:
    values = ratings.categories.values
    if level == "nominal":
        return to_categories(ratings)
    if level == "ordinal":
        return _to_ordering(ratings)
    if values is None:
        return _NEEDS_NUMBERS
    if level == "ratio" and min(values) < 0:
        return Message("The ratio level takes no negative ratings. Use the interval level.")
    return to_categories(ratings) if level == "ratio" else None


def has_order(ratings: Ratings) -> bool:
    """Whether the categories' order is known, or cannot matter."""
    categories = ratings.categories
    return categories.ordered or categories.values is not None or len(categories.labels) < 3


def _to_ordering(ratings: Ratings) -> Phrase | None:
    if has_order(ratings):
        return None
    return Message(
        "Ordered grades and weights need the order of the categories, and {labels} are words. "
        "Give their order, from lowest to highest.",
        labels=Quoted(ratings.categories.labels),
    )


def _to_naming(ratings: Ratings) -> Phrase | None:
    if ratings.raters:
        return None
    return Message(
        "This coefficient needs to know who gave which rating, and these data do not say. "
        "Use Fleiss' kappa or Krippendorff's alpha."
    )
