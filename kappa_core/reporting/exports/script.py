"""A Python script that reproduces the report. The user's text enters it only through `repr`."""

import os
from collections.abc import Iterator

from ...version import VERSION
from ..finding import Findings

_LARGEST_EMBEDDED = 2_000_000
_BYTES_PER_LINE = 64


def export(findings: Findings) -> str:
    options = [f"    {name}={value!r}," for name, value in findings.options.chosen().items()]
    lines = [
        f'"""Reproduces an agreement report made with kappa_core {VERSION}."""',
        "",
        "import kappa_core",
        "",
        *_data(findings),
        "",
        "report = kappa_core.analyze(",
        "    data,",
        *options,
        ")",
        "print(report)",
    ]
    return "\n".join(lines) + "\n"


def _data(findings: Findings) -> Iterator[str]:
    files = findings.inputs()
    if sum(len(content) for _, content in files) > _LARGEST_EMBEDDED and all(n for n, _ in files):
        yield "# Run this in the folder that holds the data."
        yield f"data = {[os.path.basename(name) for name, _ in files]!r}"
        return
    yield "data = ["
    for name, content in files:
        yield from ("    kappa_core.File(", f"        {os.path.basename(name)!r},")
        *first, last = _pieces(content) or [""]
        yield from (f"        {piece!r}" for piece in first)
        yield from (f"        {last!r},", "    ),")
    yield "]"


def _pieces(content: str | bytes) -> list[str] | list[bytes]:
    if isinstance(content, str):
        return content.splitlines(keepends=True)
    if b"\0" not in content:
        return content.splitlines(keepends=True)
    return [content[at : at + _BYTES_PER_LINE] for at in range(0, len(content), _BYTES_PER_LINE)]
