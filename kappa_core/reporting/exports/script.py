"""A Python script that reproduces the results. The user's text enters it only through `repr`."""

from collections.abc import Iterator, Sequence

from ...options import GUESS_OPTIONS
from ...version import VERSION
from ..finding import Findings


def export(findings: Findings) -> str:
    assert findings.bare_copy
    files, plan = findings.bare_copy()
    # The plan holds all that these said, and they may name columns that it has left out.
    settled = dict.fromkeys((*GUESS_OPTIONS, "loose_ids"))
    options = findings.options.changed(settled)._replace(reading=plan).chosen()
    lines = [
        f'"""Reproduces an agreement report made with kappa_core {VERSION}.',
        "",
        "The data are the ratings alone. Units and clusters have running numbers for their ids.",
        '"""',
        "",
        "import kappa_core",
        "",
        *_data(files),
        "",
        "report = kappa_core.analyze(",
        "    data,",
        *(f"    {name}={value!r}," for name, value in options.items()),
        ")",
        "print(report)",
    ]
    return "\n".join(lines) + "\n"


def _data(files: Sequence[tuple[str, bytes | str]]) -> Iterator[str]:
    yield "data = ["
    for name, content in files:
        *first, last = content.splitlines(keepends=True)
        yield from ("    kappa_core.File(", f"        {name!r},")
        yield from (f"        {line!r}" for line in first)
        yield from (f"        {last!r},", "    ),")
    yield "]"
