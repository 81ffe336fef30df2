"""The state of a k-means run, and how steps and the learner's hands move it on."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Dataset,
    Drag,
    Event,
    Press,
    Remove,
    Settings,
    State,
    Step,
    Tap,
    Text,
    Values,
    cached,
    denoised,
)
from glassbox.ml import k_means

TEXT = Text(__file__)
MOST_MAGNETS = 8
MOST_STEPS = 400
MOST_ATTEMPTS = 1000
TABLES = ("penguins", "own")
REACH = np.array([1.4, 1.15])
"""Half the width and height of the largest picture of simulated points."""


def clumps(values: Values) -> Dataset:
    """Round clouds of points, each as far from the earlier ones as a few tries can put it."""
    random = np.random.default_rng(values["seed"])
    room, count = REACH - 0.35, 150
    centres = random.uniform(-room, room, (1, 2))
    while len(centres) < values["clumps"]:
        tries = random.uniform(-room, room, (12, 2))
        clearance = np.linalg.norm(tries[:, None] - centres, axis=2).min(axis=1)
        centres = np.vstack([centres, tries[clearance.argmax()]])
    scatter = (0.08 + 0.6 * values["noise"]) * random.standard_normal((count, 2))
    X = centres[np.arange(count) % len(centres)] + scatter
    # A point past the edge bounces back, so that fixed axes show every point.
    edge = REACH - 0.05
    X = np.where(np.abs(X) > edge, 2 * np.sign(X) * edge - X, X).clip(-edge, edge)
    y = np.zeros(count)
    return Dataset(X, y, X[:0], y[:0], ("x₁", "x₂"), about=TEXT("data.about"))


class Space(NamedTuple):
    """The points as k-means measures them: X = (original − centre) / scale."""

    data: Dataset
    X: Array
    centre: Array
    scale: Array
    axes: tuple[Axis, Axis]
    """In the original units, like everything that is drawn."""
    scatter: float
    """The sum of the squared distances from the mean: the scale of every inertia."""

    def inertia(self, labels: Array, magnets: Array, rows: Array | slice = slice(None)) -> float:
        return denoised(k_means.inertia(self.X[rows], labels[rows], magnets), self.scatter)

    def measured(self, original: Array) -> Array:
        points: Array = (original - self.centre) / self.scale
        return points

    def original(self, measured: Array) -> Array:
        points: Array = measured * self.scale + self.centre
        return points


@dataclass(frozen=True, kw_only=True, eq=False)
class Clustering(State):
    space: Space
    trail: tuple[Array, ...]
    """The magnets at the start and after each move."""
    labels: Array
    """Before the first step, the magnets that the points are about to join."""
    inertias: tuple[float, ...]
    switched: int | None = None
    """How many points changed magnet at the last assignment."""
    by_hand: bool = False

    @property
    def magnets(self) -> Array:
        return self.trail[-1]

    @property
    def step(self) -> int:
        return len(self.inertias) - 1

    @property
    def inertia(self) -> float:
        return self.inertias[-1]

    @property
    def sizes(self) -> Array:
        return np.bincount(self.labels, minlength=len(self.magnets))

    @property
    def purity(self) -> float | None:
        data = self.space.data
        return k_means.purity(self.labels, data.y) if data.classes and self.step else None


def _axes(data: Dataset, spread: Array, simulated: bool) -> tuple[Axis, Axis]:
    """A table's axes span equally many standard deviations, so that near looks near."""
    if simulated:
        filled = float((np.abs(data.X) / REACH).max())
        middle, reach = np.zeros(2), REACH * min(math.ceil(11 * filled) / 10, 1)
    else:
        low, high = data.X.min(axis=0), data.X.max(axis=0)
        middle, reach = (low + high) / 2, (0.56 * ((high - low) / spread).max() or 1.0) * spread
    x, y = map(Axis, (middle - reach).tolist(), (middle + reach).tolist(), data.features)
    return x, y


