"""The state of a k-means run, and how steps and the learner's hands move it on."""

from dataclasses import dataclass, replace

import numpy as np

from glassbox import kit
from glassbox.ml import k_means

from . import loop
from .space import Space, from_table, space_of

MOST_MAGNETS, MOST_STEPS, MOST_ATTEMPTS = 8, 400, 1000


@dataclass(frozen=True, kw_only=True, eq=False)
class Clustering(kit.State):
    space: Space
    training: kit.Loop[loop.Clusters]
    history: kit.History[loop.Clusters]
    by_hand: bool = False

    @property
    def now(self) -> loop.Clusters:
        return self.history.now

    @property
    def k(self) -> int:
        return len(self.now.magnets)

    @property
    def readouts(self) -> dict[str, float | None]:
        return loop.readouts(self.now, self.space.data.y if self.space.data.classes else None)

    def allows(self, k: int) -> bool:
        """Whether the learner may go to this many magnets."""
        return self.settings.is_offered("k") and 1 <= k <= MOST_MAGNETS

    @property
    def can_redraw(self) -> bool:
        return self.settings.is_offered("attempt") and self.settings.word("init") != "row"


def start(settings: kit.Settings) -> Clustering:
    space = space_of(settings.data, settings.flag("standardize"), from_table(settings.values))
    k, init = settings.integer("k"), settings.word("init")
    if init == "row":
        left, right, bottom, top = space.plane.area
        row = np.linspace(left, right, k + 2)[1:-1], np.full(k, 0.92 * bottom + 0.08 * top)
        return _opened(settings, space, space.measured(np.column_stack(row)))
    random = np.random.default_rng([settings.integer("seed"), settings.integer("attempt")])
    pick = k_means.random_start if init == "random" else k_means.plus_plus_start
    return _opened(settings, space, pick(space.X, k, random))


def _denoised(clusters: loop.Clusters, space: Space) -> loop.Clusters:
    return clusters._replace(inertia=kit.denoised(clusters.inertia, space.scatter))


def _opened(settings: kit.Settings, space: Space, magnets: kit.Array) -> Clustering:
    training = kit.Loop.of(loop.start, space.data.X, space.centre, space.scale, magnets=magnets)
    history = kit.History.of(_denoised(training.now, space), most=MOST_STEPS)
    return Clustering(settings=settings, space=space, training=training, history=history)


def _placed(state: Clustering, magnets: kit.Array) -> Clustering:
    """Touching a magnet begins a new run from where the magnets now are."""
    settings = state.settings if len(magnets) == state.k else state.settings.changed(k=len(magnets))
    return replace(_opened(settings, state.space, magnets), by_hand=True)


def update(state: Clustering, event: kit.Event) -> Clustering:
    space, magnets, k = state.space, state.now.magnets, state.k
    match event:
        case kit.Step():
            training = state.training.then(loop.step)
            now = _denoised(training.now, space)
            if not kit.finite(now.inertia, now.magnets):
                return replace(state, status="diverged")
            unsettled = "running" if now.step < MOST_STEPS else "capped"
            status = "converged" if now.switched == 0 else unsettled
            return replace(state, training=training, history=state.history.then(now), status=status)
        case kit.Press("join") if not state.now.step:
            return update(state, kit.Step())
        case kit.Drag("magnets", index, x, y) if 0 <= index < k:
            moved = magnets.copy()
            moved[index] = space.measured((x, y))
            return _placed(state, moved)
        case kit.Tap("field", x, y) if state.allows(k + 1):
            return _placed(state, np.vstack([magnets, space.measured((x, y))]))
        case kit.Press("add") if state.allows(k + 1):
            loneliest = k_means.squared_distances(space.X, magnets).min(axis=1).argmax()
            return _placed(state, np.vstack([magnets, space.X[loneliest]]))
        case kit.Remove("magnets", index) if state.allows(k - 1) and 0 <= index < k:
            return _placed(state, np.delete(magnets, index, axis=0))
        case kit.Press("redraw") if state.can_redraw:
            attempt = state.settings.integer("attempt") % MOST_ATTEMPTS + 1
            return start(state.settings.changed(attempt=attempt))
    return state
