"""Write it yourself."""

import numpy as np

from glassbox.kit import Exercise
from glassbox.ml import neural_network as network


def _case(activation: str, *hidden: list[float]) -> tuple[object, ...]:
    """One row through two inputs, layers of two neurons with these outputs, and one output."""
    inner = np.array([[1.0, -2.0], [0.5, 3.0]]), np.zeros(2)
    last = np.array([[2.0], [-1.0]]), np.zeros(1)
    a = [np.array([row]) for row in ([1.0, 2.0], *hidden, [0.5])]
    return [*[inner] * len(hidden), last], a, np.array([[0.5]]), activation


EXERCISE = Exercise(
    network.backward,
    cases=(
        _case("linear", [2.0, 4.0]),
        _case("tanh", [0.5, 0.0]),
        _case("relu", [1.0, 0.0], [3.0, 2.0]),
    ),
    mistakes=(
        (" * slope(a[k], activation)", ""),
        ("slope(a[k], activation)", "slope(a[k - 1], activation)"),
        ("deltas.insert(0, delta)", "deltas.append(delta)"),
        ("len(layers) - 1, 0, -1", "len(layers) - 1, -1, -1"),
    ),
)
