"""Write it yourself."""

import numpy as np

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import elastic_line as line

EXERCISE = Exercise(
    line.forces,
    cases=(
        (np.array([-1.0, 3.0]), np.array([1.0, 3.0]), 2.0),
        (np.array([2.0, -1.0, 4.0]), np.array([0.0, 3.0, 6.0]), 1.0),
    ),
    mistakes=(
        ("(x - pivot)", "(pivot - x)"),
        ("(x - pivot)", "x"),
        ("np.sum(pulls)", "np.sum(np.abs(pulls))"),
        ("np.sum(pulls)", "np.mean(pulls)"),
    ),
)
