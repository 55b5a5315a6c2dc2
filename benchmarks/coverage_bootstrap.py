"""The percentile bootstrap over units, in NumPy, for the coverage simulation to compare with."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
GAP = -1
RESAMPLES = 499


def resampling_weights(units: int, random: np.random.Generator) -> Floats:
    """How many times each resample draws each unit."""
    return random.multinomial(units, np.full(units, 1 / units), RESAMPLES).astype(float)


def percentile_interval(
    study: NDArray[np.int64], q: int, measure: str, weights: str, resamples: Floats, level: float
) -> tuple[float, float]:
    """Resamples on which the coefficient is undefined are left out."""
    values = estimates(study, q, measure, weights, resamples)
    ordered = np.sort(values[np.isfinite(values)])
    outside = max(0, round((len(ordered) + 1) * (1 - level) / 2) - 1)
    return ordered[outside], ordered[-1 - outside]


def estimates(
    study: NDArray[np.int64], q: int, measure: str, weights: str, resamples: Floats
) -> Floats:
    """The coefficient on each resample. Only alpha may have gaps, and only Cohen weights."""
    steps = np.subtract.outer(np.arange(q), np.arange(q))
    distance = (steps != 0 if weights == "none" else steps**2).astype(float)
    marks = (study[:, :, None] == np.arange(q)).astype(float)
    tallies = marks.sum(1)
    sizes = tallies.sum(1)
    unlike = ((tallies @ distance) * tallies).sum(1) / np.maximum(sizes - 1, 1)
    totals = resamples @ (tallies * (sizes > 1)[:, None])
    ratings = totals.sum(1)
    with np.errstate(divide="ignore", invalid="ignore"):
        first = second = totals / ratings[:, None]
        if measure == "cohen":
            first, second = (resamples @ marks[:, rater] / len(study) for rater in (0, 1))
        expected = ((first @ distance) * second).sum(1)
        if measure == "krippendorff":
            expected *= ratings / (ratings - 1)
        elif measure == "gwet":
            expected = 1 - expected / (q - 1)
        values: Floats = 1 - resamples @ unlike / ratings / expected
    return values
