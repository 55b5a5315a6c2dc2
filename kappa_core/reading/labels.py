"""From labels as written to categories: gaps, spellings, merges and order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from operator import mul

from ..messages import Joined, Message, Phrase, Quoted
from ..notices import Refusal
from ..options import Options
from ..ratings import Categories, NamedRatings, Pattern, Ratings, Tally
from . import hints
from .cells import GAP_CODES, fold, with_other_spellings
from .dataset import Variable, Written
from .limit_checks import check_rater_count
from .matrix_names import with_names
from .quantities import Quantities

_Key = str | float
_LONGEST_EXACT_FLOAT = 15  # digits; longer codes would merge if they were read as numbers


class Labelling:
    """One variable's `ratings`, and what was done to its labels on the way."""

    def __init__(self, variable: Variable, options: Options) -> None:
        variable, self.names, self.refusals = with_names(variable, options)
        self.variable = variable
        self.options = options
        used = (pattern for pattern, count in variable.patterns.items() if count)
        self._marks = set(chain.from_iterable(used))
        texts = list(dict.fromkeys([*variable.listed, *sorted({t for _, t in self._marks})]))
        self._folded = {text: fold(text) for text in texts}
        self.quantities = Quantities(set(self._folded.values()))
        self.number = self.quantities.value
        self._merges = {self._spelling_key(old): new for old, new in options.merge}

        gaps = self._gap_keys()
        self.spellings: defaultdict[_Key, list[str]] = defaultdict(list)
        self.gap_texts = []
        for text in texts:
            key = self.key(text)
            merged = self._merges and self._spelling_key(text) in self._merges
            if key in gaps or (self._folded[text] in gaps and not merged):
                self.gap_texts.append(text)
            else:
                self.spellings[key].append(text)

        self.order = options.order
        if self.order and (fault := self._order_fault(self.order)):
            self.order = None
            self.refusals.append(Refusal("order", fault))
        self.keys, self.categories = self._arrange()
        self.category_of = {
            text: at for at, key in enumerate(self.keys) for text in self.spellings.get(key, ())
        }

    def key(self, text: str) -> _Key:
        """What two labels have in common when they name one category."""
        key = self._spelling_key(text)
        if key not in self._merges:
            return key
        seen = set()
        while key in self._merges and key not in seen:
            seen.add(key)
            key = self._spelling_key(self._merges[key])
        return min(seen, key=str) if key in seen else key

    @cached_property
    def uses(self) -> Counter[str]:
        """How many ratings were written each way."""
        uses: Counter[str] = Counter()
        for pattern, count in self.variable.patterns.items():
            for first, text in pattern:
                uses[text] += count if self.variable.raters else count * first
        return uses

    @property
    def merged(self) -> list[tuple[str, str]]:
        """The user's merges that this variable's labels were subject to."""
        if not self._merges:
            return []
        present = set(map(self._spelling_key, self.category_of))
        return [pair for pair in self.options.merge if self._spelling_key(pair[0]) in present]

    @property
    def gap_codes(self) -> Sequence[str]:
        """The codes for a gap. A matrix's labels are all categories, so it has no usual ones."""
        if self.options.gaps is not None:
            return self.options.gaps
        return () if self.variable.listed else GAP_CODES

    @cached_property
    def words(self) -> list[str]:
        """The labels that are not numbers."""
        labels = self.categories.labels if self.categories.values is None else ()
        return [label for label in labels if self.number(fold(label)) is None]

    @property
    def gap_count(self) -> int:
        patterns = self.variable.patterns
        if not self.variable.raters:
            return sum(self.uses[text] for text in self.gap_texts)
        kept = sum(size * units for size, units in self.ratings.sizes.items())
        return sum(map(mul, map(len, patterns), patterns.values())) - kept

    @cached_property
    def rater_of(self) -> dict[int, int]:
        """Each rater's place among those who rated anything."""
        active = sorted({rater for rater, text in self._marks if text in self.category_of})
        return {rater: at for at, rater in enumerate(active)}

    @cached_property
    def ratings(self) -> Ratings:
        if not self.variable.raters:
            return Ratings(self.categories, _recoded(self.variable.patterns, self.tally))
        check_rater_count(len(self.rater_of))
        raters = [self.variable.raters[rater] for rater in self.rater_of]
        return NamedRatings(self.categories, raters, _recoded(self.variable.patterns, self.pattern))

    @cached_property
    def pattern(self) -> Callable[[Written], Pattern]:
        """A function from a unit's written ratings to its marks."""
        mark = {
            (rater, text): (self.rater_of[rater], self.category_of[text])
            for rater, text in self._marks
            if text in self.category_of
        }.get
        return lambda written: tuple(filter(None, map(mark, written)))

    def tally(self, written: Written) -> Tally:
        tally: Counter[int] = Counter()
        for first, text in written:
            if text in self.category_of:
                tally[self.category_of[text]] += 1 if self.variable.raters else first
        return tuple(sorted(tally.items()))

    def _spelling_key(self, text: str) -> _Key:
        if self.options.exact_labels:
            return text
        folded = self._folded.get(text) or fold(text)
        if len(folded) > _LONGEST_EXACT_FLOAT and folded.isdecimal():
            return folded
        value = self.number(folded)
        return folded if value is None else value

    def _gap_keys(self) -> set[_Key]:
        codes = with_other_spellings(self.gap_codes)
        if self.options.gaps is None and self.options.order:
            # A label that the order names is a category.
            named = set(map(fold, self.options.order))
            codes = [code for code in codes if fold(code) not in named]
        return {"", *map(fold, codes), *map(self._spelling_key, codes)}

    def _arrange(self) -> tuple[Sequence[_Key], Categories]:
        names = {key: self._name(key, texts) for key, texts in self.spellings.items()}
        keys, ordered = list(names), self.variable.ordered
        if order := self.order:
            # A merged category stands where its new label does.
            named = set(map(self._spelling_key, order))
            kept = [
                x for x in order if self.key(x) == self._spelling_key(x) or self.key(x) not in named
            ]
            given = {self.key(label): label.strip() for label in kept}
            names, keys, ordered = given | names, list(given), True
        values = {
            key: key if isinstance(key, float) else self.number(fold(names[key])) for key in keys
        }
        numbers = {key: value for key, value in values.items() if value is not None}
        numeric = len(numbers) == len(keys) > 0
        if numeric and not ordered:
            keys.sort(key=numbers.__getitem__)
        elif not ordered and not self.variable.listed:
            keys.sort(key=lambda key: (key not in numbers, numbers.get(key, 0), str(key)))
        return keys, Categories(
            [names[key] for key in keys],
            [numbers[key] for key in keys] if numeric else None,
            ordered,
            bool(self.variable.listed),
            not numeric and hints.are_grades(names.values()),
            self.quantities.known_unit if numeric else "",
        )

    def _name(self, key: _Key, texts: list[str]) -> str:
        """The commonest spelling, or the one that other labels were merged into."""
        if self._merges:
            own = [text for text in texts if self._spelling_key(text) == key]
            texts = own or [new for new in self._merges.values() if self.key(new) == key]
        if len(texts) > 1 and isinstance(key, float):
            return min((text.strip() for text in texts), key=len)
        name = texts[0] if len(texts) == 1 else max(texts, key=self.uses.__getitem__)
        return name if self.options.exact_labels else name.strip()

    def _order_fault(self, order: Sequence[str]) -> Phrase | None:
        given, times = set(map(self.key, order)), Counter(map(self._spelling_key, order))
        if twice := [label for label in order if times[self._spelling_key(label)] > 1]:
            return Message("The order names {label} twice. Name it once.", label=Quoted(twice[0]))
        used = {text for _, text in self._marks}
        left_out = [
            texts[0]
            for key, texts in self.spellings.items()
            if key not in given and not used.isdisjoint(texts)
        ]
        if not left_out:
            return None
        unknown = [label for label in order if self.key(label) not in self.spellings]
        return Joined(
            [
                Message("The order leaves out {labels}.", labels=Quoted(left_out)),
                Message("No rating is {labels}.", labels=Quoted(unknown)) if unknown else None,
                Message("Name every category that is used, from lowest to highest."),
            ]
        )


def _recoded(
    patterns: Mapping[Written, int], recode: Callable[[Written], Pattern]
) -> dict[Pattern, int]:
    recoded: dict[Pattern, int] = {}
    for pattern, count in zip(map(recode, patterns), patterns.values(), strict=True):
        if pattern and count:
            recoded[pattern] = recoded.get(pattern, 0) + count
    return recoded
