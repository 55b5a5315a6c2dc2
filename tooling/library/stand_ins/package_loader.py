"""Ships as pyodide._package_loader. Pyodide's start-up uses only these names from it."""


class _Folder:
    """JavaScript calls `__str__` on these, so they must not arrive there as plain strings."""

    def __str__(self) -> str:
        return "/usr/lib"


SITE_PACKAGES = DSO_DIR = _Folder()


def init_loaded_packages() -> None:
    """The wheels were installed at build time, so there is nothing to register."""
