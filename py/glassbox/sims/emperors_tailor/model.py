"""The present points with their fits, and what the learner can do to them."""

from dataclasses import dataclass, replace

import numpy as np

from glassbox.kit import (
    Array,
    Dataset,
    Drag,
    Event,
    Press,
    Remove,
    Set,
    Settings,
    State,
    Text,
    Values,
)

from .fits import Fit, fits_by_degree, true_curve
from .verdict import Trial, Verdict, trial_of

TEXT = Text(__file__)
TEST_POINTS = 20
SEEDS = 1_000_000
ROOM = 2.5
"""The suit reaches this many typical training misses (√MSE) to either side of the curve."""
HAIR = 1e-5
"""Even the tightest suit allows for this share of the variance, which is too little to see."""


def sine(values: Values) -> Dataset:
    """More points or more noise keep the points that were there: only the seed draws anew."""

    def draw(stream: int, count: int) -> tuple[Array, Array]:
        x, error = np.random.default_rng([values["seed"], stream]).uniform(-1, 1, (count, 2)).T
        return x[:, None], true_curve(x) + values["noise"] * error

    about = TEXT("data.about", train=values["sample_size"], test=TEST_POINTS)
    return Dataset(*draw(0, values["sample_size"]), *draw(1, TEST_POINTS), ("x",), "y", about=about)


@dataclass(frozen=True, kw_only=True, eq=False)
class Fitting(State):
    fits: dict[int, Fit]
    trial: Trial | None
    """None without fits or without test points."""
    fitted: Settings
    """The settings that the fits were made with. They outlast a Set, which replaces `settings`."""

    @property
    def degree(self) -> int:
        return self.settings.integer("degree")

    @property
    def fit(self) -> Fit | None:
        return self.fits.get(self.degree)

    @property
    def best(self) -> int | None:
        """The degree with the lowest test MSE."""
        return self.trial.best if self.trial else None

    @property
    def verdict(self) -> Verdict | None:
        return self.trial.verdicts.get(self.degree) if self.trial else None

    @property
    def simulated(self) -> bool:
        return self.settings.word("dataset") == "sine"


def start(settings: Settings) -> Fitting:
    data, degree, ridge = settings.data, settings.integer("degree"), settings.number("ridge")
    fits, trial = fits_by_degree(data, ridge), None
    status = "idle" if degree in fits else "no_unique_fit"
    if not np.isfinite([(fit.train_mse, fit.test_mse or 0) for fit in fits.values()]).all():
        status, fits = "diverged", {}
    if fits and len(data.y_test):
        trial = trial_of(data, ridge, settings.word("dataset") == "sine")
        status = trial.verdicts[degree].status if degree in fits else status
    return Fitting(settings=settings, status=status, fits=fits, trial=trial, fitted=settings)


def _keeping_edits(before: Settings, settings: Settings) -> Settings:
    """Points that were moved or removed by hand stay so when the noise or the sample changes."""
    if before.edits is None or before.loaded is None or settings.edits is not None:
        return settings
    drawn, edited = _points(before.loaded), _points(before.edits)
    gone = {x for x, y in drawn if (x, y) not in edited}
    kept = [(x, y) for x, y in _points(settings.data) if x not in gone]
    rows = np.reshape([*kept, *(point for point in edited if point not in drawn)], (-1, 2))
    return settings.with_data(settings.data.with_rows(rows[:, :1], rows[:, 1]))


def _points(data: Dataset) -> list[tuple[float, float]]:
    return list(zip(data.X[:, 0].tolist(), data.y.tolist(), strict=True))


def can_resample(settings: Settings) -> bool:
    """Another seed draws new points, or splits a table anew."""
    return settings.is_open("seed") and len(settings.data.y_test) > 0


def update(state: Fitting, event: Event) -> Fitting:
    settings, data = state.settings, state.settings.data
    editable = range(0 if settings.in_level else len(data.y))
    match event:
        case Set("overlay"):
            return replace(state)
        case Set():
            return start(_keeping_edits(state.fitted, settings))
        case Drag("points", index, x, y) if index in editable:
            return start(settings.with_data(data.moved(index, [x], y)))
        case Remove("points", index) if index in editable:
            return start(settings.with_data(data.removed(index)))
        case Press("resample") if can_resample(settings):
            return start(settings.changed(seed=(settings.integer("seed") + 1) % SEEDS))
    return state


def room(fit: Fit, data: Dataset) -> float:
    """How far the suit reaches from the curve."""
    return ROOM * float(np.sqrt(max(fit.train_mse, HAIR * data.y_all.var())))


def rips(fit: Fit, data: Dataset) -> Array:
    """Which test points lie outside the suit."""
    outside: Array = np.abs(data.y_test - fit.test_y_hat) > room(fit, data)
    return outside
