"""One gettext catalogue per language, for the package, the page, the guide and the examples.

`python -m tooling.catalogues` brings the catalogues up to date with the English text.
"""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from kappa_core.messages import LANGUAGES

from . import examples, guide
from .places import PACKAGE, ROOT, WEB

Translate = Callable[[str], str]

_KEYWORDS = {"Message": (1,), "Plural": (1, 2), "pgettext": ((1, "c"), 2)}
_PAGE_TEXT = re.compile(r"""\bt\("([^"]+)"\)|\bkey\('([^']+)'\)""")
# A fixed date keeps two builds of one commit the same.
_CREATED = datetime(2027, 1, 1, tzinfo=UTC)


def page_texts() -> list[str]:
    template = (WEB / "index.html.jinja").read_text(encoding="utf-8")
    found = [double or single for double, single in _PAGE_TEXT.findall(template)]
    return list(dict.fromkeys([*found, *(e.title for e in examples.load().values())]))


def template() -> Catalog:
    """Every text that needs a translation."""
    catalogue = Catalog(project="kappa_core", creation_date=_CREATED, fuzzy=False)
    for source, text, context in _texts():
        catalogue.add(text, locations=[(source.relative_to(ROOT).as_posix(), 0)], context=context)
    return catalogue


def _texts() -> Iterator[tuple[Path, str | tuple[str, ...], str | None]]:
    for source in sorted(PACKAGE.rglob("*.py")):
        for _, text, _, context in extract_from_file("python", source, _KEYWORDS):
            yield source, text, context
    yield from ((WEB / "index.html.jinja", text, None) for text in page_texts())
    yield from ((guide.SOURCE, text, None) for text in guide.texts())
    yield from ((examples.SOURCE, word, examples.CONTEXT) for word in examples.words())


def path_of(code: str) -> Path:
    return PACKAGE / "locale" / f"{code}.po"


def load(code: str) -> Catalog:
    with path_of(code).open("rb") as file:
        return read_po(file)


def translator(code: str, context: str | None = None) -> Translate:
    if code == "en":
        return str
    catalogue = load(code)
    return lambda text: (
        str(found.string) if (found := catalogue.get(text, context)) and found.string else text
    )


def update() -> None:
    wanted = template()
    for code in LANGUAGES[1:]:
        fresh = Catalog(
            code.replace("-", "_"),
            header_comment="# Model-translated. Corrections from native speakers are welcome.",
            project="kappa_core",
            revision_date=_CREATED,
            last_translator="model-translated",
            language_team=code,
            msgid_bugs_address="none",
            fuzzy=False,
        )
        catalogue = load(code) if path_of(code).exists() else fresh
        catalogue.update(wanted, no_fuzzy_matching=True)
        with path_of(code).open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    update()
