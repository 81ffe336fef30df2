"""The state of a training run, and how it moves on by a stage, a patient or an epoch."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Dataset,
    Drag,
    Enter,
    Event,
    Set,
    Settings,
    State,
    Step,
    cached,
    charts,
)
from glassbox.ml import logistic_regression as logistic

STAGES = ("select", "score", "sigmoid", "loss", "update")
NEWCOMER_FIELDS = ("feature1", "feature2", "feature3")
BY_STAGE, BY_ROW = 3, 20
"""A guided run goes by stages until that many rows are done, then by rows, then by epochs."""
HOPELESS_WEIGHT = 1e100
"""Only edited code gets there: a true update is never larger than α times a scaled feature."""


class Problem(NamedTuple):
    """What stays fixed during a run. X and X_test are standardized."""

    data: Dataset
    X: Array
    X_test: Array


class Scores(NamedTuple):
    cost: float
    train_accuracy: float
    test_accuracy: float | None


class Visit(NamedTuple):
    """The latest row to be selected, with the parameters and the learning rate that it met."""

    row: int
    w: Array
    b: float
    rate: float


class Working(NamedTuple):
    """One row's way through the model."""

    x: Array
    z: float
    y_hat: float


@dataclass(frozen=True, kw_only=True, eq=False)
class Training(State):
    problem: Problem
    w: Array
    b: float = 0.0
    updates: int = 0
    stage: int = 0
    """From 1 to 5, or 0 before the first step. The update is made on entering stage 5."""
    traced: bool = False
    """Some row has been taken through all five stages, one at a time."""
    visit: Visit | None = None
    history: tuple[Scores, ...]
    """After 0, 1, 2 … whole epochs."""
    rates: tuple[tuple[float, int], ...] = ()
    """Each learning rate so far, with how many updates in a row it made."""
    newcomer: Array
    """The features of the learner's own case, in their original units."""
    asked: bool = False
    """The last thing that the learner did was to change the newcomer."""

    @property
    def epoch(self) -> int:
        return len(self.history) - 1

    @property
    def scores(self) -> Scores:
        return _scores(self.problem, self.w, self.b)


@cached
def _problem(data: Dataset) -> Problem:
    X, X_test = (logistic.standardize(rows, data.X) for rows in (data.X, data.X_test))
    return Problem(data, X, X_test)


@cached
def _scores(problem: Problem, w: Array, b: float) -> Scores:
    data = problem.data
    z = logistic.score(w, b, problem.X)
    held_out = logistic.sigmoid(logistic.score(w, b, problem.X_test))
    return Scores(
        float(np.mean(logistic.log_loss(z, data.y))),
        logistic.accuracy(logistic.sigmoid(z), data.y),
        logistic.accuracy(held_out, data.y_test) if len(data.y_test) else None,
    )


def working(w: Array, b: float, x: Array) -> Working:
    z = logistic.score(w, b, x)
    return Working(x, float(z), float(logistic.sigmoid(z)))


@cached
def _scaled(raw: Array, data: Dataset) -> Array:
    return logistic.standardize(raw, data.X)


def newcomer_working(state: Training) -> Working:
    return working(state.w, state.b, _scaled(state.newcomer, state.problem.data))


@cached
def _map_corners(data: Dataset) -> tuple[Array, Array]:
    x, y = charts.feature_axes(data)
    return np.array([x.low, y.low]), np.array([x.high, y.high])


def knob(state: Training) -> Array:
    """Where the newcomer is drawn: at the edge of the map, if it lies beyond."""
    return state.newcomer[:2].clip(*_map_corners(state.problem.data))


def shading_at_newcomer(state: Training) -> float:
    """The probability that the map shows under the knob: the third feature is left at its mean."""
    x = logistic.standardize(knob(state), state.problem.data.X[:, :2])
    return working(state.w[:2], state.b, x).y_hat


def tidy_steps(data: Dataset) -> Array:
    """For each feature, a power of ten that is fine enough to type a value in."""
    return np.asarray(10.0 ** np.floor(np.log10(data.X.std(axis=0)) - 0.9))


def tidied(values: Array, data: Dataset) -> Array:
    digits = -np.log10(tidy_steps(data)).round()
    return np.array([round(float(v), int(d)) for v, d in zip(values, digits, strict=True)])


