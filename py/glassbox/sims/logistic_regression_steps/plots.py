"""The pictures: the map of probabilities, the sigmoid, and the curves by epoch."""

from dataclasses import replace

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Contours,
    Crowd,
    Dataset,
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
from glassbox.ml import logistic_regression as logistic

from .model import Problem, Scores, Training, knob, newcomer_working, working
from .sources import TEXT, vocabulary
from .stages import chances

CELLS = 32
REACH = 8
"""The sigmoid is drawn for z within this of 0. Rows that lie farther out sit at its ends."""
CROWDED = 60
NOWHERE = np.empty(0)


def _radii(data: Dataset, rows: Array) -> Array:
    """A dot's size shows the third feature. Dots shrink where there are many."""
    least, most = (3.5, 9.5) if len(data.y) <= CROWDED else (2, 5)
    if rows.shape[1] < 3:
        return np.full(len(rows), (least + most) / 2)
    third = data.X[:, 2]
    sizes: Array = np.interp(rows[:, 2], (third.min(), third.max()), (least, most))
    return sizes


@cached
def _ground(data: Dataset) -> tuple[Axis, Axis, Array, list[Dots]]:
    x, y = charts.feature_axes(data)
    cells = logistic.standardize(charts.grid(charts.extent(x, y), CELLS), data.X[:, :2])
    dots = charts.class_dots(data.X, data.y, data.classes, size=_radii(data, data.X))
    test_sizes = _radii(data, data.X_test)
    rings = charts.class_dots(data.X_test, data.y_test, data.classes, hollow=True, size=test_sizes)
    key = Dots(
        NOWHERE, NOWHERE, color="grey", hollow=True, name=TEXT("plot.test") * bool(len(data.y_test))
    )
    return x, y, cells, [*dots, *rings, key]


def boundary(data: Dataset, w: Array, b: float) -> Array:
    """Where z = 0 crosses the edges of the map, as rows of (x, y): two of them, or none."""
    x, y, *_ = _ground(data)
    corners = np.array([(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high)])
    z = logistic.score(w[:2], b, logistic.standardize(corners, data.X[:, :2]))
    crossings = [
        corners[i] + (corners[i - 1] - corners[i]) * z[i] / (z[i] - z[i - 1])
        for i in range(4)
        if (z[i] > 0) != (z[i - 1] > 0)
    ]
    return np.array(sorted(crossings, key=lambda point: point[1])).reshape(-1, 2)


@cached
def _shading(data: Dataset, w: Array, b: float) -> tuple[Mark, ...]:
    x, y, cells, _ = _ground(data)
    z, area = logistic.score(w[:2], b, cells), charts.extent(x, y)
    y_hat = logistic.sigmoid(z).reshape(CELLS, CELLS)
    heat = Heat(Shade("wash", y_hat), area)
    if not (np.allclose(z, cells @ w[:2] + b) and logistic.sigmoid(np.zeros(1))[0] == 0.5):
        # Edited code can bend the 50% line, or move it away from z = 0.
        return heat, Contours(np.nan_to_num(y_hat), [0.5], area, color="purple", width=3)
    ends = boundary(data, w, b)
    return heat, Line(ends[:, 0], ends[:, 1], color="purple", width=3, label=TEXT("plot.line"))


def map_panel(state: Training) -> Panel:
    data, words = state.problem.data, vocabulary(state.settings)
    x, y, _, dots = _ground(data)
    current = data.X[[state.visit.row] if state.visit else []]
    new_x, new_y = knob(state).tolist()
    answer = TEXT("plot.newcomer", **chances(newcomer_working(state).y_hat))
    sizes = TEXT("plot.sizes", **words) if len(state.w) == 3 else ""
    marks: tuple[Mark, ...] = (
        *_shading(data, state.w, state.b),
        *dots,
        Dots(
            current[:, 0],
            current[:, 1],
            color="ink",
            hollow=True,
            size=_radii(data, current) + 6,
            glide=True,
        ),
        Labels(new_x, new_y, answer, side="above", gap=14, bold=True),
        Labels(x.high, y.low, sizes, color="grey", size=12, side="above", gap=2),
    )
    facts = {**words, "x": x.label, "y": y.label, "accuracy": state.scores.train_accuracy}
    handle = Crowd(
        "newcomer", TEXT("plot.newcomer_name", **words), new_x, new_y, drag="xy", grip="green"
    )
    return Panel(
        id="map",
        title=TEXT("plot.map", **words),
        description=TEXT("plot.map_description", rows=len(data.y), **facts),
        x=x,
        y=y,
        marks=marks,
        crowds=(handle,),
        weight=1.8,
    )


@cached
def _curve() -> tuple[Mark, ...]:
    z = np.linspace(-REACH, REACH, 81)
    return (
        Segments(0, 0, 0, 1, color="purple", width=1.5, dash="dashed"),
        Line(z, logistic.sigmoid(z), width=2.5),
    )


