"""Wires the steps together, and keeps each one's result so that a new option redoes the least."""

from .whole import Study, collector_paused

__all__ = ["Study", "collector_paused"]
