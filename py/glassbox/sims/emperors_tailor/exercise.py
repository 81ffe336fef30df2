"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import polynomial_regression as polynomial


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    y_hat, y = random.normal(0, size, (2, size)).round(size // 2)
    return y_hat, y


EXERCISE = kit.Exercise(
    polynomial.mse,
    cases=(
        (np.array([1.0, 2.0]), np.array([4.0, 1.0])),
        (np.array([0.5, 0.0, -1.0]), np.array([0.5, 2.0, -3.0])),
    ),
    mistakes=(
        ("np.mean(misses**2)", "np.sum(misses**2)"),
        ("np.mean(misses**2)", "np.mean(misses) ** 2"),
        ("misses**2", "np.abs(misses)"),
    ),
    random_case=_random_case,
    equivalents=(("y_hat - y", "y - y_hat"),),
)
