"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import confusion_matrix as matrix


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    actual, predicted = random.random((2, random.integers(1, 4 * size))) < random.random((2, 1))
    return actual, predicted


EXERCISE = kit.Exercise(
    matrix.confusion,
    cases=(
        (np.array([True, True, False]), np.array([True, False, False])),
        (np.array([False, False, False, True]), np.array([False, True, True, True])),
    ),
    mistakes=(
        ("tp = np.sum(actual & predicted)", "tp = np.sum(predicted)"),
        ("int(fp), int(fn)", "int(fn), int(fp)"),
        ("~actual & ~predicted", "~(actual & predicted)"),
    ),
    random_case=_random_case,
)
