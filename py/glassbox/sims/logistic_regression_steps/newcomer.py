"""The learner's own case: where it starts, what can be typed for it, and the model's answer."""

from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import logistic_regression as logistic

from . import loop

FIELDS = ("feature1", "feature2", "feature3")
HUMAN_RANGE = np.array([(20, 10, 0), (1000, 100, 120)])
ROOM = 10
"""How many times their own range a new case may lie beyond the rows, unless it is a patient."""


class Answer(NamedTuple):
    x: kit.Array
    z: float
    y_hat: float
    knob: kit.Array
    """Where the case is drawn: at the edge of the map, if it lies beyond."""
    shading: float
    """The probability that the map shows there."""


def on_slice(points: kit.Array, data: kit.Dataset) -> kit.Array:
    """Spots on the map as scaled rows, with any third feature at its training mean."""
    rows = np.tile(data.X.mean(axis=0), (len(points), 1))
    rows[:, :2] = points
    return logistic.standardize(rows, data.X)


@kit.cached
def _placed(case: kit.Array, data: kit.Dataset) -> tuple[kit.Array, kit.Array, kit.Array]:
    left, right, bottom, top = kit.Plane.of(data).area
    knob = case[:2].clip((left, bottom), (right, top))
    return logistic.standardize(case, data.X), knob, on_slice(knob[None], data)[0]


def answer(model: loop.Model, data: kit.Dataset, case: kit.Array) -> Answer:
    x, knob, shaded = _placed(case, data)
    z = logistic.score(model.w, model.b, x)
    return Answer(x, float(z), float(logistic.sigmoid(z)), knob, float(loop.chances(model, shaded)))


def _digits(data: kit.Dataset) -> list[int]:
    """For each feature, the decimal places that are enough to type a value in."""
    return [-int(power) for power in np.floor(np.log10(data.X.std(axis=0)) - 0.9)]


def tidied(values: kit.Array, data: kit.Dataset) -> kit.Array:
    return np.array([*map(round, values.tolist(), _digits(data))])


def first(data: kit.Dataset) -> kit.Array:
    """Off to one side, where it hides few rows and is not already on the 50% line."""
    case = data.X.mean(axis=0) + data.X.std(axis=0) * np.array([-1.5, 1.1, 0])[: data.X.shape[1]]
    return tidied(case.clip(data.X.min(axis=0), data.X.max(axis=0)), data)


@kit.cached
def fields(data: kit.Dataset, case: kit.Array, human: bool) -> list[kit.Field]:
    """Each reaches well beyond the training rows, but not below 0 for what is never negative."""
    least, most = data.X_all.min(axis=0), data.X_all.max(axis=0)
    room = ROOM * (most - least)
    low = tidied(np.where(least >= 0, np.maximum(least - room, 0), least - room), data)
    ends = HUMAN_RANGE if human else (low, tidied(most + room, data))
    columns = data.features, case, *ends, [10.0**-digits for digits in _digits(data)]
    return [
        kit.Field(name, label, *map(float, numbers))
        for name, label, *numbers in zip(FIELDS, *columns, strict=False)
    ]
