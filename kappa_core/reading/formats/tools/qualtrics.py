"""Qualtrics, which has a row for each response, below up to three rows of headers."""

import re

from ...sheet import ListSheet, Row, Sheet

_METADATA = re.compile(
    r"(?:Start|End|Recorded)Date|Status|IPAddress|Progress|Duration \(in seconds\)|Finished"
    r"|Recipient(?:LastName|FirstName|Email)|External(?:Data)?Reference|UserLanguage"
    r"|Location(?:Latitude|Longitude)|DistributionChannel"
    r"|Q_(?:Recaptcha|RelevantID|Ambiguous|Straightlining|Unanswered|BallotBox|Duplicate).*"
    r"|Q_(?:TotalDuration|URL|Language|DataPolicyViolations)"
    r"|.+_(?:First Click|Last Click|Page Submit|Click Count|DO(?:_.+)?)"
    r"|.+_(?:Browser|Version|Operating System|Resolution)"
)
_SURE_SIGNS = {"ResponseId", "RecordedDate", "DistributionChannel", "Duration (in seconds)"}


def read(sheet: Sheet, header_row: int, header: Row) -> Sheet:
    """The sheet itself, unless it is from Qualtrics."""
    metadata = [at for at, name in enumerate(header) if _METADATA.fullmatch(name)]
    if not metadata or _SURE_SIGNS.isdisjoint(header):
        return sheet
    rows = list(sheet.rows())

    def is_response(row: Row) -> bool:
        """A response has dates, counts or addresses where the questions' wording has words."""
        cells = [row[at] for at in metadata if at < len(row) and "_" not in header[at]]
        return not any(cells) or any(re.search(r"\d", cell) for cell in cells)

    below = rows[header_row : header_row + 2]
    ids = [at for at, row in enumerate(below) if any('{"ImportId"' in cell for cell in row)]
    worded = [is_response(row) for row in below] == [False, True]
    extra = ids[-1] + 1 if ids else int(worded)
    # Emptied, not removed, so that rows keep their numbers.
    rows[header_row : header_row + extra] = [[] for _ in range(extra)]
    survey = ListSheet(rows)
    survey.name, survey.notices, survey.header_row = sheet.name, sheet.notices, header_row
    survey.roles = {header[at]: "ignored" for at in metadata}
    return survey
