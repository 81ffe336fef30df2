"""Write it yourself."""

import numpy as np

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import k_means

EXERCISE = Exercise(
    k_means.assign,
    cases=(
        (np.array([[0.0, 0.0], [4.0, 0.0], [5.0, 1.0]]), np.array([[1.0, 0.0], [5.0, 0.0]])),
        (np.array([[0.0, 0.0], [1.0, 5.0]]), np.array([[3.0, 0.0], [2.0, 2.0], [0.0, 6.0]])),
    ),
    mistakes=(
        ("np.argmin", "np.argmax"),
        ("axis=1", "axis=0"),
        ("np.argmin", "np.min"),
        ("squared_distances(X, magnets)", "np.abs(X[:, None] - magnets).sum(axis=2)"),
    ),
)
