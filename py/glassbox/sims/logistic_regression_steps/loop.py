"""A model in training: how it starts, learns from one row after another, and is scored."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glassbox.ml import logistic_regression as logistic

Array = NDArray[Any]


class Visit(NamedTuple):
    """A row, with the parameters and the learning rate that it met."""

    row: int
    w: Array
    b: float
    alpha: float


class Model(NamedTuple):
    w: Array
    b: float
    X: Array  # X and X_test are standardized.
    y: Array
    X_test: Array
    y_test: Array
    shuffle: bool
    seed: int
    updates: int = 0
    last: Visit | None = None


class Scores(NamedTuple):
    cost: float
    train_accuracy: float
    test_accuracy: float | None


def start(X: Array, y: Array, X_test: Array, y_test: Array, shuffle: bool, seed: int) -> Model:
    scaled, scaled_test = logistic.standardize(X, X), logistic.standardize(X_test, X)
    return Model(np.zeros(X.shape[1]), 0.0, scaled, y, scaled_test, y_test, shuffle, seed)


def rows_to_come(model: Model) -> Array:
    """The rest of the present epoch."""
    epoch, done = divmod(model.updates, len(model.y))
    return logistic.visiting_order(len(model.y), model.shuffle, model.seed, epoch)[done:]


def learn(model: Model, alpha: float, rows: int) -> Model:
    """Update on the next rows, which all lie within the present epoch."""
    w, b = model.w, model.b
    for row in rows_to_come(model)[:rows].tolist():
        met, x, y = (row, w, b), model.X[row], int(model.y[row])
        y_hat = float(logistic.sigmoid(logistic.score(w, b, x)))
        # A copy, because `w -= …` in the update would otherwise rewrite the past.
        w, b = logistic.update(w.copy(), b, x, y, y_hat, alpha)
    return model._replace(w=w, b=float(b), updates=model.updates + rows, last=Visit(*met, alpha))


def chances(model: Model, X: Array) -> Array:
    return logistic.sigmoid(logistic.score(model.w, model.b, X))


def measure(model: Model) -> Scores:
    z, tested = logistic.score(model.w, model.b, model.X), len(model.y_test)
    return Scores(
        float(np.mean(logistic.log_loss(z, model.y))),
        logistic.accuracy(logistic.sigmoid(z), model.y),
        logistic.accuracy(chances(model, model.X_test), model.y_test) if tested else None,
    )


def readouts(model: Model) -> dict[str, float | None]:
    weights = {f"w{number}": w for number, w in enumerate(model.w.tolist(), start=1)}
    epoch = model.updates // len(model.y)
    return {"epoch": epoch, **weights, "b": model.b, **measure(model)._asdict()}
