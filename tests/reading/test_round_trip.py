"""Random ratings, written in each layout, are read back as they were."""

import random
from collections import Counter

import pytest

from .support import csv_text, read, units, units_of

LABELS = [
    ["kissa", "koira", "lintu"],
    ["not at all", "a little bit", "very much so"],
    ["да", "нет"],
    ["0", "1"],
    ["1", "2", "3", "4", "5"],
]
# The second of each pair holds no word that the readers know.
RATERS = [["Rater A", "Rater B", "Rater C"], ["ulko", "sisä", "vara"]]
HEADERS = [["item", "rater", "label"], ["kohde", "arvioija", "luokka"]]


class Study:
    def __init__(self, seed, size):
        self.random = random.Random(seed)
        self.labels = LABELS[seed % len(LABELS)]
        self.raters = self.random.choice(RATERS)[: self.random.choice([2, 3])]
        self.unit, self.rater, self.label = self.random.choice(HEADERS)
        prefix = self.random.choice(["", "u"])
        self.ids = [f"{prefix}{at + 1}" for at in range(size)]
        self.rows = self.rate()

    def rate(self):
        choice, chance = self.random.choice, self.random.random
        truths = [choice(self.labels) for _ in self.ids]
        return [[t if chance() < 0.7 else choice(self.labels) for _ in self.raters] for t in truths]

    def text(self, header, rows):
        return csv_text([header, *rows], self.random.choice(",;\t"))

    def with_ids(self, rows):
        return [[unit, *row] for unit, row in zip(self.ids, rows, strict=True)]


def wide(study):
    return [study.text([study.unit, *study.raters], study.with_ids(study.rows))]


def long(study):
    rows = [
        [unit, rater, label]
        for unit, *labels in study.with_ids(study.rows)
        for rater, label in zip(study.raters, labels, strict=True)
    ]
    order = study.random.choice(["unit", "rater", "none"])
    if order == "rater":
        rows.sort(key=lambda row: row[1])
    if order == "none":
        study.random.shuffle(rows)
    return [study.text([study.unit, study.rater, study.label], rows)]


def counts(study):
    rows = [[row.count(label) for label in study.labels] for row in study.rows]
    return [study.text([study.unit, *study.labels], study.with_ids(rows))]


def frequencies(study):
    rows = [[*row, count] for row, count in Counter(map(tuple, study.rows)).items()]
    return [study.text([*study.raters, "count"], rows)]


def matrix(study):
    study.rows = [row[:2] for row in study.rows]
    columns = study.random.sample(study.labels, len(study.labels))
    rows = [[a, *(study.rows.count([a, b]) for b in columns)] for a in study.labels]
    return [study.text(["", *columns], rows)]


def raters_in_rows(study):
    header = [study.rater, *(f"Q{at + 1}" for at in range(len(study.ids)))]
    return [study.text(header, zip(study.raters, *study.rows, strict=True))]


def per_rater_files(study):
    files = []
    for at in range(len(study.raters)):
        rows = study.with_ids([row[at]] for row in study.rows)
        study.random.shuffle(rows)
        files.append(study.text([study.unit, study.label], rows))
    return files


def check(write, study):
    reading = read(*write(study))
    assert reading.layout == write.__name__
    assert units(reading) == units_of(study.rows)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(
    "write", [wide, long, counts, frequencies, matrix, raters_in_rows, per_rater_files]
)
def test_one_variable(write, seed):
    check(write, Study(seed, 40))


@pytest.mark.parametrize("seed", [4, 5])
@pytest.mark.parametrize("write", [wide, long, counts, per_rater_files])
def test_more_rows_than_the_sample(write, seed):
    check(write, Study(seed, 16_000))


@pytest.mark.parametrize("seed", range(15))
def test_several_variables(seed):
    study = Study(seed, 40)
    other = study.rate()
    form = study.random.choice(["{0}_{1}", "{1} {0}", "{0} ({1})"])
    header = [form.format(name, rater) for name in ("tone", "risk") for rater in study.raters]
    rows = study.with_ids(map(list.__add__, study.rows, other))
    reading = read(study.text([study.unit, *header], rows))
    assert [variable.name for variable in reading.variables] == ["tone", "risk"]
    assert [units(reading, 0), units(reading, 1)] == [units_of(study.rows), units_of(other)]


@pytest.mark.parametrize("seed", range(15))
def test_multi_label(seed):
    study = Study(seed, 40)
    pairs = zip(study.rows, study.rate(), strict=True)
    sets = [list(map(set, zip(first, second, strict=True))) for first, second in pairs]
    separator = study.random.choice(["; ", "|", ", "])
    cells = [[separator.join(sorted(labels)) for labels in row] for row in sets]
    reading = read(study.text([study.unit, *study.raters], study.with_ids(cells)))
    found = {variable.name: units(reading, at) for at, variable in enumerate(reading.variables)}
    assert found == {
        label: units_of([["1" if label in labels else "0" for labels in row] for row in sets])
        for label in study.labels
    }
