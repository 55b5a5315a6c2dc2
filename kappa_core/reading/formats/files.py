"""From a file's bytes, or pasted text, to its sheets."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ... import limits
from ...messages import Message, Quoted
from ...notices import KappaError
from ..sheet import File, Progress, Sheet
from .file_kinds import BINARY, check_signature, unreadable
from .json_records import json_sheet, looks_like_json
from .printed import text_sheet

NO_DATA = Message("There is no data. Give a matrix, or a table of ratings.")
_NO_CELLS = re.compile(r"[\s,;]*+")
_CODE_FENCE = re.compile(r"(?m)^```\w*")


def check_size(size: int) -> None:
    if size > limits.INPUT_BYTES:
        raise KappaError(
            Message(
                "The input is larger than the limit of {limit} MB. Keep only the raters' columns, "
                "or give a frequency list: each combination of ratings with its count.",
                limit=limits.INPUT_BYTES // 10**6,
            )
        )


def open_paths(paths: Sequence[str | os.PathLike[str]]) -> list[File]:
    files, size = [], 0
    for path in (os.fspath(path) for path in paths):
        try:
            check_size(size + os.path.getsize(path))
            with open(path, "rb") as stream:
                content = stream.read(limits.INPUT_BYTES + 1 - size)
        except OSError:
            raise cannot_open(path) from None
        check_size(size := size + len(content))
        files.append(File(path, content))
    return files


def cannot_open(name: str) -> KappaError:
    return KappaError(
        Message(
            "{name} cannot be opened. Check that it exists, and that it is a file, not a folder.",
            name=Quoted(name),
        )
    )


def sheets_of(files: Sequence[File], progress: Progress) -> list[Sheet]:
    check_size(sum(len(file.content) for file in files))
    sheets: list[Sheet] = []
    for file in files:
        base = os.path.basename(file.name)
        with blaming(base):
            found = _sheets(file.content, progress)
        for sheet in found:
            stem = os.path.splitext(base)[0]
            if len(files) > 1 or not sheet.name:
                sheet.name = f"{stem}: {sheet.name}" if len(found) > 1 else stem
            while any(other.name == sheet.name for other in sheets):
                sheet.name += f" ({len(sheets) + 1})"
            sheet.file = file.name
            sheets.append(sheet)
    return sheets


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Put the name of a file or a sheet in front of any error about it."""
    try:
        yield
    except KappaError as error:
        if name:
            error.message = Message(
                "In {name}: {problem}", name=Quoted(name), problem=error.message
            )
        raise


def _sheets(content: bytes | str, progress: Progress) -> list[Sheet]:
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        from .workbook import workbook_sheets

        return workbook_sheets(content, progress)
    text = (_decode(content) if isinstance(content, bytes) else content).removeprefix("\ufeff")
    if "```" in text[:100]:
        text = _CODE_FENCE.sub("", text)
    if _NO_CELLS.fullmatch(text):
        raise KappaError(NO_DATA)
    return [json_sheet(text) if looks_like_json(text) else text_sheet(text, progress)]


def _decode(content: bytes) -> str:
    from charset_normalizer import from_bytes

    check_signature(content)
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    text = "\0" if match is None else str(match)
    if text.count("\0", 0, 1000) * 10 > len(text[:1000]):
        raise unreadable(BINARY)
    return text
