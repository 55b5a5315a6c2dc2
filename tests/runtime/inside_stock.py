"""Installs the wheel into a stock Pyodide with micropip, and uses it."""

import sys
from pathlib import Path


async def main(installer, *wheels):
    sys.path.append(installer)
    import micropip

    # With no index to ask, a dependency that the wheels do not meet is an error.
    for wheel in wheels:
        await micropip.install(f"emfs:{wheel}", index_urls=[], deps="kappa" in Path(wheel).name)

    import kappa_core

    print(kappa_core.analyze(b"40,10\n5,45", lang="it"))
    return 0
