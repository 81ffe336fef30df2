"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import logistic_regression as logistic


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    w, x = random.normal(0, 2, (2, random.integers(1, min(size, 3) + 1))).round(size // 2)
    y_hat, alpha = random.uniform(0.1, 0.9, 2).round(1 + size // 3).tolist()
    return w, round(random.normal(), 1), x, int(random.integers(2)), y_hat, alpha


EXERCISE = kit.Exercise(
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
    random_case=_random_case,
)
