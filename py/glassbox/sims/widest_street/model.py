"""The state of a run, and how steps, drags and settings change it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glassbox import kit

from . import loop
from .sources import axes_of, original, scale_of

AT_ONCE, WHILE_HELD = 1000, 150
"""The steps that a change gets, and those during a drag. If they are too few, Play goes on."""
ROWS_WHILE_HELD = 60_000
"""Each step reads every row, so a large table gets fewer steps, to keep up with the hand."""
KNOBS, KNOBS_APART = (0.12, 0.88), 0.05
"""How far up the map they start, and the standard deviations that must lie between them."""


class Record(NamedTuple):
    step: int
    margin: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Street(kit.State):
    training: kit.Loop[loop.Model]
    history: kit.History[Record]
    knobs: kit.Array
    """Two points on the centre line of the learner's own street, in original units."""
    laid: bool = False
    """The learner has moved a knob."""
    marked: tuple[int, ...] = ()
    """The rows that the learner expects to be support vectors."""
    picked: int | None = None
    holding: bool = False
    """The picked row is still being dragged."""
    act: str = ""
    """What happened last: "step", "lay", "move", "mark", "pick", "thin", or a setting's name."""
    earlier: loop.Model
    """The model before that."""

    @property
    def model(self) -> loop.Model:
        return self.training.now

    @property
    def bends(self) -> bool:
        return self.settings.word("kernel") != "linear"

    @property
    def support(self) -> tuple[int, ...]:
        return tuple(np.flatnonzero(self.model.push > 0).tolist())

    @property
    def pair(self) -> tuple[int, ...]:
        """The two rows that the solver has just adjusted, while it is at work."""
        changed = self.model.changed
        return changed if self.status == "running" and len(changed) == 2 else ()

    @property
    def calls_all(self) -> int | None:
        """The class that every training row is given, if they all get the same."""
        calls = self.model.wx + self.model.b > 0
        return int(calls[0]) if self.model.steps and (calls == calls[0]).all() else None

    @cached_property
    def readouts(self) -> dict[str, float | None]:
        data, yours = self.settings.data, loop.your_margin(self.model, self.knobs)
        own = {"your_margin": yours} if self.settings.flag("by_hand") else {}
        return {**own, **loop.readouts(self.model, data.X_test, data.y_test)}


def _record(model: loop.Model) -> Record:
    return Record(model.steps, loop.margin(model) or np.nan)


def start(settings: kit.Settings) -> Street:
    if settings.in_level:
        settings = settings.with_data(None)  # Another try needs the points back in their places.
    data, scale, (x, y) = settings.data, scale_of(original(settings)), axes_of(original(settings))
    c, kernel, gamma = settings.number("c"), settings.word("kernel"), settings.number("gamma")
    training = kit.Loop.of(loop.start, data.X, data.y, scale, c=c, kernel=kernel, gamma=gamma)
    knobs = np.column_stack([[(x.low + x.high) / 2] * 2, np.interp(KNOBS, (0, 1), (y.low, y.high))])
    history = kit.History.of(_record(training.now))
    return Street(
        settings=settings, training=training, history=history, knobs=knobs, earlier=training.now
    )


def update(state: Street, event: kit.Event) -> Street:
    data, points = state.settings.data, state.settings.word("points")
    idle, rows = state.status == "idle", range(len(data.y))
    match event:
        case kit.Step() if idle and points == "mark" and _has_missed(state):
            return replace(state, status="missed")
        case kit.Step(unit) if state.status in ("idle", "running"):
            return _stepped(state, unit)
        case kit.Set("c" | "kernel" | "gamma" as name):
            return _afresh(state, name)
        case kit.Drag("knobs", 0 | 1 as index, x, y) if idle:
            knobs = state.knobs.copy()
            knobs[index] = x, y
            if np.hypot(*((knobs[0] - knobs[1]) / state.model.scale[1])) > KNOBS_APART:
                return replace(state, knobs=knobs, laid=True, act="lay")
        case kit.Drag("points", row, x, y, done) if row in rows and points == "drag":
            held = min(WHILE_HELD, ROWS_WHILE_HELD // len(rows))
            steps = 0 if idle else AT_ONCE if done else held
            training = state.training.then(loop.move, row=row, to=[x, y], steps=steps)
            edited = _edited(state, training, data.moved(row, [x, y], data.y[row]))
            return replace(edited, act="move", picked=row, holding=not done)
        case kit.Pick("points", row) if row in rows and points == "mark" and idle:
            return replace(state, marked=tuple(sorted({*state.marked} ^ {row})), act="mark")
        case kit.Pick("points", row) if row in rows:
            return replace(state, picked=row, act="pick")
        case kit.Press("thin") if state.status == "converged":
            kept = [*state.support]
            thinned = data.with_rows(data.X[kept], data.y[kept])
            edited = _edited(state, state.training.then(loop.thin), thinned)
            return replace(edited, act="thin", picked=None, marked=())
    return state


def rightly_marked(state: Street) -> tuple[int, int]:
    """How many of the marked rows will be support vectors, and how many of those there will be."""
    push = loop.advance(state.model, AT_ONCE).push
    return int(np.sum(push[[*state.marked]] > 0)), int(np.sum(push > 0))


def _has_missed(state: Street) -> bool:
    """A level then keeps the street hidden, or the next try could copy it."""
    return state.settings.in_level and {*rightly_marked(state)} != {len(state.marked)}


def _status(model: loop.Model) -> str:
    if not kit.finite(model.wx, model.b):
        return "diverged"
    if not model.steps:
        return "idle"
    if loop.is_solved(model):
        return "converged"
    return "capped" if model.steps >= loop.MOST_STEPS else "running"


def _stepped(state: Street, unit: str) -> Street:
    before = state.training
    training = before.then(loop.stride) if unit == "stride" else before.then(loop.advance, steps=1)
    # Only edited code can leave the solver with no step to take and no answer.
    status = _status(training.now) if training.now.steps > before.now.steps else "diverged"
    history = state.history.then(_record(training.now))
    return replace(
        state, training=training, history=history, status=status, act="step", earlier=before.now
    )


def _afresh(state: Street, setting: str) -> Street:
    """Solves again at once. In a level it waits for Play, so that each try is a choice."""
    fresh, at_once = start(state.settings), state.status != "idle" and not state.settings.in_level
    while at_once and fresh.status in ("idle", "running") and fresh.model.steps < AT_ONCE:
        fresh = _stepped(fresh, "stride")
    own = replace(fresh, knobs=state.knobs, laid=state.laid, marked=state.marked)
    return replace(own, picked=state.picked, act=setting, earlier=state.model)


def _edited(state: Street, training: kit.Loop[loop.Model], data: kit.Dataset) -> Street:
    return replace(
        state,
        settings=state.settings.with_data(data),
        training=training,
        status=_status(training.now),
        earlier=state.model,
    )
