"""Runs pytest inside the Python that the page ships.

pytest needs modules that are not shipped, so the whole library is put behind the shipped one.
A guard then refuses any of those modules to code that kappa_core is running.
"""

import builtins
import sys
from importlib.machinery import FrozenImporter

LIBRARY = "/checkout/.build/library"


def main(tools, *paths):
    sys.path += [f"{LIBRARY}/extras.zip", f"{LIBRARY}/everything.zip", tools]
    shipped = {
        name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        for name in _shipped_files()
    }
    # Shipped packages are trimmed too, and pytest needs the rest of them.
    for name in (
        "importlib",
        "encodings",
        "html",
        "json",
        "collections",
        "re",
        "pathlib",
        "string",
        "logging",
        "xml",
        "xml.etree",
        "zipfile",
    ):
        __import__(name)
        sys.modules[name].__path__.append(f"{LIBRARY}/everything.zip/{name.replace('.', '/')}")
    builtins.__import__ = _guarded(builtins.__import__, shipped)

    import pytest

    import kappa_core

    assert kappa_core.__file__.endswith(".zip/kappa_core/__init__.pyc")
    sys.path.append("/checkout")
    flags = [
        "-q",
        "--capture=sys",
        "--import-mode=importlib",
        "-c",
        "/dev/null",
        "--rootdir=/checkout",
    ]
    plugins = [f"-pno:{name}" for name in ("cacheprovider", "faulthandler")]
    return int(pytest.main([*flags, *plugins, *(f"/checkout/{path}" for path in paths)]))


def _shipped_files():
    import zipfile

    for part in ("core", "extras"):
        yield from zipfile.ZipFile(f"{LIBRARY}/{part}.zip").namelist()


def _guarded(real_import, shipped):
    def guarded(name, globals=None, locals=None, fromlist=(), level=0):  # noqa: A002
        built_in = name in sys.builtin_module_names or FrozenImporter.find_spec(name)
        is_shipped = level or built_in or name in shipped or name in ("os.path", "collections.abc")
        if not is_shipped and _is_product(sys._getframe(1), shipped):
            raise ModuleNotFoundError(f"{name} is not in the shipped library", name=name)
        return real_import(name, globals, locals, fromlist, level)

    return guarded


def _is_product(frame, shipped):
    """Whether kappa_core, and nothing but shipped code since, led to this import."""
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("kappa_core"):
            return True
        if module not in shipped and not module.startswith(("importlib", "zipimport", "__main__")):
            return False
        frame = frame.f_back
    return False
