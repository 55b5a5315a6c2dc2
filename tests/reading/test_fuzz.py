"""Damaged input gives a reading or a KappaError, and no other exception."""

import contextlib
import random

import pytest

from kappa_core import KappaError
from kappa_core.options import LAYOUTS, Options
from kappa_core.plan import ROLES
from kappa_core.reading.label_checks import check_labels, label_notices
from kappa_core.reading.labels import Labelling
from tests.samples import INPUTS

from .support import read

SAMPLES = [path.read_bytes() for path in sorted(INPUTS.iterdir()) if path.name != "cases.json"]
PIECES = [*',;\t|"\n\r []{}:-.%01²é\0', "  ", "\n\n", "NA", "Total", "1e99", "---", "null", "rater"]


def damaged(rng, content):
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(min(len(content), rng.choice([40, 400, 40_000])) + 1)
        end = start + rng.choice([0, 0, 1, 3, 20, len(content)])
        content = content[:start] + rng.choice(PIECES).encode() + content[end:]
    return content


def random_options(rng):
    choices = {
        "layout": rng.choice(list(LAYOUTS)),
        "header_row": rng.randrange(4),
        "roles": {rng.randint(1, 4): rng.choice(ROLES) for _ in range(2)},
    }
    return {name: value for name, value in choices.items() if rng.random() < 0.25}


@pytest.mark.parametrize("seed", range(10))
def test_only_our_own_error(seed):
    rng = random.Random(seed)
    for _ in range(60):
        sample = rng.choice(SAMPLES)
        contents = [damaged(rng, sample) for _ in range(rng.choice([1, 1, 1, 2]))]
        with contextlib.suppress(KappaError):
            for variable in read(*contents, **random_options(rng)).variables:
                labelling = Labelling(variable, Options())
                check_labels(labelling)
                label_notices(labelling)
