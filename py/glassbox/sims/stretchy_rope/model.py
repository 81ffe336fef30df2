"""The state of the rope, and how hands and bands move it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from glassbox import kit
from glassbox.ml import elastic_line as line

from . import loop
from .points import Points, Stage, best_line, error_of, points_of, spreads, stage_for

STALLS = ("stall", "freezer", "heatwave")
MOST_STEPS = 400
MOST_POINTS = 2000
STILL = {"squared": 1e-7, "absolute": 1e-4}
"""How near to rest the rope must come, as a share of the spread of y."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Tug(kit.State):
    stage: Stage
    points: Points
    motion: kit.Loop[loop.Motion]
    """Since anything was last changed by hand."""
    last: str = "nothing"
    """What was changed: "nothing", "rope", "point", "added", "removed" or "error"."""
    before: float = 0
    """The error before that change."""
    record: float | None = None
    """The least error that the learner has reached by hand, on these points."""
    solved: bool = False
    """The rope has settled once, so the best line is no secret any more."""
    selected: int | None = None

    @property
    def rope(self) -> line.Rope:
        return self.motion.now.rope

    @property
    def steps(self) -> int:
        return self.motion.now.steps

    @property
    def measure(self) -> str:
        return self.settings.word("error")

    @cached_property
    def residuals(self) -> kit.Array:
        return self.points.y - line.predict(self.rope, self.points.x)

    @property
    def pulls(self) -> kit.Array:
        return np.sign(self.residuals) if self.measure == "absolute" else self.residuals

    @cached_property
    def error(self) -> float:
        return error_of(self.rope, self.points, self.measure)

    @property
    def released_error(self) -> float:
        return error_of(self.motion.now.released, self.points, self.measure)

    @property
    def slope(self) -> float:
        return kit.denoised(self.rope.slope, self.stage.steep)

    @property
    def least(self) -> float | None:
        """The least possible error. Edited code may get under it, and then it is unknown."""
        if self.points.trouble:
            return None
        least = best_line(self.points, self.measure).error
        return None if self.error < least * (1 - 1e-6) else least

    @cached_property
    def ends(self) -> kit.Array:
        """The heights of the two grips, which stay in view even if the rope does not."""
        return line.predict(self.rope, self.stage.posts).clip(self.stage.y.low, self.stage.y.high)


