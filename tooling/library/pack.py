"""Writes the library as zips of compiled modules, which Python imports with no parsing."""

import ast
import json
import marshal
import site
import sys
import zipfile
from collections.abc import Callable, Iterator, Mapping
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_INSTALLER = ("micropip", "_micropip")
_STAND_INS = Path(__file__).with_name("stand_ins")
# Pyodide's own start-up loads an event loop and a package installer, with dozens of modules
# behind them. The calculator uses neither.
_REPLACED = {
    "asyncio/__init__.py": b"",
    "pyodide/__init__.py": b"",
    "pyodide/_package_loader.py": (_STAND_INS / "package_loader.py").read_bytes(),
    "_pyodide/docstring.py": (_STAND_INS / "docstring.py").read_bytes(),
    "bs4/__init__.py": b"",  # its decoder stands alone, without the HTML parsers
}
_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def _sources() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as standard:
        for name in standard.namelist():
            if name.endswith(".py"):
                yield name, _REPLACED.get(name, standard.read(name))
    yield "sitecustomize.py", (_STAND_INS / "sitecustomize.py").read_bytes()
    installed = Path(site.getsitepackages()[0])
    for path in installed.rglob("*"):
        name = path.relative_to(installed).as_posix()
        if path.suffix in (".py", ".mo") and not name.startswith(_INSTALLER):
            yield name, _REPLACED.get(name, path.read_bytes())


def _write(path: str, files: Mapping[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def _without_signatures(source: bytes, name: str) -> ast.Module:
    """Each annotated function would carry a second one, which only works out its types."""
    tree = ast.parse(source, name)
    for node in ast.walk(tree) if name.startswith("kappa_core/") else ():
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _compiled(wanted: Callable[[str], bool]) -> dict[str, bytes]:
    files = {}
    for name, source in _sources():
        if not wanted(name):
            continue
        if name.endswith(".py"):
            # Level 2 drops docstrings, and with them a fifth of the size.
            code = compile(
                _without_signatures(source, name), name, "exec", dont_inherit=True, optimize=2
            )
            files[f"{name}c"] = _UNCHECKED_HEADER + marshal.dumps(code)
        else:
            files[name] = source
    return files


def _module(file_name: str) -> str:
    return file_name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def write_everything(path: str) -> None:
    _write(path, dict(_sources()))


def write_trimmed(folder: str, modules_used: str) -> None:
    used = {part: set(names) for part, names in json.loads(modules_used).items()}
    # A package cannot be split between two zips, so its later modules join its first ones.
    core_packages = {name.partition(".")[0] for name in used["core"]}

    def is_needed(name: str) -> bool:
        return name.startswith("kappa_core/") or _module(name) in used["extras"]

    def in_core(name: str) -> bool:
        return _module(name).partition(".")[0] in core_packages

    _write(f"{folder}/core.zip", _compiled(lambda name: is_needed(name) and in_core(name)))
    _write(f"{folder}/extras.zip", _compiled(lambda name: is_needed(name) and not in_core(name)))
