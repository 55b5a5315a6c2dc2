"""What the user must be told: notices beside a result, and the one error type."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .messages import Joined, Message, Phrase
from .plan import Plan

OUT_OF_MEMORY = Message(
    "There is not enough memory for these data. Keep only the columns that you need, or give a "
    "frequency list: each combination of ratings with its count."
)


class Action(NamedTuple):
    """Another way to go on, as the options that choose it."""

    label: Phrase
    changes: Mapping[str, object]
    outcome: Phrase | None = None  # the number that it would give

    @property
    def sentence(self) -> Phrase:
        return Joined([self.label, self.outcome], ": ")


class Notice(NamedTuple):
    code: str
    message: Phrase
    actions: Sequence[Action] = ()
    shared: Phrase | None = None  # what others are told, where the message names units or cells

    @property
    def text(self) -> Phrase:
        """The message, then the number that each other way would give."""
        return Joined([self.message, *(a.sentence for a in self.actions if a.outcome)])


class Refusal(NamedTuple):
    """A setting that a variable's result does not follow, and why."""

    setting: str
    reason: Phrase
    overruled: bool = False  # by another setting, so that nothing is wrong with it as such


class KappaError(ValueError):
    """Input that cannot be analysed. The message gives the place, the value and the way out.

    `unfinished` marks input that more typing could still put right.
    """

    draft: Plan | None = None  # the reading that was being tried, for the user to put right

    def __init__(
        self,
        message: Phrase,
        actions: Sequence[Action] = (),
        *,
        unfinished: bool = False,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.actions = actions
        self.unfinished = unfinished

    def __str__(self) -> str:
        return str(self.message)


class Question(KappaError):  # noqa: N818 - it is not shown as an error
    """The data can be taken in several ways, and only the user knows which is right.

    The `actions` are the answers, likeliest first. They carry no estimates, which would invite
    the user to pick the highest.
    """
