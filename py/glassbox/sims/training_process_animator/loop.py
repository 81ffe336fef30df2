"""The training loop. The sim and its notebook both run this file."""

from typing import NamedTuple

import numpy as np

from glassbox.ml import linear_regression as linear
from glassbox.ml.linear_regression import Column


class Rows(NamedTuple):
    x: Column
    z: Column
    y: Column
    z_validation: Column
    y_validation: Column


class Fit(NamedTuple):
    """A line, and how well it does. The fields are the readouts."""

    iteration: int
    w: float
    b: float
    grad_w: float
    grad_b: float
    train_mse: float
    validation_mse: float | None
    slope: float
    intercept: float


class Training(NamedTuple):
    rows: Rows
    fit: Fit


def start(X: Column, y: Column, X_test: Column, y_test: Column, w: float, b: float) -> Training:
    x = X[:, 0]
    rows = Rows(x, linear.standardize(x, x), y, linear.standardize(X_test[:, 0], x), y_test)
    return Training(rows, measure(rows, w, b))


def step(training: Training, rate: float) -> Training:
    rows, fit = training
    w, b = linear.update(fit.w, fit.b, fit.grad_w, fit.grad_b, rate)
    return Training(rows, measure(rows, w, b, fit.iteration + 1))


def measure(rows: Rows, w: float, b: float, iteration: int = 0) -> Fit:
    y_hat = linear.predict(w, b, rows.z)
    train_mse, validation_mse = linear.mse(y_hat, rows.y), None
    if len(rows.y_validation):
        validation_mse = linear.mse(linear.predict(w, b, rows.z_validation), rows.y_validation)
    grad_w, grad_b = linear.gradients(y_hat, rows.y, rows.z)
    # The same line in the table's own units, from its heights at the outermost rows.
    left, right = np.argmin(rows.x), np.argmax(rows.x)
    slope = float((y_hat[right] - y_hat[left]) / (rows.x[right] - rows.x[left]))
    intercept = float(y_hat[left] - slope * rows.x[left])
    return Fit(iteration, w, b, grad_w, grad_b, train_mse, validation_mse, slope, intercept)
