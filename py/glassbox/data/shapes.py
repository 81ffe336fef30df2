"""Simulated two-class data sets in the plane, within about [-1, 1]²."""

from collections.abc import Callable

import numpy as np

from glassbox.data.dataset import Array, Dataset
from glassbox.data.words import TEXT

# Each generator turns a class (0 or 1) and two uniform numbers in [0, 1) into a noiseless point.
Generator = Callable[[Array, Array, Array], Array]


def _polar(radius: Array | float, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(y: Array, u: Array, v: Array) -> Array:
    # Box-Muller, with the far tail cut off so that no point leaves the picture.
    radius = 0.22 * np.sqrt(-2 * np.log(1 - 0.97 * v))
    points: Array = _polar(radius, 2 * np.pi * u) + 0.36 * (2 * y[:, None] - 1)
    return points


def _moons(y: Array, u: Array, v: Array) -> Array:
    upper = _polar(0.52 + 0.12 * v, np.pi * u) - [0.29, 0.17]
    points: Array = upper * [1, 1.3] * (1 - 2 * y[:, None])
    return points


def _circles(y: Array, u: Array, v: Array) -> Array:
    return _polar(np.where(y == 0, 0.42 * np.sqrt(v), 0.64 + 0.24 * v), 2 * np.pi * u)


def _xor(y: Array, u: Array, v: Array) -> Array:
    side = np.where(u < 0.5, -1, 1)
    across, up = 0.08 + 0.8 * (2 * u % 1), 0.08 + 0.8 * v
    return np.column_stack([side * across, side * (1 - 2 * y) * up])


def _spiral(y: Array, u: Array, v: Array) -> Array:
    # Two arms of 1¾ turns each, the same winding as in TensorFlow Playground.
    return _polar(0.9 * u, np.pi / 2 - 3.5 * np.pi * u + np.pi * y)


# The second number is the jitter's standard deviation for each unit of noise. It is smaller where
# the classes lie closer, so that one noise level blurs all the shapes about equally.
GENERATORS: dict[str, tuple[Generator, float]] = {
    "blobs": (_blobs, 0.9),
    "moons": (_moons, 0.8),
    "circles": (_circles, 0.65),
    "xor": (_xor, 0.65),
    "spiral": (_spiral, 0.35),
}
SHAPES = tuple(GENERATORS)
EDGE = 1.1


def shape(name: str, *, rows: int, held_out: int, noise: float, seed: int) -> Dataset:
    """`rows` training and `held_out` test points. Another `noise` shakes the same points."""
    random = np.random.default_rng(seed)
    X, y = _points(name, rows, noise, random)
    X_test, y_test = _points(name, held_out, noise, random)
    classes = (TEXT("first_class"), TEXT("second_class"))
    return Dataset(X, y, X_test, y_test, ("x₁", "x₂"), TEXT("class"), classes, TEXT(name))


def _points(
    name: str, count: int, noise: float, random: np.random.Generator
) -> tuple[Array, Array]:
    generate, jitter = GENERATORS[name]
    pair, y = np.divmod(np.arange(count, dtype=np.int64), 2)
    # One point from each equal stretch of the shape, so that a small sample leaves no gaps in it.
    u = (pair + random.random(count)) / np.bincount(y, minlength=2)[y]
    X = generate(y, u, random.random(count)) + noise * jitter * random.standard_normal((count, 2))
    # A point shaken past the edge bounces back, so that fixed axes show every point.
    X = np.where(np.abs(X) > EDGE, np.sign(X) * 2 * EDGE - X, X).clip(-EDGE, EDGE)
    order = random.permutation(count)
    return X[order], y[order]
