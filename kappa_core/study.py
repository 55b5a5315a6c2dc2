"""Wires the steps together, and keeps each one's result so that a new option redoes the least."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from typing import Any

from .analysis import Analysis
from .messages import Message, Quoted
from .notices import KappaError, Notice
from .options import Options, check_choice
from .reading.dataset import Reading
from .reading.label_checks import check_labels, label_notices
from .reading.labels import Labelling
from .reporting.finding import Finding, Findings, Origin, RatedUnit

_LAYOUT_OPTIONS = (
    "layout",
    "sheet",
    "header_row",
    "roles",
    "no_totals",
    "reading",
    "raters",
    "variables",
    "blanks",
)
_LABEL_OPTIONS = (*_LAYOUT_OPTIONS, "gaps", "merge", "exact_labels", "order", "order_of")
_ANALYSIS_OPTIONS = (*_LABEL_OPTIONS, "measure", "weights", "level")
_KEPT = 8  # the result on show, and the other readings that its notices offer

_Analysed = tuple[Labelling, Analysis, list[Notice]]


@contextmanager
def collector_paused() -> Iterator[None]:
    """Ratings hold no cycles, and looking for some takes a third of the time on a large file."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


class Study:
    """One input, under any options."""

    def __init__(
        self,
        read: Callable[[Options], Reading],
        inputs: Callable[[], Sequence[tuple[str, bytes | str]]],
    ) -> None:
        self.inputs = inputs
        self._read = lru_cache(3)(read)
        self._labelled = lru_cache(_KEPT)(self._label)
        self._analysed = lru_cache(_KEPT)(self._analyse)
        self._label_notices = lru_cache(_KEPT)(label_notices)

    def reading(self, options: Options) -> Reading:
        return self._read(_only(options, _LAYOUT_OPTIONS))

    def labellings(self, options: Options) -> list[Labelling]:
        return self._labelled(_only(options, _LABEL_OPTIONS))

    @collector_paused()
    def findings(self, options: Options) -> Findings:
        reading = self.reading(options)
        analysed, unusable = self._analysed(_only(options, _ANALYSIS_OPTIONS))
        results = [
            Finding(analysis, options, self._origin(labelling, options, notices))
            for labelling, analysis, notices in analysed
        ]
        notices = [*reading.notices, *unusable, *_idle_merges(options, self.labellings(options))]
        return Findings(reading.layout, reading.sentence, notices, results, options, self.inputs)

    def _label(self, options: Options) -> list[Labelling]:
        variables = self.reading(options).variables
        labellings = [Labelling(each, options.for_variable(each.name)) for each in variables]
        names = [variable.name or "" for variable in variables]
        if options.order_of and names == [""]:
            raise KappaError(Message("There is only one variable. Give its order without a name."))
        for name, order in options.order_of:
            _check_order(order, [labellings[names.index(check_choice("order_of", name, names))]])
        _check_order(options.order, labellings)
        return labellings

    def _analyse(self, options: Options) -> tuple[list[_Analysed], list[Notice]]:
        """Among several variables, one that fails does not take the others with it."""
        analysed: list[_Analysed] = []
        unusable, errors = [], []
        labellings = self.labellings(options)
        for labelling in labellings:
            try:
                check_labels(labelling)
                try:
                    chosen = options.measure, options.weights, options.level
                    analysed.append((labelling, Analysis(labelling.ratings, *chosen), []))
                except KappaError as error:
                    errors.append(error)
                    message = Message(
                        "The chosen options do not apply to this variable, so it has the "
                        "defaults. {problem}",
                        problem=error.message,
                    )
                    fallback = Analysis(labelling.ratings)
                    analysed.append((labelling, fallback, [Notice("options_not_applied", message)]))
            except KappaError as error:
                errors.append(error)
                name = Quoted(labelling.variable.name or "")
                message = Message("{name} is left out. {problem}", name=name, problem=error.message)
                unusable.append(Notice("variable_left_out", message, error.actions))
        if all(notices for _, _, notices in analysed):
            raise errors[0]
        return analysed, unusable

    def _origin(self, labelling: Labelling, options: Options, notices: list[Notice]) -> Origin:
        variable = labelling.variable
        return Origin(
            variable.name,
            lambda: [*notices, *self._label_notices(labelling)],
            labelling.merged,
            sum(variable.patterns.values()) - labelling.ratings.sizes.total(),
            partial(_rated_units, labelling) if variable.units else None,
            partial(self._under, options, variable.name),
        )

    def _under(
        self, options: Options, name: str | None, changes: Mapping[str, Any]
    ) -> Analysis | None:
        try:
            analysed, _ = self._analysed(_only(options.changed(changes), _ANALYSIS_OPTIONS))
        except KappaError:
            return None
        same = [a for labelling, a, _ in analysed if labelling.variable.name in (name, None)]
        return same[0] if same else None


def _idle_merges(options: Options, labellings: Sequence[Labelling]) -> list[Notice]:
    done = {pair for labelling in labellings for pair in labelling.merged}
    idle = [old for old, new in options.merge if (old, new) not in done]
    message = Message("Nothing to merge: no rating has the label {labels}.", labels=Quoted(idle))
    return [Notice("idle_merge", message)] if idle else []


def _check_order(order: Sequence[str] | None, labellings: Sequence[Labelling]) -> None:
    if order and not any(each.order_applies(order) for each in labellings):
        missing = min((each.outside(order) for each in labellings), key=len)
        raise KappaError(
            Message(
                "The order leaves out {labels}. Name every category that is used, "
                "from lowest to highest.",
                labels=Quoted(missing),
            )
        )


def _only(options: Options, names: Sequence[str]) -> Options:
    return Options(**{name: getattr(options, name) for name in names})


def _rated_units(labelling: Labelling) -> Iterator[RatedUnit]:
    variable = labelling.variable
    tally = cache(labelling.tally)
    for unit in variable.units() if variable.units else ():
        marks = labelling.pattern(unit.ratings) if variable.raters else ()
        yield RatedUnit(unit.id, unit.text, tally(unit.ratings), marks)
