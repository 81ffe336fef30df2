"""The two plots: the curve among the points, and the errors of every degree."""

import numpy as np

from glassbox.kit import (
    Area,
    Array,
    Axis,
    Boxes,
    Crowd,
    Dataset,
    Dots,
    Labels,
    Line,
    Mark,
    Panel,
    Segments,
    cached,
    charts,
)
from glassbox.ml import polynomial_regression as polynomial

from .fits import HIGHEST_DEGREE, Fit, basis, fits_by_degree, true_curve
from .many import many_fits
from .model import TEXT, Fitting, rips, room

CURVE_POINTS = 200
CROWDED = 100


@cached
def _frame(loaded: Dataset, simulated: bool) -> tuple[Axis, Axis, Array, list[Mark]]:
    """From the points as they were loaded, so that the axes hold still during a drag."""
    if simulated:
        x, y = Axis(-1.05, 1.05, "x"), Axis(-1.9, 1.9, "y")
    else:
        x = charts.axis_around(loaded.features[0], loaded.X, loaded.X_test, margin=0.04)
        y = charts.axis_around(loaded.target, loaded.y, loaded.y_test, margin=0.25)
    across = np.linspace(x.low, x.high, CURVE_POINTS)
    spot = np.array([-0.2])
    truth: list[Mark] = [
        Line(across, true_curve(across), color="grey", dash="dashed"),
        Labels(spot, true_curve(spot), TEXT("plot.truth"), color="grey", side="right", gap=12),
    ]
    return x, y, across, truth if simulated else []


@cached
def _dots(data: Dataset) -> tuple[Dots, Dots]:
    size = 5 if len(data.y) <= CROWDED else 3
    held_out = TEXT("plot.test") if len(data.y_test) else ""
    return (
        Dots(
            data.X_test[:, 0],
            data.y_test,
            color="orange",
            size=size - 0.5,
            hollow=True,
            name=held_out,
        ),
        Dots(data.X[:, 0], data.y, size=size + 0.5, name=TEXT("plot.train")),
    )


def _near(heights: Array, y: Axis) -> Array:
    """A wild curve stops a little way outside the picture, so that it glides back in good time."""
    span = y.high - y.low
    return heights.clip(y.low - span, y.high + span)


def _fit_marks(state: Fitting, fit: Fit, across: Array, y: Axis) -> list[Mark]:
    data, many = state.settings.data, many_fits(state)
    T = basis(across, data, state.degree)
    curve = polynomial.predict(T, fit.c)
    if many:
        curves = np.array([polynomial.predict(T, c) for c in many.c])
        average = _near(curves.mean(axis=0), y)
        around: list[Mark] = [
            Line(across, _near(curves, y), color="purple", width=1, opacity=0.3, glide=True),
            Line(across, average, color="green", width=3, name=TEXT("plot.average"), glide=True),
        ]
    else:
        reach, torn = room(fit, data), rips(fit, data)
        outline = _near(np.append(curve + reach, curve[::-1] - reach), y)
        x_test = data.X_test[:, 0]
        # A point that fits gets a segment of no length, so that rips grow and shrink as they glide.
        edge = data.y_test.clip(fit.test_y_hat - reach, fit.test_y_hat + reach)
        around = [
            Area(
                np.append(across, across[::-1]), outline, color="purple", opacity=0.14, glide=True
            ),
            Segments(
                x_test,
                data.y_test,
                x_test,
                _near(edge, y),
                color="orange",
                width=2.5,
                opacity=torn * 0.9,
                glide=True,
            ),
        ]
    line = Line(across, _near(curve, y), color="purple", width=3, name=TEXT("plot.fit"), glide=True)
    return [*around, line]


def fit_panel(state: Fitting) -> Panel:
    settings, data, fit = state.settings, state.settings.data, state.fit
    x, y, across, truth = _frame(settings.loaded or data, state.simulated)
    points = Crowd("points", TEXT("plot.points"), data.X[:, 0], data.y, drag="xy", removable=True)
    title = TEXT(f"verdict.{state.status}", degree=state.degree)
    described = "plot.fit_description" if fit else "plot.no_fit_description"
    facts = {"x": x.label, "y": y.label, "rows": len(data.y), **(fit._asdict() if fit else {})}
    return Panel(
        id="fit",
        title=title,
        description=TEXT(described, title=title, **facts),
        x=x,
        y=y,
        marks=(*truth, *(_fit_marks(state, fit, across, y) if fit else ()), *_dots(data)),
        crowds=() if settings.in_level else (points,),
    )


@cached
def _error_axis(loaded: Dataset) -> Axis:
    """It holds still during a drag, and wild errors run off it rather than squash the others."""
    spread, fits = float(loaded.y.var()) or 1.0, fits_by_degree(loaded, 0.0).values()
    train = [fit.train_mse for fit in fits]
    test = [fit.test_mse for fit in fits if fit.test_mse is not None]
    low = max(spread / 1e8, min([spread, *train, *test]), min([spread, *(test or train)]) / 10)
    high = min(100 * spread, max([spread, *test]))
    return charts.log_axis(TEXT("plot.mse"), low, high)


def error_panel(state: Fitting) -> Panel:
    data, fit = state.settings.data, state.fit
    degrees = np.array(list(state.fits), dtype=float)
    train = np.array([each.train_mse for each in state.fits.values()])
    y = _error_axis(state.settings.loaded or data)
    if fit and not state.settings.edits:
        # The chosen degree is always on the chart.
        errors = [error for error in (fit.train_mse, fit.test_mse) if error and error < np.inf]
        low = max(min([y.low, *errors]), y.low / 1e8)
        y = charts.log_axis(y.label, low, max([y.high, *errors]))
    here = degrees == state.degree
    marks: list[Mark] = [
        Boxes(
            state.degree - 0.4,
            y.low,
            state.degree + 0.4,
            y.high,
            color="purple",
            opacity=0.16,
            glide=True,
        ),
        Line(degrees, train, color="blue", label=TEXT("plot.train")),
        Dots(degrees, train, size=2.5 + 2.5 * here),
    ]
    description = TEXT("plot.errors_untested")
    if trial := state.trial:
        test, least = np.array(list(trial.errors.values())), trial.errors[trial.best]
        good = np.array([verdict.status == "good_fit" for verdict in trial.verdicts.values()])
        guess, lowest = np.clip([trial.guess_mse, least], y.low, y.high)
        marks += [
            Segments(
                0.5, guess, HIGHEST_DEGREE + 0.5, guess, color="grey", name=TEXT("plot.guess")
            ),
            Dots(
                degrees[good],
                test[good],
                color="green",
                size=8,
                opacity=0.35,
                name=TEXT("plot.good") if good.any() else "",
            ),
            Line(degrees, test, color="orange", dash="dashed", label=TEXT("plot.test")),
            Dots(degrees, test, color="orange", size=2.5 + 2.5 * here, hollow=True),
            Labels(trial.best, lowest, TEXT("plot.best"), color="orange", side="above", gap=10),
        ]
        description = TEXT("plot.errors_description", best=trial.best, least=least)
    if fit:
        description += " " + TEXT("plot.errors_now", degree=state.degree, train_mse=fit.train_mse)
    return Panel(
        id="errors",
        title=TEXT("plot.errors"),
        description=description,
        x=Axis(0.5, HIGHEST_DEGREE + 0.5, TEXT("settings.degree.label"), ticks="whole"),
        y=y,
        marks=marks,
    )
