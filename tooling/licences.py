"""The notices that go with what the page ships."""

import zipfile

from . import wheels
from .places import WEB

_RULE = "=" * 40


def notices() -> str:
    """The runtime's notices from web/licences/, then each shipped wheel's own."""
    texts = [path.read_text(encoding="utf-8") for path in sorted((WEB / "licences").iterdir())]
    for wheel in wheels.download("runtime"):
        with zipfile.ZipFile(wheel) as archive:
            files = [
                name for name in archive.namelist() if "licen" in name.rpartition("/")[2].lower()
            ]
            title = " ".join(wheel.name.split("-")[:2])
            texts.append("\n\n".join([title, *(archive.read(name).decode() for name in files)]))
    return f"\n\n{_RULE}\n\n".join(text.strip() for text in texts) + "\n"
