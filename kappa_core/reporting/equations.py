"""A formula with numbers in it."""

from ..messages import Joined, Phrase, Value


def equation(template: str, *values: Value) -> Phrase:
    """The template, with a value in place of each underscore."""
    parts = template.split("_")
    return Joined([piece for pair in zip(parts, [*values, ""], strict=True) for piece in pair], "")
