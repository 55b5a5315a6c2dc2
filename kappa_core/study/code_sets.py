"""Finds the variables that are present-or-absent codes of one set, and pools them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ..analysis import Analysis
from ..ratings import Pattern
from ..reading.cells import fold
from ..reading.labels import Labelling
from ..reporting.finding import CodeSet
from ..statistics.kernel import ChanceCorrected
from ..statistics.pooled_kappa import Joint, PooledKappa
from .one_variable import Appraisal

_PRESENT = {1.0, "yes", "y", "true", "present", "sim", "verdadeiro", "sì", "si", "vero", "ya"}
_ABSENT = {0.0, "no", "n", "false", "absent", "não", "nao", "falso", "tidak"}

Code = tuple[Labelling, Analysis]


def code_sets(appraisals: Sequence[Appraisal]) -> dict[str, tuple[Code, ...]]:
    """The codes of each set, by its name. A study of nothing but codes is one set."""
    codes = [(e.labelling, e.analysis) for e in appraisals if e.analysis and _is_code(e.labelling)]
    sets: defaultdict[str, list[Code]] = defaultdict(list)
    for code in codes:
        if (name := code[0].variable.code_set) is not None:
            sets[name].append(code)
    if not sets and len(codes) == sum(each.analysis is not None for each in appraisals):
        sets[""] = codes
    return {name: tuple(members) for name, members in sets.items() if len(members) > 1}


def pooled(name: str, codes: Sequence[Code]) -> CodeSet:
    measure = "cohen" if all(len(a.ratings.raters) == 2 for _, a in codes) else "conger"
    fits = [fit for _, a in codes if isinstance(fit := a.fit(measure), ChanceCorrected)]
    labellings = [labelling for labelling, _ in codes]
    frequencies = {each.variable.name or "": _frequency(each) for each in labellings}
    raters = {rater for each in labellings for rater in each.ratings.raters}
    return CodeSet(name, measure, PooledKappa(fits, _joint(labellings)), frequencies, len(raters))


def _meanings(labelling: Labelling) -> list[bool | None]:
    """For each category, whether it says that the code is present. None if it says neither."""
    categories = labelling.categories
    keys: Sequence[str | float] = categories.values or list(map(fold, categories.labels))
    return [True if key in _PRESENT else False if key in _ABSENT else None for key in keys]


def _is_code(labelling: Labelling) -> bool:
    if len(labelling.categories.labels) > 2 or not labelling.ratings.raters:
        return False
    meanings = _meanings(labelling)
    return None not in meanings and len(set(meanings)) == len(meanings)


def _frequency(labelling: Labelling) -> float:
    totals, present = labelling.ratings.paired_totals, _meanings(labelling)
    return sum(n for category, n in totals.items() if present[category]) / sum(totals.values())


def _joint(labellings: Sequence[Labelling]) -> Joint | None:
    """The codes side by side, unit by unit. None where the data does not list its units."""
    units: defaultdict[tuple[str, int], list[Pattern]] = defaultdict(lambda: [()] * len(labellings))
    for at, labelling in enumerate(labellings):
        variable = labelling.variable
        recoded = {written: labelling.pattern(written) for written in variable.patterns}
        seen: Counter[str] = Counter()  # rows that share an id are still units of their own
        for unit in variable.units() if variable.units else ():
            seen[unit.id] += 1
            pattern = recoded.get(unit.ratings) or labelling.pattern(unit.ratings)
            units[unit.id, seen[unit.id]][at] = pattern
        if sum(bool(row[at]) for row in units.values()) != labelling.ratings.sizes.total():
            return None
    return Counter(map(tuple, units.values()))
