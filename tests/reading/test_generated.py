"""Random studies in every shape are read right, or asked about. None is misread in silence."""

from collections import Counter

import pytest

from .generated import WRITERS, Study, is_true, outcome, several_variables
from .support import read

# In 658 the raters agree in full, and in 665 they are named like the labels.
SEEDS = [*range(40), 658, 665]


@pytest.mark.parametrize("write", WRITERS, ids=lambda write: write.__name__)
def test_no_silent_misread(write):
    outcomes = Counter(outcome(write(study), study) for study in map(Study, SEEDS))
    assert set(outcomes) <= {"right", "asked"}
    assert outcomes["right"] >= 0.75 * len(SEEDS)


def test_the_check_sees_raters_that_are_mixed_up_in_one_variable():
    study = Study(1)
    reading = read(*several_variables(study))
    assert is_true(reading, study)
    study.variables["aihe"] = [row[::-1] for row in study.variables["aihe"]]
    assert not is_true(reading, study)
