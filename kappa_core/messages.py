"""Whole sentences and their values, put into a language only when they are shown."""

import gettext
import io
import math
import pkgutil
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

LANGUAGES: tuple[str, ...] = ("en", "pt-BR", "pt-PT", "it", "id")
LONGEST_QUOTE = 60

# A string is the user's own text, and is never translated.
Value: TypeAlias = "Phrase | str | int | float | None"


def round_half_up(value: float, decimals: int) -> int:
    """The value in steps of its last decimal, with halves rounded away from zero.

    >>> round_half_up(0.6045, 3), round_half_up(-0.125, 2)
    (605, -13)
    """
    # The nudge keeps a half that floating point stores a hair too low from rounding down.
    steps = math.floor(abs(value) * 10**decimals + 0.5 + 1e-9)
    return int(-steps if value < 0 else steps)


def shorten(text: str, length: int) -> str:
    """The text on one line, cut with an ellipsis if it is longer than `length`."""
    line = " ".join(text[: 4 * length].split())
    return line if len(line) <= length else line[: length - 1] + "…"


class Language:
    """One language's sentences and number format, both from its gettext catalogue."""

    def __init__(self, code: str = "en") -> None:
        self.code = code
        self.catalogue = gettext.NullTranslations()
        if code != "en":
            compiled = pkgutil.get_data("kappa_core", f"locale/{code}.mo") or b""
            self.catalogue = gettext.GNUTranslations(io.BytesIO(compiled))
        self.name = self.catalogue.pgettext("this language's own name", "English")
        self._point = self.catalogue.pgettext("decimal separator", ".")
        self._group = self.catalogue.pgettext("thousands separator", ",")

    def __call__(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if isinstance(value, Phrase):
            return value.render(self)
        if value is None:
            return "—"
        return self.number(value, 0 if isinstance(value, int) else 3)

    def number(self, value: float, decimals: int) -> str:
        """The number with this language's separators.

        >>> Language().number(-1234.5, 2), Language().number(-0.0001, 3)
        ('-1,234.50', '0.000')
        """
        steps = value * 10**decimals if isinstance(value, int) else round_half_up(value, decimals)
        whole, fraction = divmod(abs(steps), 10**decimals)
        text = ("-" if steps < 0 else "") + f"{whole:,}".replace(",", self._group)
        return f"{text}{self._point}{fraction:0{decimals}}" if decimals else text


language = cache(Language)


class Phrase:
    """Anything whose text depends on the language."""

    def render(self, say: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.render(language("en"))

    def __repr__(self) -> str:
        return repr(str(self))


class Message(Phrase):
    """A sentence with named places for its values."""

    def __init__(self, template: str, /, **values: Value) -> None:
        self.template = template
        self.values = values

    def translate(self, say: Language) -> str:
        return say.catalogue.gettext(self.template)

    def render(self, say: Language) -> str:
        return self.translate(say).format_map({k: say(v) for k, v in self.values.items()})


class Plural(Message):
    """A sentence whose form follows `count`."""

    def __init__(self, one: str, many: str, count: int, /, **values: Value) -> None:
        super().__init__(one, count=count, **values)
        self.many = many
        self.count = count

    def translate(self, say: Language) -> str:
        return say.catalogue.ngettext(self.template, self.many, self.count)


class Joined(Phrase):
    """Whole sentences, or the terms of a formula, one after another."""

    def __init__(self, parts: Iterable[Value], separator: str = " ") -> None:
        self.parts = [part for part in parts if part is not None]
        self.separator = separator

    def render(self, say: Language) -> str:
        return self.separator.join(map(say, self.parts))


class Fixed(Phrase):
    """A number with `decimals` decimals, less any trailing zeros past the first `fewest`."""

    def __init__(self, value: float, decimals: int = 3, fewest: int | None = None) -> None:
        self.value = value
        self.decimals = decimals
        self.fewest = decimals if fewest is None else fewest

    def render(self, say: Language) -> str:
        decimals, steps = self.decimals, round_half_up(self.value, self.decimals)
        while decimals > self.fewest and steps % 10 == 0:
            decimals, steps = decimals - 1, steps // 10
        return say.number(self.value, decimals)


class Percent(Fixed):
    """A share as a percentage, which rounding never turns into 0% or 100%.

    >>> Percent(0.85), Percent(0.9996)
    ('85%', '99.96%')
    """

    def __init__(self, share: float, decimals: int = 1) -> None:
        distance = min(share, 1 - share)
        if 1e-12 < distance < 0.001:
            decimals = -2 - math.floor(math.log10(distance))
        super().__init__(100 * share, decimals, fewest=0)

    def render(self, say: Language) -> str:
        return super().render(say) + "%"


class Listed(Phrase):
    """A list in running text, which says how many items it leaves out."""

    def __init__(self, items: Iterable[Value], most: int = 8, of: int = 0) -> None:
        self.items = list(items)
        self.most = most
        self.count = of or len(self.items)  # where `items` are only the first few

    def show(self, item: Value) -> Value:
        return item

    def render(self, say: Language) -> str:
        shown = [say(self.show(item)) for item in self.items[: self.most]]
        if rest := self.count - len(shown):
            return say(Message("{items} and {count} more", items=", ".join(shown), count=rest))
        if len(shown) < 2:
            return "".join(shown)
        return say(Message("{items} and {last}", items=", ".join(shown[:-1]), last=shown[-1]))


class Quoted(Listed):
    """The user's labels or names, each in quotation marks.

    >>> Quoted(["low", "mid", "high"]), Quoted("one")
    ('“low”, “mid” and “high”', '“one”')
    """

    def __init__(self, texts: str | Iterable[str], most: int = 8) -> None:
        super().__init__([texts] if isinstance(texts, str) else texts, most)

    def show(self, item: Value) -> Value:
        text = str(item)
        return Message("“{text}”", text=text if len(text) < 9 else shorten(text, LONGEST_QUOTE))
