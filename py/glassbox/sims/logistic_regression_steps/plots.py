"""The pictures: the map of probabilities, the sigmoid, and the curves by epoch."""

from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.kit.marks import Side
from glassbox.ml import logistic_regression as logistic

from .loop import Scores
from .model import STAGES, Training
from .newcomer import on_slice
from .sources import TEXT
from .stages import scales_as_written

CELLS = 32
REACH = 8
"""The sigmoid is drawn for z within this of 0. Rows that lie farther out sit at its ends."""
CROWDED = 60
PALE = 0.15
"""Shading that stays this near to 50% is too faint to tell the sides of the line apart."""


@kit.cached
def _radii(data: kit.Dataset) -> kit.Array:
    """A dot's size shows the third feature. Dots shrink where there are many."""
    least, most = (3.5, 9.5) if len(data.y) <= CROWDED else (2, 5)
    if len(data.features) < 3:
        return np.full(len(data.y_all), (least + most) / 2)
    return np.asarray(np.interp(data.X_all[:, 2], kit.charts.span(data.X[:, 2]), (least, most)))


@kit.cached
def _slice(plane: kit.Plane) -> tuple[kit.Array, kit.Array, kit.Array]:
    """The corners of the map; and those and its cells as scaled rows."""
    left, right, bottom, top = plane.area
    corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
    return corners, on_slice(corners, plane.data), on_slice(plane.points, plane.data)


def boundary(data: kit.Dataset, w: kit.Array, b: float) -> kit.Array:
    """Where z = 0 crosses the edges of the map, as rows of (x, y): two of them, or none."""
    corners, scaled, _ = _slice(kit.Plane.of(data, CELLS))
    z = logistic.score(w, b, scaled)
    crossings = [
        corners[i] + (corners[i - 1] - corners[i]) * z[i] / (z[i] - z[i - 1])
        for i in range(4)
        if (z[i] > 0) != (z[i - 1] > 0)
    ]
    return np.array(sorted(crossings, key=lambda point: point[1])).reshape(-1, 2)


@kit.cached
def _shading(plane: kit.Plane, w: kit.Array, b: float) -> kit.Layer:
    cells = _slice(plane)[2]
    z = logistic.score(w, b, cells)
    y_hat, flat = (
        logistic.sigmoid(z),
        scales_as_written(plane.data) and kit.agree(z, cells @ w + b, 1),
    )
    if not (flat and logistic.sigmoid(np.zeros(1))[0] == 0.5):
        # Edited code can bend the 50% line, or move it away from z = 0.
        return plane.shades(y_hat), plane.boundary(y_hat, color="purple", width=3)
    ends = boundary(plane.data, w, b).T
    line = kit.Line(*ends, color="purple", width=3, label=TEXT("plot.line"), part="border")
    return kit.part("shades", plane.shades(y_hat)), line


def _sides(plane: kit.Plane, state: Training, words: kit.Text) -> kit.Layer:
    """Names the two sides of the line, while the shading is too pale to."""
    lean = logistic.sigmoid(logistic.score(state.model.w, state.model.b, _slice(plane)[2])) - 0.5
    if not (-PALE < lean.min() < 0 < lean.max() < PALE):
        return None
    labels = []
    for label, cells in enumerate((lean < 0, lean > 0)):
        x, y = plane.points[cells].mean(axis=0)
        text, color = words(f"plot.sides.{label}"), kit.charts.CLASS_COLORS[label]
        labels.append(kit.Labels(x, y, text, color=color, bold=True, side="above", part="sides"))
    return labels


def map_panel(state: Training, words: kit.Text) -> kit.Panel:
    """`words` has the newcomer's facts."""
    data, (x, y) = state.settings.data, state.answer.knob.tolist()
    plane, current = kit.Plane.of(data, CELLS), [state.visit.row] if state.visit else []
    sizes = words("plot.sizes") if len(data.features) == 3 else ""
    ring, tested = _radii(data)[current] + 6, TEXT("curves.test") if len(data.y_test) else ""
    height = (y - plane.y.low) / (plane.y.high - plane.y.low)
    line_above = (state.answer.shading - 0.5) * state.model.w[1] < 0
    side: Side = "below" if height > (0.2 if line_above else 0.8) else "above"
    chance = kit.Labels(x, y, words("plot.newcomer"), side=side, gap=15, bold=True, dodge=False)
    return words.given(x=plane.x.label, y=plane.y.label, count=len(data.y)).panel(
        "map",
        *plane.axes,
        _shading(plane, state.model.w, state.model.b),
        plane.rows(sizes=_radii(data)),
        kit.Dots([], [], color="grey", hollow=True, name=tested, part="test_rows"),
        kit.Dots(
            *data.X[current, :2].T, color="ink", hollow=True, size=ring, glide=True, part="ring"
        ),
        kit.part("newcomer", chance),
        _sides(plane, state, words),
        kit.Labels(plane.x.high, plane.y.low, sizes, color="grey", size=12, side="above", gap=2),
        kit.Crowd("newcomer", words("plot.newcomer_name"), x, y, drag="xy", grip="green"),
        weight=1.8,
    )


