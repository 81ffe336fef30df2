"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import decision_tree as trees


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    groups, classes = random.integers(1, size + 1), random.integers(2, 3 + size // 2)
    counts = random.multinomial(5 * size, random.dirichlet(np.ones(classes), groups))
    return (counts / (5 * size),)


EXERCISE = kit.Exercise(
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
    random_case=_random_case,
)
