"""Picks the headline from the design, and computes each result when it is first asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from . import limits
from .messages import Message, Phrase, Quoted
from .notices import Action, KappaError
from .options import check_choice
from .ratings import NamedRatings, Ratings
from .statistics import by_category, chance, distances, icc, rater_pairs
from .statistics.fit import ONE_CATEGORY, Fit
from .statistics.kernel import ChanceCorrected, Cohen, Fleiss, PercentAgreement
from .statistics.pool import PairablePool, Pool
from .statistics.two_raters import Crosstab

ICC_FORMS = ("icc1", "icc2", "icc3", "icc1k", "icc2k", "icc3k")


def looks_measured(ratings: Ratings) -> bool:
    """Whether the numbers are measurements, not codes: decimals, or mostly distinct."""
    categories = ratings.categories
    if categories.values is None or categories.ordered or categories.tabulated:
        return False
    distinct = len(ratings.paired_totals)
    # A handful of units makes even the codes 1 to 5 mostly distinct.
    wide_range = distinct > 2 and categories.values[-1] - categories.values[0] > 10
    return (
        not all(value.is_integer() for value in categories.values)
        or (wide_range and 2 * distinct > sum(ratings.paired_totals.values()))
        or len(categories.labels) > limits.CATEGORIES
    )


class Analysis:
    """Every statistic of one variable, under one choice of headline and weights."""

    def __init__(
        self,
        ratings: Ratings,
        measure: str | None = None,
        weights: str = "none",
        level: str | None = None,
    ) -> None:
        self.ratings = ratings
        self.labels = ratings.categories.labels
        self.weights = weights
        self.measured = looks_measured(ratings)
        self.default_measure, self.reason = self._choose_headline()
        self.measure = check_choice("measure", measure or self.default_measure, MEASURES)
        self.scores = self.measured or self.measure in ICC_FORMS
        # None means that alpha takes the same weights as the other coefficients.
        self.level = level or (
            "interval" if self.scores else "nominal" if weights == "none" else None
        )
        self.categorical = not self.measured or self.measure not in ("krippendorff", *ICC_FORMS)
        self._fits: dict[str, Fit] = {}
        self._check(chosen=measure is not None)

    @property
    def headline(self) -> Fit:
        return self.fit(self.measure)

    def fit(self, measure: str) -> Fit:
        if measure not in self._fits:
            fit = self._fits[measure] = MEASURES[measure].compute(self)
            if fit.cause is ONE_CATEGORY and len(self.pool.shares) > 1:
                fit.cause = _ONE_SHARED_CATEGORY
        return self._fits[measure]

    @cached_property
    def available(self) -> list[str]:
        """The coefficients that this design allows, and that may be chosen as the headline."""
        return [name for name, measure in MEASURES.items() if measure.obstacle(self) is None]

    @property
    def reported(self) -> list[str]:
        """Those of them that suit the way that the labels are being read."""
        return [
            name
            for name in self.available
            if name == "krippendorff" or (self.scores if name in ICC_FORMS else self.categorical)
        ]

    @property
    def named(self) -> NamedRatings:
        assert isinstance(self.ratings, NamedRatings)
        return self.ratings

    @cached_property
    def distance(self) -> distances.Distance:
        if self.weights == "none":
            return distances.Nominal()
        kind = distances.Linear if self.weights == "linear" else distances.Quadratic
        categories = self.ratings.categories
        by_value = None if categories.ordered else categories.values
        return kind(by_value or range(len(self.labels)))

    @cached_property
    def alpha_distance(self) -> distances.Distance:
        values = self.ratings.categories.values or ()
        match self.level:
            case "nominal":
                return distances.Nominal()
            case "ordinal":
                return distances.ordinal(self.ratings.paired_totals, len(self.labels))
            case "interval":
                return distances.Quadratic(values)
            case "ratio":
                return distances.Ratio(values)
        return self.distance

    @cached_property
    def pool(self) -> Pool:
        return Pool(self.ratings, self.distance)

    @cached_property
    def complete_pool(self) -> Pool:
        complete = self.named.complete
        return self.pool if complete is self.ratings else Pool(complete, self.distance)

    @cached_property
    def exact_agreement(self) -> float:
        """The share of pairs of ratings that are the same, whatever the weights."""
        pool = self.pool if self.weights == "none" else Pool(self.ratings, distances.Nominal())
        return 1 - pool.disagreement

    @cached_property
    def anova(self) -> icc.Anova | None:
        return icc.anova(self.named.complete)

    @cached_property
    def crosstab(self) -> Crosstab | None:
        """The contingency table, where there are two raters."""
        if len(self.ratings.raters) != 2:
            return None
        return rater_pairs.crosstabs(self.named)[0, 1]

    @cached_property
    def pairs(self) -> rater_pairs.Pairs:
        """Kappa per pair of raters; empty where the raters are unknown or too many."""
        if _rater_pairs_obstacle(self):
            return {}
        return rater_pairs.rater_pairs(self.named, self.distance)

    @cached_property
    def by_category(self) -> list[by_category.CategoryAgreement]:
        return by_category.category_agreement(self.pool)

    def _choose_headline(self) -> tuple[str, Phrase]:
        sizes, raters = list(self.ratings.sizes), len(self.ratings.raters)
        if self.measured and sizes == [raters]:
            return "icc2", Message("Chosen because the ratings are measurements, with no gaps.")
        if self.measured:
            return "krippendorff", Message("Chosen because the ratings are measurements with gaps.")
        if raters == 2 and sizes == [2]:
            return "cohen", Message("Chosen because two raters rated every unit.")
        if len(sizes) == 1 and sizes[0] > 2:
            reason = Message("Chosen because every unit has {count} ratings.", count=sizes[0])
            return "fleiss", reason
        if sizes == [2]:
            reason = Message(
                "Chosen because each unit has two ratings, but from no fixed pair of raters."
            )
            return "krippendorff", reason
        return "krippendorff", Message("Chosen because not every rater rated every unit.")

    def _check(self, *, chosen: bool) -> None:
        categories = self.ratings.categories
        if obstacle := MEASURES[self.measure].obstacle(self):
            automatic = Action(Message("Let the data choose the coefficient"), {"measure": None})
            raise KappaError(obstacle, [automatic] if chosen else [])
        if self.level in ("nominal", "ratio") and (obstacle := _categories_obstacle(self)):
            raise KappaError(obstacle)
        if self.level in ("interval", "ratio") and categories.values is None:
            raise KappaError(_NEEDS_NUMBERS)
        if self.level == "ratio" and min(categories.values or ()) < 0:
            raise KappaError(
                Message("The ratio level takes no negative ratings. Use the interval level.")
            )
        needs_order = self.weights != "none" or self.level == "ordinal"
        if needs_order and not has_order(self.ratings):
            raise KappaError(
                Message(
                    "Weights and the ordinal level need the order of the categories, and "
                    "{labels} are words. Give their order, from lowest to highest.",
                    labels=Quoted(self.labels),
                )
            )


def has_order(ratings: Ratings) -> bool:
    """Whether the categories' order is known, or cannot matter."""
    categories = ratings.categories
    return categories.ordered or categories.values is not None or len(categories.labels) < 3