@cached
def _rows_by_score(problem: Problem, w: Array, b: float) -> list[Dots]:
    """Each training row at its score and its true class: training pulls the classes apart."""
    data = problem.data
    spots = np.column_stack([logistic.score(w, b, problem.X).clip(-REACH, REACH), data.y])
    dots = charts.class_dots(spots, data.y, data.classes, size=3.5)
    return [replace(mark, name="", opacity=0.6, glide=True) for mark in dots]


def sigmoid_panel(state: Training) -> Panel:
    """The current row's working, drawn as far as the stage has come."""
    problem, visit, words = state.problem, state.visit, vocabulary(state.settings)
    w, b = (visit.w, visit.b) if visit else (state.w, state.b)
    if state.asked or visit is None:
        w, b, (_, z, y_hat), y = state.w, state.b, newcomer_working(state), 0
        stage = 3 if state.asked else 0
    else:
        _, z, y_hat = working(w, b, problem.X[visit.row])
        stage, y = state.stage, problem.data.y[visit.row]
    at = min(max(z, -REACH), REACH)

    def since(first: int) -> Array:
        return np.array([at]) if stage >= first else NOWHERE

    def level(first: int, height: float) -> Array:
        return np.full(len(since(first)), height)

    # The newcomer has no true class, so no ring.
    ring = NOWHERE if state.asked else since(2)
    marks = (
        *_curve(),
        *_rows_by_score(problem, w, b),
        Segments(since(2), level(2, 0), since(2), level(2, 1), dash="dotted", width=1.5),
        Segments(level(3, -REACH), level(3, y_hat), since(3), level(3, y_hat), dash="dotted"),
        Segments(since(4), level(4, y_hat), since(4), level(4, y), color="gold", width=5),
        Dots(ring, np.full(len(ring), y), color="ink", hollow=True, size=8),
        Dots(since(3), level(3, y_hat), color="green" if state.asked else "ink", size=5.5),
        Labels(
            level(3, -REACH),
            level(3, min(max(y_hat, 0.3), 0.7)),  # Clear of the rows along the top and the bottom.
            [TEXT("plot.y_hat", **chances(y_hat))] * len(since(3)),
            side="right",
            gap=2,
            bold=True,
        ),
    )
    moment = "plot.sigmoid_description" if stage >= 3 else "plot.sigmoid_waiting"
    return Panel(
        id="sigmoid",
        title=TEXT("plot.sigmoid"),
        description=TEXT(moment, z=z, **chances(y_hat), **words),
        x=Axis(-REACH - 0.5, REACH + 0.5, TEXT("plot.z")),
        y=Axis(-0.12, 1.12),
        marks=marks,
    )


def _epoch_axis(epoch: int, epochs: int) -> Axis:
    axis = charts.count_axis(TEXT("readouts.epoch"), epoch)
    return replace(axis, high=min(axis.high, max(epoch, epochs)))


@cached
def accuracy_panel(history: tuple[Scores, ...], epochs: int) -> Panel:
    epoch, last = len(history) - 1, history[-1]
    steps = np.arange(len(history))
    train = np.array([scores.train_accuracy for scores in history])
    marks: list[Mark] = [
        Line(steps, train, label=TEXT("plot.train")),
        Dots(epoch, last.train_accuracy, color="ink", size=3.5),
    ]
    lowest, described = train.min(), "plot.accuracy_description"
    if last.test_accuracy is not None:
        test = np.array([scores.test_accuracy for scores in history])
        marks.append(Line(steps, test, color="pink", dash="dashed", label=TEXT("plot.test")))
        marks.append(Dots(epoch, last.test_accuracy, color="pink", size=3.5, hollow=True))
        lowest, described = min(lowest, test.min()), "plot.accuracies_description"
    return Panel(
        id="accuracy",
        title=TEXT("plot.accuracy"),
        description=TEXT(described, epoch=epoch, **last._asdict()),
        x=_epoch_axis(epoch, epochs),
        y=Axis(0.4 if lowest > 0.42 else 0, 1.04, ticks="percent"),
        marks=marks,
    )


@cached
def loss_panel(history: tuple[Scores, ...], epochs: int) -> Panel:
    epoch, costs = len(history) - 1, np.array([scores.cost for scores in history])
    x = _epoch_axis(epoch, epochs)
    top = 0.8 * 2 ** np.ceil(np.log2(max(costs.max(), 0.8) / 0.8))
    marks = (
        Line([0, x.high], [costs[0]] * 2, color="grey", width=1.5, dash="dotted"),
        Labels(
            x.high / 2,
            costs[0],
            TEXT("plot.guessing"),
            color="grey",
            size=12,
            side="above",
            gap=1,
        ),
        Line(np.arange(len(costs)), costs, color="gold", width=2.5, label=TEXT("plot.train")),
        Dots(epoch, costs[-1], color="gold", size=3.5),
    )
    return Panel(
        id="loss",
        title=TEXT("plot.loss"),
        description=TEXT("plot.loss_description", epoch=epoch, first=costs[0], cost=costs[-1]),
        x=x,
        y=Axis(0, top),
        marks=marks,
    )
