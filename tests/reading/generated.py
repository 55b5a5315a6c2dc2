"""Random studies written as tables, with colliding names and stray columns, and their truth."""

import random
from collections import Counter

from kappa_core import KappaError
from kappa_core.notices import Question

from .support import csv_text, read

LABELS = [
    ["kissa", "koira", "lintu"],
    ["not at all", "a little bit", "very much so"],
    ["да", "нет"],
    ["yes", "no"],
    ["A", "B", "C"],
    ["0", "1"],
    ["1", "2", "3", "4", "5"],
]
NAMED_RATERS = [
    ["Rater A", "Rater B", "Rater C"],
    ["coder1", "coder2", "coder3"],
    ["R1", "R2", "R3"],
]
# Words that the reader does not know, and names that are also labels or words for other roles.
OTHER_RATERS = [
    ["ulko", "sisä", "vara"],
    ["A", "B", "C"],
    ["NR", "MK", "JK"],
    ["Mark", "Rui", "Ida"],
]
PROSE = "the oak by a gate was tall and the elm stood near it"
HEADERS = [["item", "rater", "label"], ["kohde", "arvioija", "luokka"], ["no", "coder", "tone"]]


class Study:
    def __init__(self, seed, size=None):
        self.random = rng = random.Random(seed)
        self.labels = rng.choice(LABELS)
        self.raters = rng.choice(NAMED_RATERS + OTHER_RATERS)[: rng.choice([2, 3])]
        self.unit, self.rater, self.label = rng.choice(HEADERS)
        prefix, first = rng.choice([("", 1), ("u", 1), ("", 501)])
        self.ids = [f"{prefix}{first + at}" for at in range(size or rng.choice([20, 40, 90]))]
        self.accuracy = rng.choice([0.7, 0.8, 0.9])
        self.variables = {None: self.rate()}

    @property
    def rows(self):
        return self.variables[None]

    def rate(self):
        choice, chance = self.random.choice, self.random.random
        truths = [choice(self.labels) for _ in self.ids]
        return [
            [truth if chance() < self.accuracy else choice(self.labels) for _ in self.raters]
            for truth in truths
        ]

    def about_units(self):
        """Some stray columns, by header, with a cell for each unit."""
        rng, words = self.random, PROSE.split()
        cells = {
            "teksti": lambda: " ".join(rng.choices(words, k=9)),
            "päivä": lambda: f"2024-03-{rng.randint(10, 28)}",
            "alue": lambda: rng.choice(["north", "south"]),
            "ikä": lambda: rng.randint(18, 90),
            "tupakka": lambda: rng.choice(self.labels),
            "notes": lambda: rng.choice(["", "", "", "hard to hear", "check"]),
        }
        return {
            name: [cells[name]() for _ in self.ids]
            for name in rng.sample(sorted(cells), rng.randint(0, 3))
        }

    def text(self, header, rows):
        return csv_text([header, *rows], self.random.choice(",;\t"))

    def by_unit(self, header, rows):
        """A table with a row for each unit, between the ids and the stray columns."""
        strays = self.about_units()
        before = list(strays)[: self.random.randint(0, len(strays))]
        after = [name for name in strays if name not in before]
        lines = [
            [unit, *(strays[n][at] for n in before), *row, *(strays[n][at] for n in after)]
            for at, (unit, row) in enumerate(zip(self.ids, rows, strict=True))
        ]
        return self.text([self.unit, *before, *header, *after], lines)


def wide(study):
    return [study.by_unit(study.raters, study.rows)]


def several_variables(study):
    study.variables = {"sävy": study.rows, "aihe": study.rate()}
    form = study.random.choice(["{0}_{1}", "{1} {0}", "{0} ({1})"])
    header = [form.format(name, rater) for name in study.variables for rater in study.raters]
    return [study.by_unit(header, map(list.__add__, *study.variables.values()))]


def long(study):
    strays = study.about_units()
    rows = [
        [unit, rater, label, *(cells[at] for cells in strays.values())]
        for at, unit in enumerate(study.ids)
        for rater, label in zip(study.raters, study.rows[at], strict=True)
    ]
    order = study.random.choice(["unit", "rater", "none"])
    if order == "rater":
        rows.sort(key=lambda row: row[1])
    if order == "none":
        study.random.shuffle(rows)
    return [study.text([study.unit, study.rater, study.label, *strays], rows)]


def per_rater_files(study):
    strays, files = study.about_units(), []
    for rater in range(len(study.raters)):
        rows = [
            [unit, *(cells[at] for cells in strays.values()), study.rows[at][rater]]
            for at, unit in enumerate(study.ids)
        ]
        study.random.shuffle(rows)
        files.append(study.text([study.unit, *strays, study.label], rows))
    study.raters = [f"file{at + 1}" for at in range(len(files))]
    return files


def raters_in_rows(study):
    header = [study.rater, *(f"Q{at + 1}" for at in range(len(study.ids)))]
    return [study.text(header, zip(study.raters, *study.rows, strict=True))]


def counts(study):
    rows = [[row.count(label) for label in study.labels] for row in study.rows]
    study.raters = []
    return [
        study.text([study.unit, *study.labels], map(list.__add__, ([u] for u in study.ids), rows))
    ]


def frequencies(study):
    rows = [[*row, count] for row, count in Counter(map(tuple, study.rows)).items()]
    return [study.text([*study.raters, study.random.choice(["count", "n", "lkm"])], rows)]


def matrix(study):
    study.variables, study.raters = {None: [row[:2] for row in study.rows]}, ["A", "B"]
    columns = study.random.sample(study.labels, len(study.labels))
    rows = [[a, *(study.rows.count([a, b]) for b in columns)] for a in study.labels]
    return [study.text(["", *columns], rows)]


WRITERS = [
    *(wide, several_variables, long, per_rater_files),
    *(raters_in_rows, counts, frequencies, matrix),
]


def is_true(reading, study):
    """Whether each rater has their own ratings of each variable, and there is nothing else."""

    def given(variable, pattern):
        if variable.raters:
            return tuple(sorted((variable.raters[rater], label) for rater, label in pattern))
        return tuple(sorted(("", label) for times, label in pattern for _ in range(times)))

    found = {}
    for variable in reading.variables:
        found[variable.name] = units = Counter()
        for pattern, count in variable.patterns.items():
            units[given(variable, pattern)] += count
    return found == {
        name: Counter(
            tuple(sorted(zip(study.raters or [""] * 3, row, strict=False))) for row in rows
        )
        for name, rows in study.variables.items()
    }


def outcome(files, study, **options):
    try:
        return "right" if is_true(read(*files, **options), study) else "wrong"
    except Question as question:
        answered = (outcome(files, study, **options | a.changes) for a in question.actions)
        return "asked" if {"right", "asked"} & set(answered) else "refused"
    except KappaError:
        return "refused"
