"""The present points with their fits, and what the learner can do to them."""

from dataclasses import dataclass, replace

import numpy as np

from glassbox import kit

from .loop import Fit
from .verdict import Trial, fitting_of, trial_of, true_curve

TEXT = kit.Text(__file__)
TEST_POINTS = 20
SEEDS = 1_000_000
ROOM = 2.5
"""The suit reaches this many typical training misses (√MSE) to either side of the curve."""
HAIR = 1e-5
"""Even the tightest suit allows for this share of the variance, which is too little to see."""


def sine(values: kit.Values) -> kit.Dataset:
    """More points or more noise keep the points that were there: only the seed draws anew."""

    def draw(stream: int, count: int) -> tuple[kit.Array, kit.Array]:
        x, error = np.random.default_rng([values["seed"], stream]).uniform(-1, 1, (count, 2)).T
        return x[:, None], true_curve(x) + values["noise"] * error

    key = "data.about" if values["noise"] else "data.about_exact"
    about = TEXT(key, train=values["sample_size"], test=TEST_POINTS)
    return kit.Dataset(
        *draw(0, values["sample_size"]), *draw(1, TEST_POINTS), ("x",), "y", about=about
    )


@dataclass(frozen=True, kw_only=True, eq=False)
class Fitting(kit.State):
    fitting: kit.Loop[dict[int, Fit]]
    trial: Trial | None
    """None without fits or without test points."""
    fitted: kit.Settings
    """The settings that the fits were made with. They outlast a Set, which replaces `settings`."""

    @property
    def degree(self) -> int:
        return self.settings.integer("degree")

    @property
    def fits(self) -> dict[int, Fit]:
        return {} if self.status == "diverged" else self.fitting.now

    @property
    def fit(self) -> Fit | None:
        return self.fits.get(self.degree)

    @property
    def simulated(self) -> bool:
        return self.settings.word("dataset") == "sine"


def start(settings: kit.Settings) -> Fitting:
    data, degree, ridge = settings.data, settings.integer("degree"), settings.number("ridge")
    fitting = fitting_of(data, ridge)
    status, trial = "idle" if degree in fitting.now else "no_unique_fit", None
    if not kit.finite([fit.train_mse + (fit.test_mse or 0) for fit in fitting.now.values()]):
        status = "diverged"
    elif fitting.now and len(data.y_test):
        trial = trial_of(data, ridge, settings.word("dataset") == "sine")
        status = trial.verdicts[degree].status if degree in fitting.now else status
    return Fitting(settings=settings, status=status, fitting=fitting, trial=trial, fitted=settings)


def _keeping_edits(before: kit.Settings, settings: kit.Settings) -> kit.Settings:
    """Points that were moved or removed by hand stay so when the noise or the sample changes."""
    if before.edits is None or before.loaded is None or settings.edits is not None:
        return settings
    drawn, edited = _points(before.loaded), _points(before.edits)
    gone = {x for x, y in drawn if (x, y) not in edited}
    kept = [(x, y) for x, y in _points(settings.data) if x not in gone]
    rows = np.reshape([*kept, *(point for point in edited if point not in drawn)], (-1, 2))
    return settings.with_data(settings.data.with_rows(rows[:, :1], rows[:, 1]))


def _points(data: kit.Dataset) -> list[tuple[float, float]]:
    return list(zip(data.X[:, 0].tolist(), data.y.tolist(), strict=True))


def can_resample(settings: kit.Settings) -> bool:
    """Another seed draws new points, or splits a table anew."""
    return settings.is_open("seed") and len(settings.data.y_test) > 0


def update(state: Fitting, event: kit.Event) -> Fitting:
    settings, data = state.settings, state.settings.data
    editable = range(0 if settings.in_level else len(data.y))
    match event:
        case kit.Set("overlay"):
            return replace(state)
        case kit.Set():
            return start(_keeping_edits(state.fitted, settings))
        case kit.Drag("points", index, x, y) if index in editable:
            return start(settings.with_data(data.moved(index, [x], y)))
        case kit.Remove("points", index) if index in editable:
            return start(settings.with_data(data.removed(index)))
        case kit.Press("resample") if can_resample(settings):
            return start(settings.changed(seed=(settings.integer("seed") + 1) % SEEDS))
    return state


def room(fit: Fit, data: kit.Dataset) -> float:
    """How far the suit reaches from the curve."""
    return ROOM * float(np.sqrt(max(fit.train_mse, HAIR * data.y_all.var())))


def rips(fit: Fit, data: kit.Dataset) -> kit.Array:
    """Which test points lie outside the suit."""
    return np.abs(data.y_test - fit.test_y_hat) > room(fit, data)
