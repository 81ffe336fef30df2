"""The state of a training run, and how it moves on."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Dataset,
    Event,
    Settings,
    State,
    Step,
    Text,
    Values,
    cached,
    denoised,
)
from glassbox.ml import linear_regression as linear

TEXT = Text(__file__)
STARTS = {"zero": (0.0, 0.0), "steep": (5.0, 2.0), "falling": (-2.0, 9.0)}
FLAT_GRADIENT = 0.02
SETTLED_GRADIENT = 0.00001
"""The line through a table is an answer to quote, so its run goes on until the digits hold."""
HOPELESS_MSE = 1_000_000
MOST_ITERATIONS = 200
# About what the students' scores have. Another table is measured against these.
SCORE_SIZE, SCORE_SPREAD = 6.0, 2.0


def students(values: Values) -> Dataset:
    random = np.random.default_rng(values["seed"])
    hours = random.uniform(1, 9, (40, 1)).round(1)
    score = (2 + 0.75 * hours[:, 0] + random.normal(0, 0.8, 40)).clip(0, 10).round(1)
    names = (TEXT("data.hours"),), TEXT("data.score")
    return Dataset(hours[:30], score[:30], hours[30:], score[30:], *names, about=TEXT("data.about"))


class Problem(NamedTuple):
    """What stays fixed during a run."""

    data: Dataset
    z: Array
    z_validation: Array
    best: tuple[float, float]
    least_mse: float
    size: float
    """How many times larger the targets are than quiz scores: it scales starts and divergence."""
    spread: float
    """How many times wider they vary: it scales how flat a gradient must be."""
    settled: float
    """The steepness at which a run stops before its last iteration."""


class Row(NamedTuple):
    """The model after some number of iterations. The fields are readouts."""

    iteration: int
    w: float
    b: float
    grad_w: float
    grad_b: float
    train_mse: float
    validation_mse: float | None

    @property
    def steepness(self) -> float:
        return math.hypot(self.grad_w, self.grad_b)


@dataclass(frozen=True, kw_only=True, eq=False)
class Training(State):
    problem: Problem
    rows: tuple[Row, ...]
    rates: tuple[float, ...] = ()
    """The learning rate of each iteration so far."""

    @property
    def now(self) -> Row:
        return self.rows[-1]


@cached
def _problem(data: Dataset, is_table: bool) -> Problem:
    x = data.X[:, 0]
    z, z_validation = linear.standardize(x, x), linear.standardize(data.X_test[:, 0], x)
    best = linear.least_squares(z, data.y)
    size = float(np.sqrt(np.mean(data.y**2))) / SCORE_SIZE if is_table else 1.0
    spread = float(data.y.std()) / SCORE_SPREAD if is_table else 1.0
    least_mse = _error(linear.predict(*best, z), data.y, spread)
    settled = spread * (SETTLED_GRADIENT if is_table else FLAT_GRADIENT)
    return Problem(data, z, z_validation, best, least_mse, size, spread, settled)


def _error(y_hat: Array, y: Array, spread: float) -> float:
    return denoised(linear.mse(y_hat, y), spread**2)


def _measured(problem: Problem, iteration: int, w: float, b: float) -> Row:
    data, spread = problem.data, problem.spread
    y_hat, held_out = (linear.predict(w, b, z) for z in (problem.z, problem.z_validation))
    numbers = w, b, *linear.gradients(y_hat, data.y, problem.z)
    w, b, grad_w, grad_b = (denoised(each, SCORE_SIZE * problem.size) for each in numbers)
    validation_mse = _error(held_out, data.y_test, spread) if len(data.y_test) else None
    return Row(iteration, w, b, grad_w, grad_b, _error(y_hat, data.y, spread), validation_mse)


def in_own_units(problem: Problem, w: float, b: float) -> tuple[float, float]:
    """The slope and intercept of the same line against x, as the plot shows it."""
    x = problem.data.X[:, 0]
    ends = np.array([x.min(), x.max()])
    left, right = linear.predict(w, b, linear.standardize(ends, x)).tolist()
    slope = denoised(right - left, right) / float(np.ptp(x))
    return slope, denoised(left - slope * float(x.min()), abs(left) + abs(right))


def start(settings: Settings) -> Training:
    problem = _problem(settings.data, settings.word("dataset") != "students")
    w, b = (problem.size * value for value in STARTS[settings.word("start")])
    return Training(settings=settings, problem=problem, rows=(_measured(problem, 0, w, b),))


def next_line(state: Training) -> tuple[float, float]:
    now = state.now
    return linear.update(
        now.w, now.b, now.grad_w, now.grad_b, state.settings.number("learning_rate")
    )


def update(state: Training, event: Event) -> Training:
    if not isinstance(event, Step):
        return state
    row = _measured(state.problem, len(state.rows), *next_line(state))
    rates = (*state.rates, state.settings.number("learning_rate"))
    status = _status(state.problem, state.now, row)
    return replace(state, rows=(*state.rows, row), rates=rates, status=status)


def _status(problem: Problem, before: Row, row: Row) -> str:
    if not row.train_mse <= HOPELESS_MSE * problem.size**2:
        return "diverged"
    if row.iteration < MOST_ITERATIONS:
        return "converged" if row.steepness < problem.settled else "running"
    if row.steepness < FLAT_GRADIENT * problem.spread:
        return "converged"
    if kind_of_step(problem, before, row) in ("overshoot", "uphill"):
        return "diverged"
    return "bouncing" if jumped_past(before, row) else "capped"


def kind_of_step(problem: Problem, before: Row, after: Row) -> str:
    """What an iteration did, as the name of its sentence."""
    if after.steepness < min(0.999 * before.steepness, FLAT_GRADIENT * problem.spread):
        return "last_digits"
    if math.isclose(after.train_mse, before.train_mse, rel_tol=1e-9):
        return "mirrored" if jumped_past(before, after) else "no_progress"
    gap_before, gap = (row.train_mse - problem.least_mse for row in (before, after))
    if gap > gap_before:
        return "overshoot" if jumped_past(before, after) else "uphill"
    if jumped_past(before, after):
        return "jumped_past"
    if gap_before < 0.25 * problem.spread**2:
        return "fine_tuning"
    return "big_step" if gap < 0.85 * gap_before else "small_step"


def jumped_past(before: Row, after: Row) -> bool:
    """The gradient turned round, so the best line now lies behind."""
    return before.grad_w * after.grad_w + before.grad_b * after.grad_b < 0
