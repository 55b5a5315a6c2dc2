"""The browser's Python, as four gzipped assets."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import deflate

from . import wheels
from .places import PYODIDE, ROOT, WORK, run

LIBRARY = WORK / "library"
_TIGHTEST = 12  # libdeflate's level, which is 4% smaller than zlib's best


def assets(installed: Sequence[Path]) -> dict[str, bytes]:
    _pack_library(installed)
    # The worker imports this script from a data: address, so it is stored as one.
    script = quote((PYODIDE / "pyodide.asm.mjs").read_bytes(), safe="!\"$&'()*+,/:;<=>@[\\]^`{|} ?")
    contents = {
        "glue": f"data:text/javascript;charset=utf-8,{script}".encode(),
        "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "core": (LIBRARY / "core.zip").read_bytes(),
        "extras": (LIBRARY / "extras.zip").read_bytes(),
    }
    return {name: _gzipped(content) for name, content in contents.items()}


def _pack_library(installed: Sequence[Path]) -> None:
    shutil.rmtree(LIBRARY, ignore_errors=True)
    (LIBRARY / "wheels").mkdir(parents=True)
    for wheel in installed:
        shutil.copy(wheel, LIBRARY / "wheels")
    (installer,) = wheels.download("installer")
    run("node", ROOT / "tooling" / "library" / "pack.mjs", LIBRARY, installer)


def _gzipped(content: bytes) -> bytes:
    kept = WORK / "deflated" / hashlib.sha256(content).hexdigest()
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(deflate.gzip_compress(content, _TIGHTEST))
    return kept.read_bytes()
