"""The same degree fitted to many samples, which shows bias and variance."""

from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import polynomial_regression as polynomial

from .loop import basis, rounding_error, tidied
from .model import Fitting
from .verdict import true_curve

SAMPLES = 20


class Many(NamedTuple):
    coefficients: list[kit.Array]
    bias_squared: float | None
    """None on a table, where nobody knows the true curve."""
    variance: float
    as_written: bool
    """False if edited code departs from the formulas of those two."""


@kit.cached
def _many(
    data: kit.Dataset, degree: int, ridge: float, noise: float | None, seed: int
) -> Many | None:
    x, random = data.X[:, 0], np.random.default_rng([seed, 2])
    T = basis(x, data.X, degree)
    if noise is None:
        # A table cannot be measured again, so its rows are drawn with replacement: the bootstrap.
        draws = (random.random((SAMPLES, len(x))) * len(x)).astype(int)
        usable = [rows for rows in draws if ridge or polynomial.has_one_best_fit(T[rows])]
        fits = [polynomial.fit(T[rows], data.y[rows], ridge) for rows in usable]
    else:
        # Each draw of fresh noise is also used upside down. The noise then cancels out of the
        # average fit, whose gap to the true curve is pure bias even with so few samples.
        errors = noise * random.uniform(-1, 1, (SAMPLES // 2, len(x)))
        fits = [polynomial.fit(T, true_curve(x) + error, ridge) for error in (*errors, *-errors)]
    if len(fits) < 2:
        return None
    across = np.linspace(x.min(), x.max(), 200)
    T, truth, rounding = basis(across, data.X, degree), true_curve(across), rounding_error(data.y)
    curves = np.array([polynomial.predict(T, c) for c in fits])
    variance = polynomial.variance(curves)
    as_written = kit.agree(variance, curves.var(axis=0).mean(), data.y.var())
    if noise is None:
        return Many(fits, None, tidied(variance, rounding), as_written)
    bias = polynomial.bias_squared(curves, truth)
    as_written &= kit.agree(bias, np.mean((curves.mean(axis=0) - truth) ** 2), 1)
    return Many(fits, tidied(bias, rounding), tidied(variance, rounding), as_written)


def many_fits(state: Fitting) -> Many | None:
    """None while the overlay is off, or where the samples cannot pin down this degree."""
    settings = state.settings
    if not settings.flag("overlay") or state.fit is None:
        return None
    noise = settings.number("noise") if state.simulated else None
    ridge, seed = settings.number("ridge"), settings.integer("seed")
    return _many(settings.data, state.degree, ridge, noise, seed)
