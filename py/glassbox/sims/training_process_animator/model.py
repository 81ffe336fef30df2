"""The state of a training run, and what can be said of each iteration."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import linear_regression as linear

from . import loop

TEXT = kit.Text(__file__)
STARTS = {"zero": (0.0, 0.0), "steep": (5.0, 2.0), "falling": (-2.0, 9.0)}
FLAT_GRADIENT = 0.02
SETTLED_GRADIENT = 0.00001
"""The line through a table is an answer to quote, so its run goes on until the digits hold."""
LONG_WAY = 0.6
"""A move of the line that is plain to see, in the students' scores."""
HOPELESS_MSE = 1_000_000
MOST_ITERATIONS = 200


def students(values: kit.Values) -> kit.Dataset:
    random = np.random.default_rng(values["seed"])
    hours = random.uniform(1, 9, (40, 1)).round(1)
    score = (2 + 0.75 * hours[:, 0] + random.normal(0, 0.8, 40)).clip(0, 10).round(1)
    names, about = ((TEXT("data.hours"),), TEXT("data.score")), TEXT("data.about")
    return kit.Dataset(hours[:30], score[:30], hours[30:], score[30:], *names, about=about)


class Scale(NamedTuple):
    """How large a table's numbers are, since "flat" and "hopeless" depend on their units."""

    width: float
    """The range of x."""
    size: float = 1
    """How many times larger the targets are than the students' scores."""
    spread: float = 1
    """How many times wider they vary."""
    settled: float = FLAT_GRADIENT

    def tidied(self, fit: loop.Fit) -> loop.Fit:
        """With zero for whatever is only rounding error."""
        height, error = 6 * self.size, self.spread**2
        sizes = {"iteration": 0, "slope": height / self.width}
        sizes |= {"train_mse": error, "validation_mse": error}
        numbers = fit._asdict().items()
        return loop.Fit._make(n and kit.denoised(n, sizes.get(name, height)) for name, n in numbers)


@dataclass(frozen=True, kw_only=True, eq=False)
class Descent(kit.State):
    training: kit.Loop[loop.Training]
    history: kit.History[loop.Fit]
    best: loop.Fit
    scale: Scale
    last_rate: float = 0


def start(settings: kit.Settings) -> Descent:
    data, scale = settings.data, Scale(float(np.ptp(settings.data.X)))
    if settings.word("dataset") != "students":  # Their scores are about 6, give or take 2.
        size, spread = math.sqrt(np.mean(data.y**2)) / 6, float(data.y.std()) / 2
        scale = Scale(scale.width, size, spread, settled=SETTLED_GRADIENT * spread)
    w, b = (scale.size * value for value in STARTS[settings.word("start")])
    training = kit.Loop.of(loop.start, data.X, data.y, data.X_test, data.y_test, w=w, b=b)
    rows, fit = training.now
    best = scale.tidied(loop.measure(rows, *linear.least_squares(rows.z, rows.y)))
    history = kit.History.of(scale.tidied(fit))
    return Descent(settings=settings, training=training, history=history, best=best, scale=scale)


def update(state: Descent, event: kit.Event) -> Descent:
    if not isinstance(event, kit.Step):
        return state
    rate = state.settings.number("learning_rate")
    training = state.training.then(loop.step, rate=rate)
    history = state.history.then(state.scale.tidied(training.now.fit))
    moved = replace(state, training=training, history=history, last_rate=rate)
    return replace(moved, status=_status(moved))


def _status(state: Descent) -> str:
    before, now, scale = state.history.before, state.history.now, state.scale
    if not now.train_mse <= HOPELESS_MSE * scale.size**2:
        return "diverged"
    if now.iteration < MOST_ITERATIONS:
        return "converged" if steepness(now) < scale.settled else "running"
    if steepness(now) < FLAT_GRADIENT * scale.spread:
        return "converged"
    if kind_of_step(state) in ("overshoot", "uphill"):
        return "diverged"
    return "bouncing" if jumped_past(before, now) else "capped"


def kind_of_step(state: Descent) -> str:
    """What the last iteration did, as the name of its sentence."""
    before, now, spread = state.history.before, state.history.now, state.scale.spread
    if steepness(now) < min(0.999 * steepness(before), FLAT_GRADIENT * spread):
        return "last_digits"
    if math.isclose(now.train_mse, before.train_mse, rel_tol=1e-9):
        return "mirrored" if jumped_past(before, now) else "no_progress"
    gap_before, gap = (fit.train_mse - state.best.train_mse for fit in (before, now))
    if gap > gap_before:
        return "overshoot" if jumped_past(before, now) else "uphill"
    if jumped_past(before, now):
        return "jumped_past"
    if gap_before < 0.25 * spread**2:
        return "fine_tuning"
    if gap >= 0.85 * gap_before:
        return "small_step"
    moved = math.hypot(now.w - before.w, now.b - before.b)
    return "big_step" if moved > LONG_WAY * max(state.scale.size, spread) else "closer"


def steepness(fit: loop.Fit) -> float:
    return math.hypot(fit.grad_w, fit.grad_b)


def jumped_past(before: loop.Fit, after: loop.Fit) -> bool:
    """The gradient turned round, so the best line now lies behind."""
    return before.grad_w * after.grad_w + before.grad_b * after.grad_b < 0