def loose_rows(state: Tug) -> range:
    """The points that can be moved."""
    count, loose = len(state.points.y), state.settings.word("loose")
    if loose == "one":
        return range(count // 2, min(count // 2 + 1, count))
    return range(count if loose == "all" else 0)


def can_add(state: Tug) -> bool:
    return state.settings.word("loose") == "all" and len(state.points.y) < MOST_POINTS


def start(settings: kit.Settings) -> Tug:
    stage = stage_for(settings.with_data(None).data, settings.word("dataset") in STALLS)
    points = points_of(settings.data, stage)
    motion = kit.Loop.of(loop.let_go, line.Rope(points.centre, stage.level, 0.0))
    status = points.trouble or "idle"
    flat = Tug(settings=settings, status=status, stage=stage, points=points, motion=motion)
    if not (settings.in_level and settings.word("loose") == "one"):
        return flat
    # These levels are about upsetting the best line. A flat rope would seem to have done so.
    untouched = points_of(settings.with_data(None).data, stage)
    return _at_rest(flat, best_line(untouched, "squared").rope, "nothing")


def update(state: Tug, event: kit.Event) -> Tug:
    data, loose = state.settings.data, loose_rows(state)
    all_loose = state.settings.word("loose") == "all"
    match event:
        case kit.Step():
            return _swung(state)
        case kit.Drag("rope", 0 | 1 as end, _, y):
            return _pulled(state, end, y)
        case kit.Drag("points", index, x, y) if index < len(loose):
            return _edited(state, data.moved(loose[index], [x], y), "point", loose[index])
        case kit.Pick("points", index) if index < len(loose):
            return replace(state, selected=loose[index])
        case kit.Remove("points", index) if index < len(loose) and all_loose:
            return _edited(state, data.removed(index), "removed", None)
        case kit.Tap(_, x, y) if can_add(state):
            return _edited(state, data.added([x], y), "added", len(data.y))
        case kit.Press("add" | "outlier" as button) if can_add(state):
            x, y = _new_point(state, far=button == "outlier")
            return _edited(state, data.added([x], y), "added", len(data.y))
        case kit.Set("error"):
            return replace(_at_rest(state, state.rope, "error"), record=None)
    return state


def _at_rest(state: Tug, rope: line.Rope, last: str) -> Tug:
    """Any change by hand stops the rope, ready to be let go again."""
    centre = state.points.centre
    rope = line.Rope(centre, rope.height + rope.slope * (centre - rope.centre), rope.slope)
    motion = kit.Loop.of(loop.let_go, rope)
    return replace(state, status=state.points.trouble or "idle", motion=motion, last=last)


def _pulled(state: Tug, end: int, height: float) -> Tug:
    (left, right), ends = state.stage.posts.tolist(), state.ends.tolist()
    ends[end] = height
    moved = _at_rest(state, line.Rope(left, ends[0], (ends[1] - ends[0]) / (right - left)), "rope")
    record = min(moved.error, math.inf if state.record is None else state.record)
    return replace(moved, before=state.error, record=record, selected=None)


def _edited(state: Tug, data: kit.Dataset, last: str, selected: int | None) -> Tug:
    settings, points = state.settings.with_data(data), points_of(data, state.stage)
    changed = replace(state, settings=settings, points=points, record=None, selected=selected)
    return _at_rest(changed, state.rope, last)


def _new_point(state: Tug, far: bool) -> tuple[float, float]:
    """Near the points' own trend, or in the corner that is farthest from it."""
    stage, points = state.stage, state.points
    random = np.random.default_rng([state.settings.integer("seed"), len(points.y)])
    share = random.uniform(0.88, 0.95) if far else random.uniform(0.1, 0.9)
    x = stage.posts[0] + share * stage.wide
    trend = state.rope if points.trouble else best_line(points, "squared").rope
    height = (np.nan_to_num(line.predict(trend, np.array([x]))[0]) - stage.y.low) / stage.tall
    height = (0.07 if height > 0.5 else 0.93) if far else height + random.normal(0, 0.08)
    return float(x), float(stage.y.low + stage.tall * np.clip(height, 0.05, 0.95))


def _swung(state: Tug) -> Tug:
    data = state.settings.data
    motion = state.motion.then(loop.step, data.X, data.y, error=state.measure)
    moved = replace(state, motion=motion, status="running")
    # Bands cannot do this, but edited code can.
    slack = (
        np.abs(data.y - line.predict(motion.now.released, data.X[:, 0])).max() + state.stage.tall
    )
    if not np.abs(moved.residuals).max() < 1000 * slack:
        return replace(state, status="diverged")
    if _has_settled(state.rope, moved):
        return replace(moved, status="converged", solved=True)
    return moved if moved.steps < MOST_STEPS else replace(moved, status="capped")


def _has_settled(before: line.Rope, state: Tug) -> bool:
    """Still for two steps: a swinging rope also stops for an instant as it turns back."""
    points = state.points
    width, spread = spreads(points)
    # Large numbers that differ little cannot be told apart any more finely than this.
    still = STILL[state.measure] * spread + 1e-14 * abs(state.rope.height)
    if any(math.hypot(r.rise, r.spin * width) > line.PUSH * still for r in (before, state.rope)):
        return False
    # Bands of absolute error can also linger at a corner that is not the lowest.
    least = best_line(points, state.measure).error
    allowed = still * len(points.y) * (1 if state.measure == "absolute" else spread)
    return state.error <= least + allowed
