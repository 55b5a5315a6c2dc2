"""Where things are, and how the build calls other programs."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "kappa_core"
WEB = ROOT / "web"
WORK = ROOT / ".build"
DIST = ROOT / "dist"
SITE = DIST / "site"
NODE_MODULES = ROOT / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"


def run(*command: object) -> None:
    """Run a command in the checkout. If it fails, its own output has said why."""
    parts = [str(part) for part in command]
    if subprocess.run(parts, cwd=ROOT, check=False).returncode:
        sys.exit(f"Failed: {' '.join(parts)}")


def pip(*arguments: object) -> None:
    run(sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments)
