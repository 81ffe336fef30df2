"""Write it yourself."""

import numpy as np

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import logistic_regression as logistic

EXERCISE = Exercise(
    logistic.update,
    cases=(
        (np.array([0.0, 0.0, 0.0]), 0.0, np.array([1.0, -2.0, 0.5]), 1, 0.5, 0.1),
        (np.array([1.0, -1.0, 2.0]), 0.5, np.array([2.0, 1.0, 0.0]), 0, 0.8, 0.5),
    ),
    mistakes=(
        ("error = y_hat - y", "error = y - y_hat"),
        ("alpha * error * x", "alpha * error"),
        ("b - alpha * error", "b - error"),
    ),
)
