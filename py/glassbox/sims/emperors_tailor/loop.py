"""The fits of every degree to a set of points. The sim and its notebook both run this file."""

from typing import NamedTuple

import numpy as np

from glassbox.ml import polynomial_regression as polynomial
from glassbox.ml.polynomial_regression import Numbers

HIGHEST_DEGREE = 14


class Fit(NamedTuple):
    c: Numbers
    train_mse: float
    test_mse: float | None
    y_hat: Numbers
    test_y_hat: Numbers


def basis(x: Numbers, X_train: Numbers, degree: int = HIGHEST_DEGREE) -> Numbers:
    return polynomial.chebyshev(polynomial.rescale(x, X_train[:, 0]), degree)


def rounding_error(y: Numbers) -> float:
    """An MSE that is no larger than this belongs to an exact fit."""
    return float(1e-12 * y.var() + 1e-20 * np.mean(y**2))


def tidied(error: float, rounding: float) -> float:
    return 0.0 if abs(error) <= rounding else error


def fit_all(
    X: Numbers, y: Numbers, X_test: Numbers, y_test: Numbers, ridge: float
) -> dict[int, Fit]:
    """The fit of each degree whose coefficients the points can pin down."""
    distinct = len(set(X[:, 0].tolist()))
    if distinct < 2:
        return {}
    both = basis(np.append(X, X_test), X)
    T, T_test = both[: len(y)], both[len(y) :]
    # A penalty picks one curve out of the many that fit equally well.
    highest = HIGHEST_DEGREE if ridge else min(distinct - 1, HIGHEST_DEGREE)
    while highest and not ridge and not polynomial.has_one_best_fit(T[:, : highest + 1]):
        highest -= 1
    fits, rounding = {}, rounding_error(y)
    for degree in range(1, highest + 1):
        c = polynomial.fit(T[:, : degree + 1], y, ridge)
        y_hat, test_y_hat = polynomial.predict(T, c), polynomial.predict(T_test, c)
        train_mse = tidied(polynomial.mse(y_hat, y), rounding)
        test_mse = tidied(polynomial.mse(test_y_hat, y_test), rounding) if len(y_test) else None
        fits[degree] = Fit(c, train_mse, test_mse, y_hat, test_y_hat)
    return fits
