"""Many columns in one go: which ones the form means, and what their headers say."""

from ...plan import Column, Plan, Source
from ...reading.cells import fold
from ...reading.gathering.codes import BLANK_LABEL
from ...reading.hints import word_spans
from .column_edits import names_raters, spellings, titles, with_names
from .position import Run

UNUSED = "nothing"
_BETWEEN_WORDS = " _-.:/|,;"


def chosen(run: Run, source: Source) -> list[int]:
    last = len(source.columns) - 1
    start, end = sorted((int(run.start or 0), int(run.end or last)))
    having, lacking = _terms(run.having), _terms(run.lacking)
    headers = ((at, fold(source.columns[at].name)) for at in range(start, min(end, last) + 1))
    return [
        at
        for at, header in headers
        if not having or any(term in header for term in having)
        if not any(term in header for term in lacking)
    ]


def split(header: str, cut: int) -> tuple[str, str]:
    """The header in two parts, cut so many words from its start, or from its end.

    >>> split("Q3.2_1", 1), split("R1:ICH", 1), split("word_choice_A", -1), split("tone", -1)
    (('Q3', '2_1'), ('R1', 'ICH'), ('word_choice', 'A'), ('tone', ''))
    """
    spans = word_spans(header)
    if not 0 < abs(cut) < len(spans):
        return header, ""
    at = spans[cut][0]
    head, tail = header[:at], header[at:]
    if head.endswith(("(", "[")):
        head, tail = head[:-1], tail.rstrip(")] ")
    return head.strip(_BETWEEN_WORDS), tail.strip(_BETWEEN_WORDS)


def meanings(run: Run, source: Source) -> tuple[str, str]:
    """What the two parts of each header name. Until the user says, it is the commonest way."""
    by_row = names_raters(source)
    if not run.cut:
        return run.head or ("variable" if by_row else "rater"), UNUSED
    other = "unit" if by_row else "rater"
    head = run.head or (other if run.tail == "variable" else "variable")
    return head, run.tail or ("variable" if head != "variable" else other)


def rating_columns(run: Run, source: Source, plan: Plan) -> dict[int, Column]:
    """The chosen columns as ratings, named by their headers."""
    fields, title = meanings(run, source), titles(source)
    known = {field: spellings(plan, field) for field in fields if field != UNUSED}
    columns = {}
    for at in chosen(run, source):
        header = source.columns[at].name or title[at]
        parts = split(header, int(run.cut)) if run.cut else (title[at], "")
        names: dict[str, str] = {}
        for field, part in zip(fields, parts, strict=True):
            if field != UNUSED:
                names[field] = f"{names.get(field, '')} {part}".strip()
        # In "tone, tone2, tone3" the first rater has no mark, but is a rater all the same.
        spelled = {
            field: known[field].setdefault(fold(name), name or BLANK_LABEL)
            for field, name in names.items()
        }
        columns[at] = with_names(Column(header, "rating"), spelled)
    return columns


def _terms(text: str) -> list[str]:
    return [term for term in map(fold, text.split(",")) if term]
