"""Inputs that several tests share, with values worked by hand."""

import json
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INPUTS = ROOT / "tests" / "data" / "inputs"
CASES = json.loads((INPUTS / "cases.json").read_text(encoding="utf-8"))

MATRIX = "40,10\n5,45"

# 6, 5 and 5 agreements; totals 8, 6, 6 and 7, 7, 6. So po = 16/20, pe = 134/400, kappa = 0.699.
_PAIRS = ["aa"] * 6 + ["bb"] * 5 + ["cc"] * 5 + ["ab", "ab", "bc", "ca"]
TWENTY_UNITS = "unit,coder 1,coder 2,text\n" + "\n".join(
    f"{unit},{first},{second},answer number {unit} in full"
    for unit, (first, second) in enumerate(_PAIRS, 1)
)

AWKWARD_LABELS = ["<b>x</b>", "=1+1", "a|b", "*x*", '"']


def quoted(cell):
    return '"' + cell.replace('"', '""') + '"'


def awkward_table():
    """Each label agrees four times and is confused once with the next. Kappa is 0.75."""
    labels = AWKWARD_LABELS
    pairs = [(label, label) for label in labels] * 4
    pairs += zip(labels, labels[1:] + labels[:1], strict=True)
    rows = [
        ("id", "<i>coder</i> 1", "=coder 2"),
        *((f"@u{n}", *pair) for n, pair in enumerate(pairs)),
    ]
    return "\n".join(",".join(map(quoted, row)) for row in rows)
