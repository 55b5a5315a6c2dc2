"""Agreement between raters: the right coefficient, an honest interval, and the working."""

from .api import agreement, analyze, cohen_kappa, fleiss_kappa, krippendorff_alpha, plan_units
from .notices import KappaError, Question
from .reading.sheet import File
from .results import Report, Result
from .statistics.fit import Interval
from .version import VERSION as __version__  # noqa: N811

__all__ = [
    "File",
    "Interval",
    "KappaError",
    "Question",
    "Report",
    "Result",
    "__version__",
    "agreement",
    "analyze",
    "cohen_kappa",
    "fleiss_kappa",
    "krippendorff_alpha",
    "plan_units",
]
