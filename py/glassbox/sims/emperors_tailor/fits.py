"""The fits of every degree to a set of points."""

from typing import NamedTuple

import numpy as np

from glassbox.kit import Array, Dataset, cached
from glassbox.ml import polynomial_regression as polynomial

HIGHEST_DEGREE = 14


def true_curve(x: Array) -> Array:
    y: Array = np.sin(np.pi * x)
    return y


class Fit(NamedTuple):
    c: Array
    train_mse: float
    test_mse: float | None
    test_y_hat: Array


def distinct_x(data: Dataset) -> int:
    return len(set(data.X[:, 0].tolist()))


def basis(x: Array, data: Dataset, degree: int = HIGHEST_DEGREE) -> Array:
    return polynomial.chebyshev(polynomial.rescale(x, data.X[:, 0]), degree)


@cached
def _rounding_floor(data: Dataset) -> float:
    return 1e-12 * float(data.y.var()) + 1e-20 * float(np.mean(data.y**2))


def tidied(error: float, data: Dataset) -> float:
    """Zero for an MSE that is too small to tell from rounding error: the fit is exact."""
    return 0.0 if abs(error) <= _rounding_floor(data) else error


@cached
def fits_by_degree(data: Dataset, ridge: float) -> dict[int, Fit]:
    """For the degrees that the points can pin down."""
    distinct = distinct_x(data)
    if distinct < 2:
        return {}
    both = basis(np.append(data.X, data.X_test), data)
    T, T_test = both[: len(data.y)], both[len(data.y) :]
    # A penalty picks one curve out of the many that fit equally well.
    highest = HIGHEST_DEGREE if ridge else min(distinct - 1, HIGHEST_DEGREE)
    while highest and not ridge and not polynomial.has_one_best_fit(T[:, : highest + 1]):
        highest -= 1
    fits = {}
    for degree in range(1, highest + 1):
        c = polynomial.fit(T[:, : degree + 1], data.y, ridge)
        y_hat = polynomial.predict(T_test, c)
        train_mse = tidied(polynomial.mse(polynomial.predict(T, c), data.y), data)
        test_mse = tidied(polynomial.mse(y_hat, data.y_test), data) if len(y_hat) else None
        fits[degree] = Fit(c, train_mse, test_mse, y_hat)
    return fits
