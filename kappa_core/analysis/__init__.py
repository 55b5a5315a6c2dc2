"""From one variable's ratings and settings to its level, its headline and its other statistics."""

from .headline import Analysis
from .measures import MEASURES, Family, Measure

__all__ = ["MEASURES", "Analysis", "Family", "Measure"]
