"""Write it yourself."""

import numpy as np

from glassbox import kit
from glassbox.ml import k_means


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    features, k = random.integers(2, 3 + size // 3), random.integers(1, size + 2)
    X, magnets = (random.normal(0, 3, (n, features)).round(size // 2) for n in (2 * size, k))
    return X, magnets


EXERCISE = kit.Exercise(
    k_means.assign,
    cases=(
        (np.array([[0.0, 0.0], [4.0, 0.0], [5.0, 1.0]]), np.array([[1.0, 0.0], [5.0, 0.0]])),
        (np.array([[0.0, 0.0], [1.0, 5.0]]), np.array([[3.0, 0.0], [2.0, 2.0], [0.0, 6.0]])),
        (np.array([[2.0, 0.0]]), np.array([[9.0, 0.0], [1.0, 0.0], [3.0, 0.0]])),  # A tie.
    ),
    mistakes=(
        ("np.argmin", "np.argmax"),
        ("axis=1", "axis=0"),
        ("np.argmin", "np.min"),
        ("squared_distances(X, magnets)", "np.abs(X[:, None] - magnets).sum(axis=2)"),
    ),
    random_case=_random_case,
)
