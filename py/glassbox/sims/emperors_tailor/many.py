"""The same degree fitted to many samples, which shows bias and variance."""

from typing import NamedTuple

import numpy as np

from glassbox.kit import Array, Dataset, cached
from glassbox.ml import polynomial_regression as polynomial

from .fits import basis, tidied, true_curve
from .model import Fitting

SAMPLES = 20


class Many(NamedTuple):
    c: Array
    """(fits, coefficients)."""
    bias_squared: float | None
    """None on a table, where nobody knows the true curve."""
    variance: float


def _remeasured(data: Dataset, T: Array, ridge: float, noise: float, seed: int) -> list[Array]:
    """The same x values with fresh noise.

    Each draw is also used upside down. The noise then cancels out of the average fit, whose gap to
    the true curve is pure bias even with so few samples.
    """
    errors = noise * np.random.default_rng([seed, 2]).uniform(-1, 1, (SAMPLES // 2, len(T)))
    samples = true_curve(data.X[:, 0]) + np.vstack([errors, -errors])
    return [polynomial.fit(T, y, ridge) for y in samples]


def _resampled(data: Dataset, T: Array, ridge: float, seed: int) -> list[Array]:
    """A table cannot be measured again, so its rows are drawn with replacement: the bootstrap."""
    draws = np.random.default_rng([seed, 2]).random((SAMPLES, len(T)))
    return [
        polynomial.fit(T[rows], data.y[rows], ridge)
        for rows in (draws * len(T)).astype(int)
        if ridge or polynomial.has_one_best_fit(T[rows])
    ]


@cached
def _many(data: Dataset, degree: int, ridge: float, noise: float | None, seed: int) -> Many | None:
    x = data.X[:, 0]
    T = basis(x, data, degree)
    if noise is None:
        fits = _resampled(data, T, ridge, seed)
    else:
        fits = _remeasured(data, T, ridge, noise, seed)
    if len(fits) < 2:
        return None
    across = np.linspace(x.min(), x.max(), 200)
    T_across = basis(across, data, degree)
    curves = np.array([polynomial.predict(T_across, c) for c in fits])
    bias = (
        None if noise is None else tidied(polynomial.bias_squared(curves, true_curve(across)), data)
    )
    return Many(np.array(fits), bias, tidied(polynomial.variance(curves), data))


def many_fits(state: Fitting) -> Many | None:
    """None while the overlay is off, or where the samples cannot pin down this degree."""
    settings = state.settings
    if not settings.flag("overlay") or state.fit is None:
        return None
    noise = settings.number("noise") if state.simulated else None
    ridge, seed = settings.number("ridge"), settings.integer("seed")
    return _many(settings.data, state.degree, ridge, noise, seed)
