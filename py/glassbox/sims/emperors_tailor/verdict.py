"""What can truly be said of each degree.

polynomial.judge only ranks the degrees. All of them may be poor, and their order may be luck. So a
fit is also held against guessing the mean and, on the simulated wave, against the true curve.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import polynomial_regression as polynomial

from .loop import HIGHEST_DEGREE, Fit, basis, fit_all, rounding_error, tidied

NEGLIGIBLE = 0.001
"""Under this share of guessing's error, it no longer matters which degree is best."""
NOISES = 2
"""A good fit strays from the true curve by at most this many times the MSE of the noise,"""
STRAY_SHARES = (0.004, 0.2)
"""kept between these shares of a flat line's. The best straight line strays by 0.39 of it."""
ACROSS = np.linspace(-1, 1, 101)


def true_curve(x: kit.Array) -> kit.Array:
    return np.sin(np.pi * x)


WAVE = true_curve(ACROSS)


@kit.cached
def fitting_of(data: kit.Dataset, ridge: float) -> kit.Loop[dict[int, Fit]]:
    return kit.Loop.of(fit_all, data.X, data.y, data.X_test, data.y_test, ridge=ridge)


class Verdict(NamedTuple):
    status: str
    reason: str
    """The name of its sentence."""
    rival: int | None = None
    """The degree that the sentence compares this one with."""
    rival_mse: float | None = None
    stray: float | None = None
    """The MSE between the fit and the true curve."""


@kit.cached
def _least_strays() -> dict[int, float]:
    """How near each degree can come to the true curve, given as many exact points as it likes."""
    T = polynomial.chebyshev(ACROSS, HIGHEST_DEGREE)
    fits = {d: polynomial.fit(T[:, : d + 1], WAVE, 0.0) for d in range(1, HIGHEST_DEGREE + 1)}
    return {degree: polynomial.mse(polynomial.predict(T, c), WAVE) for degree, c in fits.items()}


@dataclass(frozen=True, eq=False)
class Trial:
    """The fits of all degrees, tried on the test points."""

    data: kit.Dataset
    ridge: float
    fits: dict[int, Fit]
    simulated: bool

    @cached_property
    def errors(self) -> dict[int, float]:
        return {degree: fit.test_mse or 0.0 for degree, fit in self.fits.items()}

    @cached_property
    def best(self) -> int:
        return polynomial.judge(self.errors, min(self.errors))[1]

    @property
    def least(self) -> float:
        return self.errors[self.best]

    @cached_property
    def guess_mse(self) -> float:
        guesses = np.full(len(self.data.y_test), kit.baseline.guess(self.data))
        return tidied(polynomial.mse(guesses, self.data.y_test), rounding_error(self.data.y))

    @cached_property
    def noise_mse(self) -> float:
        """The test MSE of the true curve itself."""
        return polynomial.mse(true_curve(self.data.X_test[:, 0]), self.data.y_test)

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        return {degree: self._verdict(degree) for degree in self.fits}

    def _verdict(self, degree: int) -> Verdict:
        error = self.errors[degree]
        if len(self.data.y_test) < kit.baseline.FEWEST_ROWS:
            return Verdict("too_few_points", "few_tested")
        if self.simulated and _least_strays()[degree] > self._allowed_stray:
            return Verdict("underfit", "stiff_for_wave")
        rank = polynomial.judge(self.errors, degree)[0]
        if negligible := error < NEGLIGIBLE * self.guess_mse:
            rank = "good_fit"
        elif rank == "good_fit" and self.ridge:
            unpenalized = trial_of(self.data, 0.0, self.simulated)
            rival = _clearly_better(unpenalized.errors, error)
            if rival and unpenalized._best_standing == "better":
                return Verdict("underfit", "penalized", *rival)
        if rank == "overfit" and self.simulated:
            return Verdict(rank, rank)
        if self._best_standing == "no_better":
            return Verdict("no_pattern", "no_pattern")
        if self._best_standing != "better":
            return Verdict("too_few_points", "luck", self.best, self.least)
        if rank == "good_fit":
            return self._among_the_best(degree, negligible)
        if rank == "underfit" and self.simulated:
            return Verdict("too_few_points", "unlucky")
        simpler = {each: mse for each, mse in self.errors.items() if each < degree}
        if rank == "underfit" and (rival := _clearly_better(simpler, error)):
            return Verdict("too_few_points", "swinging", *rival)
        return Verdict(rank, rank)

    def _among_the_best(self, degree: int, negligible: bool) -> Verdict:
        if self.simulated:
            stray = polynomial.mse(polynomial.predict(self._across, self.fits[degree].c), WAVE)
            if not stray <= self._allowed_stray:
                return Verdict("too_few_points", "strays", stray=stray)
        if self._standing(degree) != "better":
            return Verdict("too_few_points", "luck", degree, self.errors[degree])
        return Verdict("good_fit", "near_exact" if negligible else "good_fit")

    def _standing(self, degree: int) -> kit.baseline.Standing:
        y_hat = self.fits[degree].test_y_hat
        return kit.baseline.against_guessing(self.data, y_hat, tries=len(self.fits))

    @cached_property
    def _best_standing(self) -> kit.baseline.Standing:
        return self._standing(self.best)

    @cached_property
    def _across(self) -> kit.Array:
        return basis(ACROSS, self.data.X)

    @cached_property
    def _allowed_stray(self) -> float:
        flat = polynomial.mse(np.zeros_like(WAVE), WAVE)
        least, most = (share * flat for share in STRAY_SHARES)
        return min(max(NOISES * self.noise_mse, least), most)


def _clearly_better(errors: dict[int, float], error: float) -> tuple[int, float] | None:
    """The best of these degrees and its test MSE, if that is well under `error`."""
    best = min(errors, key=lambda degree: errors[degree], default=None)
    return (best, errors[best]) if best and polynomial.GOOD_WITHIN * errors[best] < error else None


@kit.cached
def trial_of(data: kit.Dataset, ridge: float, simulated: bool) -> Trial:
    return Trial(data, ridge, fitting_of(data, ridge).now, simulated)
