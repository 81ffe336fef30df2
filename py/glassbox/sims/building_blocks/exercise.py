"""Write it yourself."""

from itertools import pairwise

import numpy as np

from glassbox import kit
from glassbox.ml import neural_network as network


def _case(activation: str, *hidden: list[float]) -> tuple[object, ...]:
    """One row through two inputs, layers of two neurons with these outputs, and one output."""
    inner = np.array([[1.0, -2.0], [0.5, 3.0]]), np.zeros(2)
    last = np.array([[2.0], [-1.0]]), np.zeros(1)
    a = [np.array([row]) for row in ([1.0, 2.0], *hidden, [0.5])]
    return [*[inner] * len(hidden), last], a, np.array([[0.5]]), activation


def _random_case(random: np.random.Generator, size: int) -> tuple[object, ...]:
    sizes = [*random.integers(1, 2 + size // 2, 1 + (size + 1) // 2), 1]
    activation = str(random.choice(["linear", "tanh", "sigmoid", "relu", "leaky_relu"]))
    rows = random.integers(1, size + 1)
    layers = [
        (random.normal(size=shape).round(1), random.normal(size=shape[1]).round(1))
        for shape in pairwise(sizes)
    ]
    a = network.forward(layers, random.normal(size=(rows, sizes[0])).round(1), activation)
    return layers, a, random.normal(size=(rows, 1)).round(1), activation


EXERCISE = kit.Exercise(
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
    random_case=_random_case,
)
