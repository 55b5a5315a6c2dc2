"""Finds the browsers that the tests drive, and installs those that it can."""

import os
import shutil
import subprocess
import sys
from platform import freedesktop_os_release

from .places import WORK, run

_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_DRIVERS = WORK / "drivers"
# Each program, with the Debian package that holds it.
_OTHER_ENGINES = {
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}


def chromium() -> str | None:
    """The one in KAPPA_CHROMIUM or on PATH. None stands for Playwright's own."""
    found = (path for name in _CHROMIUM_NAMES if (path := shutil.which(name)))
    return os.environ.get("KAPPA_CHROMIUM") or next(found, None)


def firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=_DRIVERS / "bin")


def install() -> None:
    """Chromium is required. Without the others, their smoke tests are skipped, except in CI."""
    if sys.platform == "linux" and os.geteuid() == 0 and freedesktop_os_release()["ID"] == "debian":
        packages = [package for name, package in _OTHER_ENGINES.items() if not shutil.which(name)]
        packages += [] if chromium() else ["chromium"]
        if packages:
            os.environ["DEBIAN_FRONTEND"] = "noninteractive"
            run("apt-get", "update", "-qq")
            run(
                "apt-get",
                "install",
                "-qq",
                "--no-install-recommends",
                *packages,
                "fonts-liberation",
            )
    elif not chromium():
        run(sys.executable, "-m", "playwright", "install", "chromium")
    if firefox() and not geckodriver() and shutil.which("micromamba"):
        create = ["micromamba", "create", "-qy", "-p", str(_DRIVERS), "-c", "conda-forge"]
        subprocess.run([*create, "geckodriver"], check=False)
