#!/usr/bin/env python3
"""Sets up the checkout, then builds, serves or tests. It needs only Python and Node."""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRA_PINS = {"test": ("test",), "benchmark": ("test", "benchmarks")}


def check_requirements() -> None:
    if sys.version_info < (3, 11):
        sys.exit(f"Python 3.11 or newer is needed, and this is {sys.version.split()[0]}.")
    if not shutil.which("node") or not shutil.which("npm"):
        sys.exit("Node 20 or newer is needed, with npm, and was not found. See nodejs.org.")
    version = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < 20:
        sys.exit(f"Node 20 or newer is needed, and this is {version}.")


def run(*command: object, failure: str) -> None:
    if subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode:
        sys.exit(failure)


def install(folder: Path, pins: str, *command: object) -> None:
    """Run an install command, unless it has already run for these pinned versions."""
    stamp = folder / f".installed-{Path(pins).stem}"
    wanted = hashlib.sha256((ROOT / pins).read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing the packages in {pins}", flush=True)
        run(*command, failure=f"The packages in {pins} could not be installed. See above.")
        stamp.write_text(wanted)


def set_up(step: str) -> None:
    if not (PYTHON.parent / ("pip.exe" if os.name == "nt" else "pip")).exists():
        failure = "Python's venv module is needed. On Debian or Ubuntu, install python3-venv."
        run(sys.executable, "-m", "venv", ENVIRONMENT, failure=failure)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    for name in ("runtime", "build", *EXTRA_PINS.get(step, ())):
        pins = f"requirements/{name}.txt"
        install(ENVIRONMENT, pins, *pip, "--requirement", pins)
    install(ENVIRONMENT, "pyproject.toml", *pip, "--no-build-isolation", "--editable", ".")
    npm = (
        shutil.which("npm"),
        "ci",
        "--no-audit",
        "--no-fund",
        "--ignore-scripts",
        "--include=dev",
    )
    install(ROOT / "node_modules", "package-lock.json", *npm)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    for name, purpose in (
        ("serve", "serve the site on this machine"),
        ("test", "lint, type-check and run every test"),
        ("benchmark", "time the calculator beside its peers"),
    ):
        choice.add_argument(
            f"--{name}", dest="step", action="store_const", const=name, help=purpose
        )
    step = parser.parse_args().step or "build"
    check_requirements()
    set_up(step)
    command = [str(PYTHON), "-m", "tooling", step]
    os.chdir(ROOT)
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)  # so that stopping this process stops the server


if __name__ == "__main__":
    main()
