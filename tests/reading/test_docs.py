"""Each example on the input page is read in the layout that it illustrates."""

import re
from pathlib import Path

import pytest

from kappa_core.options import LAYOUTS

from .support import offers_another_layout, read

PAGE = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^```text (\w+)\n(.*?)^```", PAGE)


def test_every_layout_has_an_example():
    assert {layout for layout, _ in EXAMPLES} == set(LAYOUTS)


@pytest.mark.parametrize(("layout", "text"), EXAMPLES, ids=[layout for layout, _ in EXAMPLES])
def test_example(layout, text):
    reading = read(*text.split("\n\n"))
    assert reading.layout == layout
    assert not offers_another_layout(reading)
