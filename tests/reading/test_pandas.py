"""Tables as pandas and NumPy really print them."""

import pytest

from .support import read, units, units_of

pandas = pytest.importorskip("pandas")

LABELS = [["no", "yes", "maybe so"], ["0", "1", "2"], ["1 - poor", "2 - fair", "3 - good"]]
PATTERNS = [(0, 0), (1, 1), (2, 2)] * 12 + [(0, 1), (1, 2), (1, 2), (2, 0)]


def frame(labels, names):
    return pandas.DataFrame([[labels[a], labels[b]] for a, b in PATTERNS], columns=names)


@pytest.mark.parametrize("names", [["first", "second"], ["Coder 1", "Coder 2"]])
@pytest.mark.parametrize("labels", LABELS)
def test_prints(labels, names):
    table = frame(labels, names)
    sides = [table[name] for name in names]
    for text in (
        table.to_string(),
        table.to_string(index=False),
        table.to_csv(),
        table.to_json(),
        pandas.crosstab(*sides).to_string(),
        pandas.crosstab(*sides, margins=True).to_string(),
    ):
        assert units(read(text)) == units_of(table.to_numpy().tolist()), text


@pytest.mark.parametrize("show", [str, repr])
def test_numpy(show):
    table = frame("123", ["a", "b"])
    counts = pandas.crosstab(table["a"], table["b"]).to_numpy()
    assert units(read(show(counts))) == units_of(table.to_numpy().tolist())
