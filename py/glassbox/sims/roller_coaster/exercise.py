"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import gradient_descent as descent


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    p, v, g = random.normal(0, size, 3).round(size // 2).tolist()
    eta, mu = random.uniform((0.1, 0), (1.5, 0.9)).round(1 + size // 3).tolist()
    return p, v, g, eta, mu


EXERCISE = kit.Exercise(
    descent.momentum_step,
    cases=((1.0, 0.0, 2.0, 0.1, 0.0), (3.0, -1.0, 4.0, 0.5, 0.5), (0.0, 2.0, 0.0, 0.1, 0.9)),
    mistakes=(
        ("- eta * g", "+ eta * g"),
        ("mu * v - eta * g", "mu * (v - eta * g)"),
        ("mu * v - eta * g", "-eta * g"),
        ("return p + v, v", "return p - v, v"),
    ),
    random_case=_random_case,
)
