"""Write it yourself."""

from glassbox.kit import (
    Exercise,
)
from glassbox.ml import gradient_descent as descent

EXERCISE = Exercise(
    descent.momentum_step,
    cases=((1.0, 0.0, 2.0, 0.1, 0.0), (3.0, -1.0, 4.0, 0.5, 0.5), (0.0, 2.0, 0.0, 0.1, 0.9)),
    mistakes=(
        ("- eta * g", "+ eta * g"),
        ("mu * v - eta * g", "mu * (v - eta * g)"),
        ("mu * v - eta * g", "-eta * g"),
        ("return p + v, v", "return p - v, v"),
    ),
)