@kit.cached
def _curve() -> kit.Layer:
    z = np.linspace(-REACH, REACH, 81)
    zero = kit.Segments(0, 0, 0, 1, color="purple", width=1.5, dash="dashed")
    return zero, kit.Line(z, logistic.sigmoid(z), width=2.5)


@kit.cached
def _rows_by_score(data: kit.Dataset, X: kit.Array, w: kit.Array, b: float) -> kit.Layer:
    """Each training row at its score and its true class: training pulls the classes apart."""
    spots = np.column_stack([logistic.score(w, b, X).clip(-REACH, REACH), data.y])
    dots = kit.charts.class_dots(spots, data.y, ("", ""), size=3.5)
    return [replace(mark, opacity=0.6, glide=True) for mark in dots]


def sigmoid_panel(state: Training, words: kit.Text, z: float, y_hat: float) -> kit.Panel:
    """The working of the current row as far as the stage has come, or else the newcomer's."""
    model, visit = state.model, None if state.asked else state.visit
    met, y = (visit, model.y[visit.row]) if visit else (model, 0)
    stage, z = 3 if state.asked else state.stage, min(max(z, -REACH), REACH)
    clear = min(max(y_hat, 0.3), 0.7)  # Of the rows along the top and the bottom.
    # After the update the map has moved on, while this still shows what led to it.
    chance = words("plot.y_hat_before" if stage == len(STAGES) else "plot.y_hat")
    by_stage = (
        (2, kit.Segments(z, 0, z, 1, dash="dotted", width=1.5)),
        (3, kit.Segments(-REACH, y_hat, z, y_hat, dash="dotted")),
        (4, kit.Segments(z, y_hat, z, y, color="gold", width=5)),
        # The newcomer has no true class, so no ring.
        (2, kit.Dots(z, y, color="ink", hollow=True, size=8) if visit else None),
        (3, kit.Dots(z, y_hat, color="ink" if visit else "green", size=5.5)),
        (3, kit.Labels(-REACH, clear, chance, side="right", gap=2, bold=True)),
    )
    return words.panel(
        "sigmoid",
        kit.Axis(-REACH - 0.5, REACH + 0.5, TEXT("plot.z")),
        kit.Axis(-0.12, 1.12),
        _curve(),
        _rows_by_score(state.settings.data, model.X, met.w, met.b),
        [mark for first, mark in by_stage if stage >= first],
        key="sigmoid" if stage >= 3 else "sigmoid_waiting",
    )


@kit.cached
def chart(name: str, history: kit.History[Scores], epochs: int) -> kit.Panel:
    """Of "accuracy" or of "loss"."""
    words = TEXT.given(history.now, epoch=history.step, first=history.first.cost)
    x = kit.charts.count_axis(TEXT("readouts.epoch"), history.step)
    x = replace(x, high=min(x.high, max(history.step, epochs)))
    if name == "accuracy":
        train, test = map(history.column, ("train_accuracy", "test_accuracy"))
        y, key = kit.share_axis(train, test), "accuracies" if len(test) else name
        return words.panel(name, x, y, kit.curves(history.steps, train, test), key=key)
    costs, toss = history.column("cost"), history.first.cost
    return words.panel(
        name,
        x,
        kit.error_axis("", costs, room=0.8),
        kit.Line([0, x.high], [toss, toss], color="grey", width=1.5, dash="dotted"),
        kit.Labels(x.high / 2, toss, TEXT("plot.toss"), color="grey", size=12, side="above", gap=1),
        kit.curves(history.steps, costs, np.empty(0)),
    )
