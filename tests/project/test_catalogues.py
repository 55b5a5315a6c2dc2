import re
from collections import Counter

import pytest

import kappa_core
from kappa_core.messages import LANGUAGES
from tooling import catalogues, examples

TEMPLATE = [message for message in catalogues.template() if message.id]


def places(text):
    return set(re.findall(r"\{[\w.]+\}", text))


def structure(text):
    """What makes a block of the guide a heading, a list or a table."""
    return Counter(re.findall(r"(?m)^#+ |^- |^\d\. |\||\*\*", text))


def test_every_catalogue_is_a_language():
    files = catalogues.path_of("en").parent.glob("*.po")
    assert {path.stem for path in files} == set(LANGUAGES) - {"en"}


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_no_catalogue_is_incomplete(code):
    catalogue = catalogues.load(code)
    faults = []
    for wanted in TEMPLATE:
        found = catalogue.get(wanted.id, wanted.context)
        english = wanted.id[-1] if wanted.pluralizable else wanted.id
        if (
            found is None
            or found.fuzzy
            or dict(found.locations).keys() != dict(wanted.locations).keys()
        ):
            faults.append(("out of date", english))
            continue
        *singular, usual = found.string if wanted.pluralizable else [found.string]
        if not all([*singular, usual]):
            faults.append(("missing", english))
        elif places(usual) != places(english) or structure(usual) != structure(english):
            faults.append(("other places or structure", english))
        elif any(places(form) | {"{count}"} != places(english) | {"{count}"} for form in singular):
            faults.append(("other places in the singular", english))
    assert faults == []
    assert len(catalogue) == len(TEMPLATE), "run python -m tooling.catalogues"


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_a_translated_example_gives_the_same_results(code):
    def results(example):
        found = kappa_core.analyze(example.text, **example.options).results
        return [(each.measure, pytest.approx(each.estimate)) for each in found]

    english = examples.load()
    for name, example in examples.load(catalogues.translator(code, examples.CONTEXT)).items():
        assert results(example) == results(english[name]), name
