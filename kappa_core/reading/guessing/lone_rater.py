"""Tables with one person in them, who is compared with models, a reference or themselves."""

from collections.abc import Sequence

from ...notices import KappaError
from ...plan import Plan
from ..sheet import Sheet
from .choose import guess
from .codebooks import share_labels
from .design import with_roles
from .profile import profiles
from .said import Said, places


def guess_lone_rater(sheets: Sequence[Sheet], said: Said, failure: KappaError) -> Plan | None:
    """A guess needs two raters. Here, what the user has set apart stands in for the second."""
    others = {name: role for name, role in said.roles if role in ("reference", "occasion")}
    if len(sheets) > 1 or not (said.apart or others):
        return None
    table = profiles(sheets[0], said)[0]
    headers = [column.name for column in table.columns]
    others = {headers[at]: role for key, role in others.items() for at in places(key, headers)}
    rest = [(key, role) for key, role in said.roles if role not in ("reference", "occasion")]
    if "occasion" in others.values():
        rest += [(name, "ignored") for name, role in others.items() if role == "reference"]
        rest += [(name, "rater") for name, role in others.items() if role == "occasion"]
        if any(column.names_raters and column.distinct > 1 for column in table.columns):
            return None
        retold = said._replace(roles=rest, layout="long")
    else:
        apart = [table.columns[at] for n in (*said.apart, *others) for at in places(n, headers)]
        people = [c for c in table.columns if c.may_hold_ratings and share_labels([c], apart)]
        is_long = failure.draft is not None and any(failure.draft.having("rater"))
        if not apart or (len(people) > 1 and not said.raters) or is_long:
            return None
        names = [*(said.raters or [c.name for c in people]), *(c.name for c in apart)]
        retold = said._replace(roles=rest, raters=names, apart=())
    try:
        return with_roles(guess(sheets, retold)[0], others)
    except KappaError:
        return None
