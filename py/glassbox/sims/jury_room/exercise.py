"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import ensemble


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    jurors, rows = random.integers(1, size + 2, 2)
    says = random.uniform(0.1, size, jurors).round(1 + size // 3)
    return random.integers(2, size=(jurors, rows)), says


EXERCISE = kit.Exercise(
    ensemble.support,
    cases=(
        (np.array([[1, 0], [1, 0], [0, 0], [1, 1]]), np.array([1.0, 1.0, 1.0, 1.0])),
        (np.array([[1, 0, 1], [0, 1, 1]]), np.array([3.0, 1.0])),
    ),
    mistakes=(
        ("says @ votes / says.sum()", "says @ votes"),
        ("/ says.sum()", "/ len(says)"),
        ("says @ votes / says.sum()", "votes.mean(axis=0)"),
    ),
    random_case=_random_case,
)
