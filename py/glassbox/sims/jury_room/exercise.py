"""Write it yourself."""

import numpy as np

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import ensemble

EXERCISE = Exercise(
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
)
