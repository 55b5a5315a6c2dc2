"""Puts the page's Python through its work, to see which modules that loads."""

import json
import os
import sys
import traceback
import warnings
from importlib import import_module
from importlib.machinery import FrozenImporter
from types import SimpleNamespace

_TABLE = "id;Avaliação 1;Avaliação 2\n1;não;não\n2;sim;não\n3;sim;sim\n4;não;não\n"
# Loaded on first use, by what the work below does not reach: the names in an old archive.
_ON_DEMAND = ("encodings.cp437", "encodings.latin_1")


def _ask(content: bytes, **request: object) -> bytes:
    from kappa_core.page import Session

    session = Session()
    session.hold(SimpleNamespace(to_bytes=lambda: content))
    files = [{"name": "trial", "size": len(content)}]
    answer = json.loads(session.answer(json.dumps({"lang": "en", "files": files, **request})))
    if answer.get("error") or answer.get("problem"):
        raise RuntimeError(answer)
    return session.take_download()


def _loaded() -> list[str]:
    """Frozen modules are part of the interpreter itself, and need no file."""
    return sorted(name for name in sys.modules if FrozenImporter.find_spec(name) is None)


def modules_used() -> str:
    """The modules that the page needs from the start, then those that workbooks add, as JSON."""
    from kappa_core.messages import LANGUAGES, language
    from kappa_core.reporting.exports import FORMATS

    for name in _ON_DEMAND:
        import_module(name)
    try:
        _ask(b"")
    except RuntimeError as error:
        warnings.formatwarning("".join(traceback.format_exception(error)), Warning, "trial", 1)
    for code in LANGUAGES:
        language(code)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"):
        mark = "\ufeff" if encoding.endswith("be") else ""
        _ask((mark + _TABLE).encode(encoding))
    for name in FORMATS:
        if name == "scale-svg" or not name.endswith(("xlsx", "-svg")):
            _ask(_TABLE.encode(), export=name)
    core = _loaded()

    from openpyxl import Workbook

    _ask(_TABLE.encode(), export="xlsx")
    workbook = Workbook()
    for line in _TABLE.splitlines():
        workbook.worksheets[0].append(line.split(";"))
    workbook.save("trial.xlsx")
    with open("trial.xlsx", "rb") as saved:
        _ask(saved.read())
    os.remove("trial.xlsx")
    return json.dumps({"core": core, "extras": _loaded()})
