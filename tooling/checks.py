"""Lint, types and tests."""

import shutil
import sys

from . import browsers
from .places import NODE_MODULES, run


def run_all() -> None:
    python = (sys.executable, "-m")
    run(*python, "ruff", "check")
    run(*python, "ruff", "format", "--check")
    run(*python, "mypy")
    run(shutil.which("biome", path=NODE_MODULES / ".bin"), "ci", "--error-on-warnings")
    run(shutil.which("tsc", path=NODE_MODULES / ".bin"))
    browsers.install()
    run(*python, "pytest", "--quiet", "-rsfE", "--numprocesses=2", "--dist=worksteal")
