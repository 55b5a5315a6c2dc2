"""The wheels that go into the browser's Python."""

import hashlib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from .places import ROOT, WORK, pip

_BROWSER_PYTHON = "3.14"


def build_own() -> Path:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(WORK), versions=["standard"])
    return Path(wheel)


def download(name: str) -> list[Path]:
    """The pure-Python wheels that requirements/<name>.txt pins."""
    pins = ROOT / "requirements" / f"{name}.txt"
    folder = WORK / f"{name}-{hashlib.sha256(pins.read_bytes()).hexdigest()[:8]}"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        pure = ("--only-binary", ":all:", "--platform", "any", "--python-version", _BROWSER_PYTHON)
        pip("download", "--no-deps", *pure, "--dest", partial, "--requirement", pins)
        partial.rename(folder)
    return sorted(folder.glob("*.whl"))
