"""Finds the variables that are present-or-absent codes of one set, and pools them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from operator import call

from ..analysis import Analysis
from ..ratings import Pattern
from ..reading.cells import fold
from ..reading.dataset import Variable, Written
from ..reading.labels import Labelling
from ..reporting.finding import CodeSet
from ..statistics.kernel import ChanceCorrected
from ..statistics.pooled_kappa import Joint, PooledKappa
from .one_variable import Appraisal

_PRESENT = {1.0, "yes", "y", "true", "present", "sim", "verdadeiro", "sì", "si", "vero", "ya"}
_ABSENT = {0.0, "no", "n", "false", "absent", "não", "nao", "falso", "tidak"}

_Code = tuple[Labelling, Analysis]
_SideBySide = Mapping[tuple[Written, ...], int]


class CodeSets:
    """The sets of one reading. A set is pooled again only when one of its codes has changed."""

    def __init__(self) -> None:
        self._written: dict[tuple[str | None, ...], _SideBySide | None] = {}
        self._latest: dict[tuple[_Code, ...], CodeSet] = {}

    def among(self, appraisals: Sequence[Appraisal]) -> list[CodeSet]:
        self._latest = {
            codes: self._latest.get(codes) or _pooled(name, codes, self._as_written(codes))
            for name, codes in _sets(appraisals).items()
        }
        return list(self._latest.values())

    def _as_written(self, codes: Sequence[_Code]) -> _SideBySide | None:
        variables = [labelling.variable for labelling, _ in codes]
        names = tuple(variable.name for variable in variables)
        if names not in self._written:
            self._written[names] = _side_by_side(variables)
        return self._written[names]


def _sets(appraisals: Sequence[Appraisal]) -> dict[str, tuple[_Code, ...]]:
    """The codes of each set, by its name. A study of nothing but codes is one set."""
    codes = [(e.labelling, e.analysis) for e in appraisals if e.analysis and _is_code(e.labelling)]
    sets: defaultdict[str, list[_Code]] = defaultdict(list)
    for code in codes:
        if (name := code[0].variable.code_set) is not None:
            sets[name].append(code)
    if not sets and len(codes) == sum(each.analysis is not None for each in appraisals):
        sets[""] = codes
    return {name: tuple(members) for name, members in sets.items() if len(members) > 1}


def _pooled(name: str, codes: Sequence[_Code], written: _SideBySide | None) -> CodeSet:
    measure = "cohen" if all(len(a.ratings.raters) == 2 for _, a in codes) else "conger"
    fits = [fit for _, a in codes if isinstance(fit := a.fit(measure), ChanceCorrected)]
    labellings = [labelling for labelling, _ in codes]
    pool = PooledKappa(fits, _joint(written, labellings) if written else None)
    frequencies = {each.variable.name or "": _frequency(each) for each in labellings}
    raters = {rater for each in labellings for rater in each.ratings.raters}
    return CodeSet(name, measure, pool, frequencies, len(raters))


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


def _side_by_side(variables: Sequence[Variable]) -> _SideBySide | None:
    """The codes as they were written, unit by unit. None where the data lists no units."""
    units: defaultdict[tuple[str, int], list[Written]] = defaultdict(lambda: [()] * len(variables))
    for at, variable in enumerate(variables):
        if variable.units is None:
            return None
        same = {written: written for written in variable.patterns}  # one copy of each in memory
        seen: Counter[str] = Counter()  # rows that share an id are still units of their own
        for unit in variable.units():
            seen[unit.id] += 1
            units[unit.id, seen[unit.id]][at] = same.get(unit.ratings, unit.ratings)
    return Counter(map(tuple, units.values()))


def _joint(written: _SideBySide, labellings: Sequence[Labelling]) -> Joint | None:
    """The same as categories. None unless it holds just the units that each code was rated on."""
    recoders = [cache(each.pattern) for each in labellings]
    joint: Counter[tuple[Pattern, ...]] = Counter()
    for row, count in written.items():
        joint[tuple(map(call, recoders, row))] += count
    rated = [sum(n for row, n in joint.items() if row[at]) for at in range(len(labellings))]
    return joint if rated == [each.ratings.sizes.total() for each in labellings] else None