@cached
def _space(data: Dataset, standardize: bool, simulated: bool) -> Space:
    spread = np.where(np.ptp(data.X, axis=0) > 0, data.X.std(axis=0), 1.0)
    centre, scale = (data.X.mean(axis=0), spread) if standardize else (np.zeros(2), np.ones(2))
    X = (data.X - centre) / scale
    scatter = float(len(X) * X.var(axis=0).sum())
    return Space(data, X, centre, scale, _axes(data, spread, simulated), scatter)


def start(settings: Settings) -> Clustering:
    simulated = settings.word("dataset") not in TABLES
    space = _space(settings.data, settings.flag("standardize"), simulated)
    k, init = settings.integer("k"), settings.word("init")
    random = np.random.default_rng([settings.integer("seed"), settings.integer("attempt")])
    if init == "row":
        x, y = space.axes
        across = np.linspace(x.low, x.high, k + 2)[1:-1]
        magnets = space.measured(
            np.column_stack([across, np.full(k, 0.92 * y.low + 0.08 * y.high)])
        )
    elif init == "random":
        magnets = k_means.random_start(space.X, k, random)
    else:
        magnets = k_means.plus_plus_start(space.X, k, random)
    return _from(settings, space, magnets)


def _from(settings: Settings, space: Space, magnets: Array) -> Clustering:
    labels = np.asarray(k_means.assign(space.X, magnets))
    inertia = space.inertia(labels, magnets)
    return Clustering(
        settings=settings, space=space, trail=(magnets,), labels=labels, inertias=(inertia,)
    )


def _placed(state: Clustering, magnets: Array) -> Clustering:
    """Touching a magnet begins a new run from where the magnets now are."""
    settings = state.settings
    if len(magnets) != len(state.magnets):
        settings = settings.changed(k=len(magnets))
    return replace(_from(settings, state.space, magnets), by_hand=True)


def can_add(state: Clustering) -> bool:
    return state.settings.is_offered("k") and len(state.magnets) < MOST_MAGNETS


def can_remove(state: Clustering) -> bool:
    return state.settings.is_offered("k") and len(state.magnets) > 1


def can_redraw(state: Clustering) -> bool:
    return state.settings.is_offered("attempt") and state.settings.word("init") != "row"


def update(state: Clustering, event: Event) -> Clustering:
    space, magnets = state.space, state.magnets
    match event:
        case Step():
            return _stepped(state)
        case Drag("magnets", index, x, y) if 0 <= index < len(magnets):
            moved = magnets.copy()
            moved[index] = space.measured(np.array([x, y]))
            return _placed(state, moved)
        case Tap("field", x, y) if can_add(state):
            return _placed(state, np.vstack([magnets, space.measured(np.array([x, y]))]))
        case Press("add") if can_add(state):
            loneliest = k_means.squared_distances(space.X, magnets).min(axis=1).argmax()
            return _placed(state, np.vstack([magnets, space.X[loneliest]]))
        case Remove("magnets", index) if can_remove(state) and 0 <= index < len(magnets):
            return _placed(state, np.delete(magnets, index, axis=0))
        case Press("redraw") if can_redraw(state):
            attempt = state.settings.integer("attempt") % MOST_ATTEMPTS + 1
            return start(state.settings.changed(attempt=attempt))
    return state


def _stepped(state: Clustering) -> Clustering:
    X, step = state.space.X, state.step + 1
    labels, trail, switched = state.labels, state.trail, state.switched
    if step % 2:
        labels = np.asarray(k_means.assign(X, state.magnets))
        switched = int(np.sum(labels != state.labels)) if step > 1 else len(X)
    else:
        trail = (*trail, k_means.move(X, labels, state.magnets))
    inertia = state.space.inertia(labels, trail[-1])
    if not (math.isfinite(inertia) and np.isfinite(trail[-1]).all()):
        return replace(state, status="diverged")
    return replace(
        state,
        trail=trail,
        labels=labels,
        switched=switched,
        inertias=(*state.inertias, inertia),
        status="converged" if switched == 0 else "capped" if step >= MOST_STEPS else "running",
    )
