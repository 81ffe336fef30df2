"""Write it yourself."""

import numpy as np

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import decision_tree as trees

EXERCISE = Exercise(
    trees.gini,
    cases=(
        (np.array([[0.5, 0.5]]),),
        (np.array([[1.0, 0.0], [0.75, 0.25]]),),
        (np.array([[0.5, 0.25, 0.25], [0.0, 0.9, 0.1]]),),
    ),
    mistakes=(
        ("1 - np.sum(p**2", "np.sum(p**2"),
        ("np.sum(p**2, axis=1)", "np.sum(p, axis=1) ** 2"),
        ("axis=1", "axis=0"),
    ),
)