def start(settings: Settings) -> Training:
    data = settings.data
    problem, features = _problem(data), data.X.shape[1]
    w = np.zeros(features)
    # Off to one side, where the newcomer hides few rows and is not already on the 50% line.
    newcomer = data.X.mean(axis=0) + data.X.std(axis=0) * np.array([-1.5, 1.1, 0])[:features]
    return Training(
        settings=settings,
        problem=problem,
        w=w,
        history=(_scores(problem, w, 0.0),),
        newcomer=tidied(newcomer.clip(data.X.min(axis=0), data.X.max(axis=0)), data),
    )


def guided_unit(state: Training) -> str:
    """The stride of Play at its default speed, which lengthens as the run goes on."""
    if state.updates < BY_STAGE:
        return "stage"
    return "patient" if state.updates < BY_ROW and not state.epoch else "epoch"


def update(state: Training, event: Event) -> Training:
    match event:
        case Step("guided"):
            return update(state, Step(guided_unit(state)))
        case Step("stage") if state.stage != len(STAGES) - 1:
            return _next_stage(state)
        case Step("epoch"):
            rows = len(state.problem.X)
            return _learn(state, rows - state.updates % rows)
        case Step():
            traced = state.traced or state.stage == len(STAGES) - 1
            return _learn(replace(state, traced=traced), 1)
        case Set("epochs") if state.status in ("running", "finished"):
            return replace(state, status=_status(state), asked=False)
        case Drag("newcomer", _, x, y):
            spot = tidied(np.array([x, y, *state.newcomer[2:]]), state.problem.data)
            return replace(state, newcomer=np.append(spot[:2], state.newcomer[2:]), asked=True)
        case Enter(field, value) if field in NEWCOMER_FIELDS[: len(state.w)]:
            newcomer = state.newcomer.copy()
            newcomer[NEWCOMER_FIELDS.index(field)] = value
            return replace(state, newcomer=newcomer, asked=True)
    return state


def _rows_to_come(state: Training) -> Array:
    settings, rows = state.settings, len(state.problem.X)
    order = logistic.visiting_order(
        rows, settings.flag("shuffle"), settings.integer("seed"), state.epoch
    )
    return order[state.updates % rows :]


def _next_stage(state: Training) -> Training:
    """Stages 1 to 4 only show the working: they change no parameter."""
    rate = state.settings.number("learning_rate")
    visit = Visit(int(_rows_to_come(state)[0]), state.w, state.b, rate)
    stage = state.stage % len(STAGES) + 1
    return replace(state, stage=stage, visit=visit, status="running", asked=False)


def _learn(state: Training, count: int) -> Training:
    """Update on the next rows, which all lie within the present epoch."""
    problem, rate = state.problem, state.settings.number("learning_rate")
    w, b = state.w, state.b
    rows = _rows_to_come(state)[:count]
    for x, y in zip(problem.X[rows], problem.data.y[rows].tolist(), strict=True):
        met = w, b
        y_hat = float(logistic.sigmoid(logistic.score(w, b, x)))
        # A copy, because a learner's `w -= …` would otherwise rewrite the past.
        w, b = logistic.update(w.copy(), b, x, y, y_hat, rate)
    if not np.abs(np.append(w, b)).max() < HOPELESS_WEIGHT:
        return replace(state, status="diverged", asked=False)
    b, updates, history, rates = float(b), state.updates + count, state.history, state.rates
    if updates % len(problem.X) == 0:
        history = (*history, _scores(problem, w, b))
    if rates and rates[-1][0] == rate:
        rates, count = rates[:-1], count + rates[-1][1]
    state = replace(
        state,
        w=w,
        b=b,
        updates=updates,
        stage=len(STAGES),
        visit=Visit(int(rows[-1]), *met, rate),
        history=history,
        rates=(*rates, (rate, count)),
        asked=False,
    )
    return replace(state, status=_status(state))


def at_end_of_epoch(state: Training) -> bool:
    return state.stage == len(STAGES) and state.updates % len(state.problem.X) == 0


def _status(state: Training) -> str:
    done = at_end_of_epoch(state) and state.epoch >= state.settings.integer("epochs")
    return "finished" if done else "running"


def overfitted_since(state: Training) -> int | None:
    """The epoch of the best test accuracy, if that has since fallen as training accuracy rose."""
    history, last = state.history, state.history[-1]
    if last.test_accuracy is None or state.epoch < 2:
        return None
    peak = max(range(1, len(history)), key=lambda epoch: history[epoch].test_accuracy or 0)
    fell = last.test_accuracy < (history[peak].test_accuracy or 0)
    return peak if fell and last.train_accuracy > history[peak].train_accuracy else None
