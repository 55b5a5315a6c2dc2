"""Rayyan: the articles, with the decisions in their notes, and the log of events."""

import re
from collections import defaultdict
from collections.abc import Collection

from ...cells import fold
from ..json_records import Record
from .export import Export

_ROLES = {"article": "unit", "title": "text", "reviewer": "rater", "decision": "rating"}
_ARTICLE_HEADER = {
    *("key", "title", "year", "month", "day", "journal", "issn", "volume", "issue", "pages"),
    *("authors", "url", "language", "publisher", "location", "abstract", "notes", "doi"),
    *("keywords", "pubmed_id", "pmc_id"),
}
_LOG_HEADER = {"created_at", "user_id", "article_id", "key", "value"}
_LOG_DECISIONS = {"1": "Included", "0": "Maybe", "-1": "Excluded"}
_INCLUSION = re.compile(r"RAYYAN-INCLUSION: *\{(.*?)\}")
_DECISION = re.compile(r'"((?:[^"\\]|\\.)*)" *=> *"(\w+)"')


def heads(header: Collection[str]) -> bool:
    names = set(map(fold, header))
    return names >= _LOG_HEADER or names >= {"key", "notes"}


def wrote(records: list[Record]) -> bool:
    first = _folded(records[0])
    if _LOG_HEADER.issubset(first):
        return any(_folded(event)["key"] == "included" for event in records)
    # Without decisions, only the untouched export is Rayyan's: users add columns of their own.
    untouched = first["key"].startswith("rayyan-") and _ARTICLE_HEADER.issuperset(first)
    return untouched or any(_INCLUSION.search(cell) for row in records for cell in row.values())


def read(records: list[Record]) -> Export:
    records = list(map(_folded, records))
    return _log(records) if _LOG_HEADER.issubset(records[0]) else _articles(records)


def _folded(record: Record) -> Record:
    return {fold(name): cell for name, cell in record.items()}


def _articles(articles: list[Record]) -> Export:
    # An article that was exported and imported again has its newest decisions last.
    rows = [
        {
            "article": article["key"],
            "title": article.get("title"),
            "reviewer": name.strip(),
            "decision": decision,
        }
        for article in articles
        for newest in _INCLUSION.findall(article["notes"])[-1:]
        for name, decision in _DECISION.findall(newest)
    ]
    return Export(rows, _ROLES)


def _log(events: list[Record]) -> Export:
    if all(re.match(r"\d{4}-", event["created_at"]) for event in events):
        events = sorted(events, key=lambda event: event["created_at"])
    decisions: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for event in (event for event in events if event["key"] == "included"):
        made = decisions[event["article_id"], event.get("user_email") or event["user_id"]]
        if event["value"] == "deleted":
            made.clear()
        else:
            made.append(_LOG_DECISIONS.get(event["value"]) or event["value"])
    rows = [
        {"article": article, "reviewer": reviewer, "decision": decision}
        for (article, reviewer), made in decisions.items()
        for decision in made
    ]
    sheet = Export(rows, _ROLES)
    sheet.is_log = True
    return sheet


def repeats(exports: list[Export]) -> list[Export]:
    """Logs beside articles. They name the reviewers differently, so each would count twice."""
    own = [export for export in exports if "decision" in export.roles and "article" in export.roles]
    logs = [export for export in own if export.is_log]
    return logs if len(logs) < len(own) else []
