"""The three pictures: the line on the data, the errors, and the path over the contours."""

import math

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Contours,
    Dots,
    Heat,
    Labels,
    Line,
    Mark,
    Panel,
    Segments,
    Shade,
    cached,
    charts,
)
from glassbox.ml import linear_regression as linear

from .model import TEXT, Problem, Row, Training, in_own_units

EARLIER_LINES = 12
BOWL_CELLS = 36


def _line_color(state: Training) -> Shade:
    """Red at the start, green at the least possible error, by powers of ten in between."""
    problem = state.problem
    gap = max(state.now.train_mse - problem.least_mse, 0) / problem.spread**2
    return Shade("fit", 1 - math.log1p(gap / 0.1) / math.log1p(300))


@cached
def _frame(problem: Problem, first: Row) -> tuple[Axis, Axis, Dots, Dots]:
    data = problem.data
    x = charts.axis_around(data.features[0], data.X, data.X_test)
    y = charts.axis_around(data.target, data.y, data.y_test, first.b)
    train = Dots(data.X[:, 0], data.y, name=TEXT("plot.train"))
    held_out = TEXT("plot.validation") if len(data.y_test) else ""
    return (
        x,
        y,
        train,
        Dots(data.X_test[:, 0], data.y_test, color="orange", hollow=True, name=held_out),
    )


def _where_it_went(x: Axis, y: Axis, heights: Array) -> Labels:
    """Words at the edge, for a line that has left the picture."""
    middle = (x.low + x.high) / 2
    if heights.min() > y.high:
        return Labels(middle, y.high, TEXT("plot.above"), side="below", bold=True)
    words = TEXT("plot.below") if heights.max() < y.low else ""
    return Labels(middle, y.low, words, side="above", bold=True)


def fit_panel(state: Training) -> Panel:
    problem, now, data = state.problem, state.now, state.problem.data
    x, y, train, validation = _frame(problem, state.rows[0])
    ends = np.array([x.low, x.high])
    z_ends = linear.standardize(ends, data.X[:, 0])
    earlier = state.rows[-1 - EARLIER_LINES : -1]
    heights = np.array([linear.predict(row.w, row.b, z_ends) for row in earlier]).reshape(-1, 2)
    fading = 0.6 * 0.8 ** np.arange(len(earlier))[::-1]
    y_hat, line = (linear.predict(now.w, now.b, z) for z in (problem.z, z_ends))
    marks = (
        Segments(x.low, heights[:, 0], x.high, heights[:, 1], opacity=fading, width=1.5),
        Segments(train.x, data.y, train.x, y_hat, color="blue", opacity=0.35, glide=True),
        train,
        validation,
        Line(ends, line, color=_line_color(state), width=4, label=TEXT("plot.model"), glide=True),
        _where_it_went(x, y, line),
    )
    slope, intercept = in_own_units(problem, now.w, now.b)
    facts = {"slope": slope, "intercept": intercept, "train_mse": now.train_mse}
    description = TEXT("plot.fit_description", rows=len(data.y), x=x.label, y=y.label, **facts)
    return Panel(id="fit", title=TEXT("plot.fit"), description=description, x=x, y=y, marks=marks)


def error_panel(state: Training) -> Panel:
    rows, now = state.rows, state.now
    steps = np.arange(len(rows))
    train = np.array([row.train_mse for row in rows])
    marks: list[Mark] = [Line(steps, train, color="blue", label=TEXT("plot.train"))]
    marks.append(Dots(now.iteration, now.train_mse, size=3.5))
    first, highest, lowest = rows[0].train_mse, train.max(), state.problem.least_mse
    if now.validation_mse is not None:
        errors = np.array([row.validation_mse for row in rows])
        marks.append(
            Line(steps, errors, color="orange", dash="dashed", label=TEXT("plot.validation"))
        )
        marks.append(Dots(now.iteration, now.validation_mse, color="orange", size=3.5, hollow=True))
        first, highest = max(first, errors[0]), max(highest, errors.max())
    top = charts.top_above(highest, 1.1 * first)
    label = TEXT("plot.mse")
    log = state.settings.flag("log_scale")
    return Panel(
        id="errors",
        title=TEXT("plot.errors"),
        description=TEXT("plot.errors_description", first=rows[0].train_mse, **now._asdict()),
        x=charts.count_axis(TEXT("readouts.iteration"), now.iteration),
        y=charts.log_axis(label, max(lowest / 2, first / 1e6), top) if log else Axis(0, top, label),
        marks=marks,
        controls=("log_scale",),
    )


@cached
def _bowl(problem: Problem, first: Row) -> tuple[Axis, Axis, Heat, Contours]:
    w, b = problem.best
    reach = 1.3 * max(math.hypot(first.w - w, first.b - b), problem.spread)
    x, y = Axis(w - 1.5 * reach, w + 1.5 * reach, "w"), Axis(b - reach, b + reach, "b")
    area, z, target = charts.extent(x, y), problem.z, problem.data.y
    cells = charts.grid(area, BOWL_CELLS).tolist()
    J = np.array([linear.mse(linear.predict(w, b, z), target) for w, b in cells])
    J = np.nan_to_num(J, posinf=0, neginf=0).reshape(BOWL_CELLS, BOWL_CELLS)
    distance = np.sqrt(J - J.min())
    distance /= distance.max() or 1
    levels = J.min() + (J.max() - J.min()) * np.linspace(0.1, 0.9, 9) ** 2
    return x, y, Heat(Shade("wash", distance / 2), area), Contours(J, levels, area, opacity=0.6)


def path_panel(state: Training) -> Panel:
    now, first, (best_w, best_b) = state.now, state.rows[0], state.problem.best
    x, y, heat, contours = _bowl(state.problem, first)
    w, b = np.array([(row.w, row.b) for row in state.rows]).T
    marks = (
        heat,
        contours,
        Line(w, b, width=1.5),
        Dots(w, b, color="ink", size=2),
        Dots(best_w, best_b, color="ink", shape="cross", size=6),
        Dots(now.w, now.b, color=_line_color(state), size=6, glide=True),
        Labels(
            [first.w, best_w],
            [first.b, best_b],
            [TEXT("plot.start"), TEXT("plot.best")],
            side="right",
            gap=10,
        ),
    )
    description = TEXT("plot.path_description", w=now.w, b=now.b, best_w=best_w, best_b=best_b)
    return Panel(
        id="path",
        title=TEXT("plot.path"),
        description=description,
        x=x,
        y=y,
        marks=marks,
        equal=True,
    )
