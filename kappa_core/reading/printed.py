"""Text as people paste it: CSV, or a table printed by R, pandas, NumPy, SQL or Markdown."""

import re
from collections import Counter
from itertools import pairwise

from .cells import fold, is_number
from .delimited import TextSheet, find_delimiter
from .sheet import ListSheet, Progress, Row, Sheet

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\w\n]*(?=\n)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"(?m)^```.*$")
_NESTED_LIST = re.compile(r"\s*(?:[\w.]+\()?(\[[-+\d\s.,;eE\[\]]*)(?:dtype=[\w.]+)?\)?\s*")
_R_INDEX = re.compile(r"\[,\d+\]|\[\d+,\]")
_RULE = re.compile(r"[\s|+:=-]*-[\s|+:=-]*|\(\d+ rows?\)")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+)\1")
_SPACED_NUMBERS = re.compile(r"(?:[ \n]*-?\d++(?:[.,]\d++)*+%?(?![^ \n]))++[ \n]*")
_WORD = re.compile(r"\S+")
_PRINT_SIZE = 1_000_000  # no console prints more


def text_sheet(text: str, progress: Progress) -> Sheet:
    """Lines that hold no cells are emptied, not removed, so that rows keep their numbers."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "```" in text[:100]:
        text = _CODE_FENCE.sub("", text)
    if (declared := _SEPARATOR_LINE.match(text)) and declared[1] != '"':
        return TextSheet(text[declared.end() :], declared[1], progress)
    if "[,1]" in text[:100]:
        text = _R_INDEX.sub("", text)
    if nested := _NESTED_LIST.fullmatch(text):
        rows = (re.findall(r"[^\s,\[]+", part) for part in re.split(r"[\];]", nested[1]))
        return ListSheet([row for row in rows if row])

    sample = text[:10_000].rpartition("\n")[0] if len(text) > 10_000 else text
    # In "12,408 1,377" the commas belong to the numbers.
    spaced_numbers = re.search(r"\d +-?\d", sample) and _SPACED_NUMBERS.fullmatch(sample)
    delimiter = None if spaced_numbers else find_delimiter(text)
    if delimiter == "|" and any(_RULE.fullmatch(line) for line in sample.split("\n")[:10]):
        return ListSheet([_drawn_row(line) for line in text.split("\n")])
    if delimiter:
        return TextSheet(text, delimiter, progress)
    return _spaced_sheet(text.replace("\u00a0", " "), progress)


def _drawn_row(line: str) -> Row:
    """A row of a table drawn with bars, as Markdown and database consoles draw them."""
    line = line.strip()
    if _RULE.fullmatch(line) and line.count("-") > line.count(" ") / 2:
        return []
    if line.startswith("|"):
        line = line[1:].removesuffix("|")
    cells = (cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line))
    return [bold[2] if (bold := _EMPHASIS.fullmatch(cell)) else cell for cell in cells]


def _spaced_sheet(text: str, progress: Progress) -> Sheet:
    if len(text) < _PRINT_SIZE and '"' not in text:
        lines = [line.rstrip() for line in text.split("\n")]
        if rows := _aligned_rows(lines) or _widely_spaced_rows(lines):
            sheet = ListSheet(rows)
            sheet.keeps_empty_cells = False
            return sheet
    lines = text[:10_000].split("\n")
    widths = Counter(len(line.split()) for line in lines if line.strip())
    if widths[1] > widths.total() / 3 and not any(map(is_number, text[:100].split()[:1])):
        return TextSheet(text, "\t", progress)  # one column, whose labels may hold spaces
    return TextSheet("\n".join(map(str.strip, text.split("\n"))), " ", progress)


def _aligned_rows(lines: list[str]) -> list[Row] | None:
    """Cut a print whose numbers line up on the right, so that its labels may hold spaces."""
    ends = {at: _number_ends(line) for at, line in enumerate(lines)}
    labelled = [at for at, line in enumerate(lines) if ends[at] and line[0] != "#"]
    if len(labelled) < 2:
        return None
    body = [at for at in labelled if not is_number(fold(lines[at].split()[0]))]
    columns = min((len(ends[at]) for at in body), default=0)
    edges = {tuple(ends[at][-columns:]) for at in body}
    if len(body) < 2 or len(edges) > 1:
        return None
    (right_edges,) = edges
    label_edge = max(len(lines[at][: right_edges[0]].rpartition(" ")[0].rstrip()) for at in body)
    header = next(
        (at for at in range(body[0] - 1, -1, -1) if len(lines[at]) == right_edges[-1]), None
    )
    if header is None:
        return None
    label_edge = max(label_edge, lines[header].find(" ", max(0, label_edge - 1)))
    cuts = (0, label_edge, *right_edges)
    if any(line[cut : cut + 1].strip() for line in (lines[header],) for cut in cuts[1:]):
        return None
    return [
        [line[start:end].strip() for start, end in pairwise(cuts)]
        if at == header or at in body
        else [line.strip()]
        for at, line in enumerate(lines)
    ]


def _number_ends(line: str) -> list[int]:
    """Where each of the numbers at the end of the line ends."""
    ends: list[int] = []
    for word in _WORD.finditer(line):
        if is_number(word[0]):
            ends.append(word.end())
        else:
            ends.clear()
    return ends


def _widely_spaced_rows(lines: list[str]) -> list[Row] | None:
    """Split at runs of spaces, if that gives even rows where single spaces would not."""
    filled = [line for line in lines if line][1:]
    if len({len(line.split()) for line in filled}) < 2 and len(lines[0].split()) <= len(
        "".join(filled[:1]).split()
    ):
        return None
    widths = {len(re.split(r" {2,}", line.strip())) for line in filled}
    if len(widths) != 1 or widths == {1}:
        return None
    return [re.split(r" {2,}", line.strip()) for line in lines]
