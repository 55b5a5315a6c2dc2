"""Mechanical Turk and Appen (once CrowdFlower), which have a row for each worker's answers."""

_KEYS = {"HITId": "unit", "WorkerId": "rater", "_unit_id": "unit", "_worker_id": "rater"}


def roles(header: list[str]) -> dict[str, str]:
    """The roles of the platform's own columns, if these are a platform's."""
    if "WorkerId" in header and any(name.startswith("Answer.") for name in header):
        # Without the HIT's id, its input is what names the unit.
        open_columns = ("Answer.",) if "HITId" in header else ("Answer.", "Input.")
        own = [name for name in header if not name.startswith(open_columns)]
    elif "_worker_id" in header:
        own = [name for name in header if name.startswith("_") or name.endswith("_gold")]
    else:
        own = []
    return {name: _KEYS.get(name, "ignored") for name in own if name}
