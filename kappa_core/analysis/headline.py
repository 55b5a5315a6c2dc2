"""Picks the level and the headline, and computes each result when it is first asked for."""

from collections.abc import Callable
from functools import cached_property

from ..messages import Message, Phrase
from ..notices import KappaError
from ..ratings import Ratings
from ..statistics.clusters import Clustering, Sampled, clustering_of
from ..statistics.fit import ONE_CATEGORY, Fit, Interval
from ..statistics.sampling import Sample
from . import obstacles
from .comparison import MEASURED_LEVELS, Comparison
from .levels import Guess, guess_level
from .measures import MEASURES, Family

_ONE_SHARED_CATEGORY = Message(
    "On the units that they share, the raters used only one category, so the coefficient is "
    "0 ÷ 0: undefined. Have them rate more of the same units."
)


class Analysis(Comparison):
    """Every statistic of one variable, under settings that `method.admit` has let through."""

    def __init__(
        self,
        ratings: Ratings,
        measure: str | None = None,
        weights: str | None = None,
        level: str | None = None,
        clusters: Callable[[], Sample] | None = None,
    ) -> None:
        self.ratings = ratings
        self.asked_measure, self.asked_weights = measure, weights
        self._clusters = clusters
        weighted = weights not in (None, "none")
        level = level or _implied_level(measure, weighted=weighted)
        self.level_guessed = level is None
        level = level or self.guess.level
        self.default_measure, self.reason = _choose_headline(ratings, level)
        self.measure = measure or self.default_measure
        self.kind = MEASURES[self.measure]
        if level == "nominal" and (obstacle := obstacles.to_categories(ratings)):
            raise KappaError(obstacle)
        # Weights are the only way in which a kappa can follow a level.
        self._by_kappa = self.kind.family in (Family.KAPPA, Family.PERCENT)
        graded = level == "ordinal" or (level != "nominal" and self._by_kappa)
        usual = "quadratic" if graded else "none"
        super().__init__(ratings, level, weights or usual, None if weighted else level)
        self._fits: dict[str, Fit] = {}
        self._intervals: dict[tuple[str, float], Interval | None] = {}

    @cached_property
    def guess(self) -> Guess:
        """The level that the ratings themselves suggest."""
        return guess_level(self.ratings)

    @cached_property
    def categorical(self) -> bool:
        """Whether it makes sense to count exact agreement, category by category."""
        if obstacles.to_categories(self.ratings):
            return False
        return not self.measured or self._by_kappa or self.guess == Guess("nominal")

    @property
    def headline(self) -> Fit:
        return self.fit(self.measure)

    def fit(self, measure: str) -> Fit:
        if measure not in self._fits:
            fit = MEASURES[measure].compute(self)
            if fit.cause is ONE_CATEGORY and len(self.pool.shares) > 1:
                fit.cause = _ONE_SHARED_CATEGORY
            self._fits[measure] = Sampled(fit, lambda: self.sample) if self._clusters else fit
        return self._fits[measure]

    @cached_property
    def sample(self) -> Sample:
        """The units, in their clusters if they have any."""
        return self._clusters() if self._clusters else Sample.independent(self.ratings.kinds)

    @property
    def clustering(self) -> Clustering | None:
        return clustering_of(self.headline)

    def interval(self, method: str, confidence: float) -> Interval | None:
        """The headline's interval, kept so that a table of many variables is quick to redraw."""
        if (method, confidence) not in self._intervals:
            self._intervals[method, confidence] = self.headline.interval_by(method, confidence)
        return self._intervals[method, confidence]

    def weights_of(self, measure: str) -> str:
        """The weights that a coefficient takes: none for an ICC, or for alpha at a level."""
        family = MEASURES[measure].family
        own_distance = family is Family.ICC or (family is Family.ALPHA and self.alpha_level)
        return "none" if own_distance else self.weights

    @cached_property
    def available(self) -> list[str]:
        """The coefficients that this design allows, and that may be chosen as the headline."""
        return [name for name, kind in MEASURES.items() if kind.obstacle(self.ratings) is None]

    @property
    def reported(self) -> list[str]:
        """Those of them that suit the way that the labels are being read."""
        suits = {Family.ALPHA: True, Family.ICC: self.measured}
        return [m for m in self.available if suits.get(MEASURES[m].family, self.categorical)]


def _implied_level(measure: str | None, *, weighted: bool) -> str | None:
    family = MEASURES[measure].family if measure else None
    if family is Family.ICC:
        return "interval"
    if weighted:
        return "ordinal"
    return "nominal" if family in (Family.KAPPA, Family.PERCENT) else None


def _choose_headline(ratings: Ratings, level: str) -> tuple[str, Phrase]:
    sizes, raters = list(ratings.sizes), len(ratings.raters)
    if level in MEASURED_LEVELS:
        if sizes == [raters]:
            return "icc2", Message("Chosen because the ratings are measurements, with no gaps.")
        if not raters:
            reason = Message("Chosen because the ratings are measurements by unnamed raters.")
            return "krippendorff", reason
        return "krippendorff", Message("Chosen because the ratings are measurements with gaps.")
    if obstacles.to_categories(ratings):
        return "krippendorff", Message("Chosen because there are too many grades for a kappa.")
    if raters == 2 and sizes == [2]:
        return "cohen", Message("Chosen because two raters rated every unit.")
    if len(sizes) == 1 and sizes[0] > 2:
        return "fleiss", Message("Chosen because every unit has {count} ratings.", count=sizes[0])
    if sizes == [2]:
        reason = Message(
            "Chosen because each unit has two ratings, but from no fixed pair of raters."
        )
        return "krippendorff", reason
    return "krippendorff", Message("Chosen because not every rater rated every unit.")
