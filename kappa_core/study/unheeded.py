"""Settings that reach no result. None of them may pass in silence."""

from collections.abc import Iterator, Sequence

from ..analysis import MEASURES
from ..messages import Message, Phrase, Quoted
from ..notices import Action, KappaError, Notice
from ..option_values import check_choice
from ..options import OWN_SETTINGS, Options, setting
from ..reporting.scales import SCALES
from .one_variable import Appraisal


def check_known(options: Options) -> None:
    """The options whose choices only the later steps know."""
    for measure in (options.measure, *dict(options.measure_of).values()):
        if measure is not None:
            check_choice("measure", measure, MEASURES)
    if options.scale is not None:
        check_choice("scale", options.scale, SCALES)


def check_heeded(options: Options, appraisals: Sequence[Appraisal]) -> None:
    """Refuse a setting for a variable that is not there, or one that no variable can follow."""
    for notice in for_no_variable(options, appraisals):
        raise KappaError(notice.message, notice.actions)
    analysed = [each for each in appraisals if each.analysis]
    faults = [{r.setting: r.reason for r in e.refusals if not r.overruled} for e in analysed]
    for name, reason in faults[0].items():
        common = all(name not in each.settings.own for each in analysed)
        if len(appraisals) == 1 or (common and all(name in found for found in faults)):
            undo = setting(None if common else analysed[0].name, **{name: None})
            raise KappaError(reason, [Action(Message("Go on without this setting"), undo)])


def for_no_variable(options: Options, appraisals: Sequence[Appraisal]) -> Iterator[Notice]:
    names = [each.name for each in appraisals if each.name is not None]
    known = set(names)
    strays = {
        option: dict.fromkeys(name for name, _ in getattr(options, option) if name not in known)
        for option in OWN_SETTINGS
    }
    if missing := sorted({name for entries in strays.values() for name in entries}):
        message: Phrase = (
            Message(
                "There are settings for {missing}, but the variables are {names}.",
                missing=Quoted(missing),
                names=Quoted(names, most=30),
            )
            if names
            else Message("There is only one variable. Give its settings without a name.")
        )
        undo = {option: entries for option, entries in strays.items() if entries}
        yield Notice("unknown_variable", message, [Action(Message("Drop these settings"), undo)])
