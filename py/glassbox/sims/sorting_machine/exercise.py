"""Write it yourself."""

import numpy as np

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import confusion_matrix as matrix

EXERCISE = Exercise(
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
)