_ONE_SHARED_CATEGORY = Message(
    "On the units that they share, the raters used only one category, so the coefficient is "
    "0 ÷ 0: undefined. Have them rate more of the same units."
)
_NEEDS_NUMBERS = Message(
    "An ICC, and alpha at the interval or ratio level, need ratings that are numbers. "
    "For ordered words, use weights or the ordinal level."
)


def _categories_obstacle(analysis: Analysis) -> Phrase | None:
    if len(analysis.labels) <= limits.CATEGORIES:
        return None
    return Message(
        "There are {count} different labels, and the limit is {limit} categories. Check that "
        "no column of ids or text is read as a rater. For measurements, choose an ICC, or "
        "alpha at the ordinal or interval level.",
        count=len(analysis.labels),
        limit=limits.CATEGORIES,
    )


def _named_obstacle(analysis: Analysis) -> Phrase | None:
    if analysis.ratings.raters:
        return None
    return Message(
        "This coefficient needs to know who gave which rating, and these data do not say. "
        "Use Fleiss' kappa or Krippendorff's alpha."
    )


def _conger_obstacle(analysis: Analysis) -> Phrase | None:
    return _named_obstacle(analysis) or _categories_obstacle(analysis)


def _two_raters_obstacle(analysis: Analysis) -> Phrase | None:
    if len(analysis.ratings.raters) <= 2:
        return _conger_obstacle(analysis)
    return Message(
        "This coefficient compares two raters, and the data has {count}. "
        "Use Fleiss' or Conger's kappa, or ignore the other raters.",
        count=len(analysis.ratings.raters),
    )


def _rater_pairs_obstacle(analysis: Analysis) -> Phrase | None:
    if len(analysis.ratings.raters) <= limits.PAIRED_RATERS:
        return _conger_obstacle(analysis)
    return Message(
        "Light's kappa and the kappas of rater pairs are left out above {limit} raters.",
        limit=limits.PAIRED_RATERS,
    )


def _icc_obstacle(analysis: Analysis) -> Phrase | None:
    numbers = analysis.ratings.categories.values is not None
    return _named_obstacle(analysis) if numbers else _NEEDS_NUMBERS


class Measure(NamedTuple):
    compute: Callable[[Analysis], Fit]
    # Why a design does not allow the coefficient, or None if it does.
    obstacle: Callable[[Analysis], Phrase | None] = _categories_obstacle


def _alpha(analysis: Analysis) -> Fit:
    pool = PairablePool(analysis.ratings, analysis.alpha_distance)
    return ChanceCorrected(pool, chance.without_replacement(pool))


def _light(analysis: Analysis) -> Fit:
    estimate = rater_pairs.mean_kappa(analysis.pairs)
    return Fit(estimate, analysis.ratings.paired_units, ONE_CATEGORY if estimate is None else None)


def _icc(form: str) -> Measure:
    def compute(analysis: Analysis) -> Fit:
        if analysis.anova is None:
            return Fit(None, analysis.named.complete.paired_units, icc.TOO_FEW_COMPLETE)
        return icc.Icc(analysis.anova, int(form[3]), average=form.endswith("k"))

    return Measure(compute, _icc_obstacle)


MEASURES = {
    "percent": Measure(lambda a: PercentAgreement(a.pool)),
    "cohen": Measure(lambda a: Cohen(a.complete_pool, a.named.complete), _two_raters_obstacle),
    "scott": Measure(lambda a: Fleiss(a.complete_pool), _two_raters_obstacle),
    "fleiss": Measure(lambda a: Fleiss(a.pool)),
    "conger": Measure(
        lambda a: ChanceCorrected(a.pool, chance.own_shares(a.pool, a.named)), _conger_obstacle
    ),
    "light": Measure(_light, _rater_pairs_obstacle),
    "krippendorff": Measure(_alpha, lambda _: None),
    "gwet": Measure(lambda a: ChanceCorrected(a.pool, chance.hard_units(a.pool))),
    "brennan_prediger": Measure(lambda a: ChanceCorrected(a.pool, chance.equal_shares(a.pool))),
    **{form: _icc(form) for form in ICC_FORMS},
}
