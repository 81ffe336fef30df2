"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import linear_regression as linear


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    y_hat, y, z = random.normal(0, 3, (3, size)).round(size // 2)
    return y_hat, y, z


EXERCISE = kit.Exercise(
    linear.gradients,
    cases=(
        (np.array([0.0, 0.0]), np.array([1.0, 3.0]), np.array([-1.0, 1.0])),
        (np.array([2.0, 4.0, 9.0]), np.array([1.0, 5.0, 6.0]), np.array([-1.0, 0.0, 2.0])),
    ),
    mistakes=(
        ("np.sum((y_hat - y) * z)", "np.sum((y - y_hat) * z)"),
        ("grad_w = 2 / n", "grad_w = 1 / n"),
        ("(y_hat - y) * z", "y_hat - y"),
    ),
    random_case=_random_case,
    equivalents=((") * z", ") @ z"), ("len(y)", "len(y_hat)"), ("len(y)", "len(z)")),
)
