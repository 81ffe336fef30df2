"""Looks inside the network: over the whole map, over the training rows, and along one row."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from glassbox.kit import Array, Axis, Dataset, cached, charts
from glassbox.ml import neural_network as network

from .architecture import Neuron
from .model import Training, rows_to_come
from .problem import Problem, inputs_at

MAP_SIZE = 48
THINNED = slice(1, None, 3)
"""Every third cell of the map has the centre of one cell of a tile."""


@dataclass(frozen=True, eq=False)
class Ground:
    """The plane that the rows lie in."""

    x: Axis
    y: Axis
    inputs: Array
    """All seven, at every cell."""


@cached
def ground_of(data: Dataset) -> Ground:
    x, y = (
        charts.axis_around(data.features[i], data.X[:, i], data.X_test[:, i], margin=0.06)
        for i in (0, 1)
    )
    return Ground(x, y, inputs_at(charts.grid(charts.extent(x, y), MAP_SIZE), data))


def _outputs(design: network.Design, theta: Array, X: Array) -> list[Array]:
    a = network.forward(network.layers_of(theta, design), X, design.activation)
    return [*a[:-1], network.predict(a[-1], design.classify)]


def _drawable(values: Array) -> Array:
    """Edited code can give any number."""
    return values if np.isfinite(values).all() else np.nan_to_num(values, posinf=0, neginf=0)


@cached
def _maps(problem: Problem, design: network.Design, theta: Array) -> Array:
    a = _outputs(design, theta, ground_of(problem.data).inputs[:, problem.inputs])
    return _drawable(np.concatenate([part.T for part in a[1:]]).reshape(-1, MAP_SIZE, MAP_SIZE))


def neuron_maps(state: Training) -> Array:
    """What each of `wiring.neurons` puts out, as (neurons, rows, columns)."""
    return _maps(state.problem, state.design, state.theta)


def input_maps(data: Dataset) -> Array:
    return ground_of(data).inputs.T.reshape(-1, MAP_SIZE, MAP_SIZE)


def signed_levels(maps: Array, least: float = 1) -> Array:
    """Colour levels with 0 in the middle. A map that goes past ±`least` is scaled to fit."""
    reach = np.maximum(np.abs(maps).max(axis=(-2, -1), keepdims=True), least)
    return np.asarray(0.5 + maps / (2 * reach))


def target_levels(problem: Problem, y: Array) -> Array:
    """Colour levels for predictions or targets, in the network's own units."""
    if problem.data.classes:
        return y
    low, high = problem.y.min(), problem.y.max()
    return np.asarray((y - low) / (high - low or 1))


def hidden_levels(maps: Array, activation: str) -> Array:
    if activation == "sigmoid":
        return maps
    # The others have no natural top, so each map gets the whole range of colours.
    return signed_levels(maps, least=1 if activation == "tanh" else 0.01)


class Trace(NamedTuple):
    """Outputs and δs by column, each (rows, neurons). The inputs' δ is a blank."""

    a: list[Array]
    deltas: list[Array]


def _traced(design: network.Design, theta: Array, X: Array, y: Array) -> Trace:
    a = _outputs(design, theta, X)
    deltas = network.backward(network.layers_of(theta, design), a, a[-1] - y, design.activation)
    return Trace(a, [np.zeros_like(X), *deltas])


class Health(NamedTuple):
    dead: tuple[Neuron, ...]
    flow: Array
    """The root mean square of δ in each layer, the output last."""


@cached
def _health(problem: Problem, design: network.Design, theta: Array) -> Health:
    a, deltas = _traced(design, theta, problem.X[: problem.rows], problem.y[: problem.rows])
    hidden = range(1, len(a) - 1) if design.activation == "relu" else ()
    dead = tuple(Neuron(k, int(row)) for k in hidden for row in np.flatnonzero(~a[k].any(axis=0)))
    return Health(dead, _drawable(np.sqrt([np.vdot(d, d) / d.size for d in deltas[1:]])))


def health(state: Training) -> Health:
    return _health(state.problem, state.design, state.theta)


class Walk(NamedTuple):
    """Where slow mode is with the first row of the next batch."""

    kind: str
    column: int
    batch: Array
    a: list[Array]
    deltas: list[Array]

    @property
    def row(self) -> int:
        return int(self.batch[0])

    @property
    def going_forward(self) -> bool:
        return self.kind in ("row", "forward", "output")


def walk_of(state: Training) -> Walk | None:
    if not state.slow or state.stage == len(state.stages):
        return None
    batch, problem = rows_to_come(state)[: state.recipe.batch_size], state.problem
    trace = _traced(state.design, state.theta, problem.X[batch[:1]], problem.y[batch[:1]])
    a, deltas = ([part[0] for part in parts] for parts in trace)
    return Walk(*state.stages[state.stage], batch, a, deltas)
