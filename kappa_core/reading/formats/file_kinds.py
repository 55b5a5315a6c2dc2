"""Files that cannot be read, told by their content so that the message can name them."""

from ...messages import Message, Phrase
from ...notices import KappaError

_SPSS = Message("an SPSS data file")
_PICTURE = Message("a picture")
_ARCHIVE = Message("a compressed file")
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": Message("an old or password-protected Office file (.xls, .doc)"),
    b"%PDF": Message("a PDF document"),
    b"$FL2": _SPSS,
    b"$FL3": _SPSS,
    b"<stata_dta>": Message("a Stata data file"),
    b"PAR1": Message("a Parquet file"),
    b"SQLite format": Message("an SQLite database"),
    b"{\\rtf": Message("a rich text document"),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"\x1f\x8b": _ARCHIVE,
    b"7z\xbc\xaf": _ARCHIVE,
    b"Rar!": _ARCHIVE,
    b"<?xml": Message("an XML document"),
    **dict.fromkeys((b"<!DOCTYPE", b"<!doctype", b"<html", b"<table"), Message("a web page")),
}
_ENTRIES = {
    "word/document.xml": Message("a Word document"),
    "content.xml": Message("an OpenDocument file"),
    "xl/workbook.bin": Message("a binary Excel workbook (.xlsb)"),
}
BINARY = Message("binary data, or text in an unusual encoding")


def check_signature(content: bytes) -> None:
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            raise unreadable(kind)


def check_entries(names: list[str]) -> None:
    """Refuse an archive that is not a workbook."""
    if "xl/workbook.xml" not in names:
        kinds = (kind for entry, kind in _ENTRIES.items() if entry in names)
        raise unreadable(next(kinds, Message("a zip archive that holds no tables")))


def unreadable(kind: Phrase) -> KappaError:
    return KappaError(
        Message(
            "This kind of file cannot be read: {kind}. Save or export the table as CSV (UTF-8) or "
            ".xlsx, or copy its cells and paste them.",
            kind=kind,
        )
    )
