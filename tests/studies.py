"""Made-up studies. They use only `random()`, whose sequence no Python version changes."""

from random import Random


def _pick(rng, choices):
    return choices[int(rng.random() * len(choices))]


def coded(seed, labels, *, units=80, raters=2, accuracy=0.8, near=False):
    """One row per unit. A rater who errs takes any label or, if `near`, a neighbour."""
    rng, labels = Random(seed), list(labels)

    def rating(true):
        if rng.random() < accuracy:
            return labels[true]
        neighbours = [labels[at] for at in (true - 1, true + 1) if 0 <= at < len(labels)]
        return _pick(rng, neighbours if near else labels)

    truths = [_pick(rng, range(len(labels))) for _ in range(units)]
    return [[rating(true) for _ in range(raters)] for true in truths]


def measured(seed, *, units=80, raters=2, mean=130, spread=50, error=12):
    rng = Random(seed)
    truths = [mean + spread * (rng.random() - rng.random()) for _ in range(units)]
    return [[round(t + error * (rng.random() - 0.5)) for _ in range(raters)] for t in truths]


def with_gaps(seed, rows, share=0.1):
    rng = Random(seed)
    return [["" if rng.random() < share else cell for cell in row] for row in rows]


def side_by_side(variables):
    """The variables as one table, with the raters A, B and so on."""
    header = [f"{name}_{r}" for name, rows in variables.items() for r in "ABCD"[: len(rows[0])]]
    lines = [
        [f"u{at}", *(str(cell) for row in rows for cell in row)]
        for at, rows in enumerate(zip(*variables.values(), strict=True))
    ]
    return "\n".join(map(",".join, [["unit", *header], *lines]))


def code_columns(codes=25, *, units=200, raters=2):
    """Present-or-absent codes, each rarer than the last."""
    return {
        f"aim{chr(ord('a') + at)}": coded(
            at, [1] + [0] * (2 + at // 3), units=units, raters=raters, accuracy=0.87
        )
        for at in range(codes)
    }


def coded_segments(codes=25):
    """The same, with each coder's codes in one cell. Every cell also has the code “seen”."""
    columns = code_columns(codes)

    def cell(unit, rater):
        return ";".join(["seen", *(name for name, rows in columns.items() if rows[unit][rater])])

    lines = [f"s{unit},{cell(unit, 0)},{cell(unit, 1)}" for unit in range(200)]
    return "\n".join(["segment,Coder 1,Coder 2", *lines])


GRADES = ["low", "mid", "high"]
CONTENT = {
    "topic": coded(1, range(1, 7)),
    "severity": coded(2, range(1, 6), accuracy=0.7, near=True),
    "urgency": coded(3, GRADES, near=True),
    "pressure": measured(4),
    "frame": coded(5, ["cost", "health", "law", "moral"], accuracy=0.9),
    "quote": coded(6, ["yes", "no"], accuracy=0.9),
    "clarity": with_gaps(7, coded(7, range(1, 8), accuracy=0.6, near=True)),
    "outlet": with_gaps(8, coded(8, ["wire", "staff", "reader"])),
    "glucose": with_gaps(9, measured(9, mean=600, spread=400, error=80)),
    "humour": coded(10, [0, 1], accuracy=0.7),
    "stance": coded(11, [-2, -1, 0, 1, 2], near=True),
    "region": coded(12, range(1, 31), accuracy=0.9),
}


def table(header, rows):
    return "\n".join(",".join(map(str, row)) for row in [header.split(), *rows])


def _noise(rng):
    """Nearly normal, with a standard deviation of 1."""
    return sum(rng.random() for _ in range(12)) - 6


def labelled_texts(seed=1, units=300):
    """Three people and two models label texts, beside a gold column."""
    rng, labels = Random(seed), ["negative", "neutral", "positive"]
    skills = (0.85, 0.82, 0.8, 0.84, 0.6)
    rows = []
    for at in range(1, units + 1):
        gold = _pick(rng, labels)
        given = [gold if rng.random() < skill else _pick(rng, labels) for skill in skills]
        rows.append([f"T{at:03}", f"This is made-up text number {at}", *given, gold])
    return table("id text coder_1 coder_2 coder_3 gpt llama gold", rows)


def eyes(seed=2, patients=45):
    """Three raters grade and measure both eyes of each patient, twice, at one of two sites."""
    rng, rows = Random(seed), []
    for patient in range(1, patients + 1):
        site, own = "North" if patient <= 24 else "South", _noise(rng)
        hard = 0.1 + 0.7 * rng.random() ** 2
        for eye in ("left", "right"):
            true = own + 0.4 * _noise(rng)
            for session in (1, 2):
                for rater, offset in (("R1", 0), ("R2", 1), ("R3", 14)):
                    grade = min(4, max(0, round(2 + true + hard * _noise(rng) / session)))
                    thickness = round(280 + 35 * true + offset + 5 * _noise(rng), 1)
                    rows.append([site, f"P{patient:02}", eye, session, rater, grade, thickness])
    return table("site patient eye session rater grade thickness", rows)


def interviews(seed=3, count=12, segments=15):
    """Two coders, who find some interviews much harder than others."""
    rng, labels, rows = Random(seed), ["cost", "time", "trust"], []
    for interview in range(1, count + 1):
        skill = 0.35 if interview % 3 == 0 else 0.97
        for segment in range(1, segments + 1):
            true = _pick(rng, labels)
            given = [true if rng.random() < skill else _pick(rng, labels) for _ in range(2)]
            rows.append([interview, segment, *given])
    return rows


def twelve_patients():
    """Three careful measurements of each, with two gaps."""
    rng = Random(4)
    truths = [round(60 + 40 * _noise(rng)) + 100 for _ in range(12)]
    rows = [[round(true + _noise(rng), 1) for _ in range(3)] for true in truths]
    rows[2][1] = rows[7][2] = None
    return rows
