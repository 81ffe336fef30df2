"""The map of regions, the impurity at every threshold, and accuracy by size."""

from dataclasses import replace

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Boxes,
    Crowd,
    Dataset,
    Dots,
    Labels,
    Line,
    Mark,
    Named,
    Panel,
    Segments,
    Settings,
    Shade,
    cached,
    charts,
)
from glassbox.ml import decision_tree as trees

from . import words
from .model import TEXT, Game, Group, Grown, impurity_of, travellers


@cached
def _rows(data: Dataset, show_test: bool) -> tuple[Axis, Axis, list[Dots], tuple[Crowd, ...]]:
    size = charts.dot_size(len(data.y), 3.5)
    shown = slice(None if show_test else 0)
    dots = [
        *charts.class_dots(
            data.X_test[shown], data.y_test[shown], data.classes, hollow=True, size=size
        ),
        *charts.class_dots(data.X, data.y, data.classes, size=size),
    ]
    X, _ = travellers(data)
    crowds = (Crowd("travellers", TEXT("plot.travellers"), X[:, 0], X[:, 1]),) if show_test else ()
    return *charts.feature_axes(data), dots, crowds


def _ends(group: Group, question: trees.Question) -> tuple[float, float, float, float]:
    (left, right, bottom, top), at = group.region, question.threshold
    return (left, at, right, at) if question.feature else (at, bottom, at, top)


@cached
def _regions(grown: Grown, data: Dataset) -> tuple[Boxes, Segments, Crowd]:
    tree, groups = grown.tree, grown.groups
    left, right, bottom, top = np.array([groups[path].region for path in grown.leaves]).T
    counts = np.array([tree[path].counts for path in grown.leaves])
    # The purer a leaf, the stronger its colour. An even mix is almost blank.
    even = 1 / len(data.classes)
    purity = (counts.max(axis=1) / counts.sum(axis=1) - even) / (1 - even)
    cuts = [(*_ends(groups[p], q), len(p)) for p in grown.paths if (q := tree[p].question)]
    x0, y0, x1, y1, depth = np.array(cuts).reshape(-1, 5).T
    color = Shade("groups", np.array([groups[path].label for path in grown.leaves]))
    return (
        Boxes(left, bottom, right, top, color=color, opacity=0.04 + 0.22 * purity),
        Segments(x0, y0, x1, y1, color="ink", width=0.7 + 1.8 * 0.6**depth, opacity=0.75),
        Crowd(
            "regions",
            TEXT("plot.regions"),
            (left + right) / 2,
            (bottom + top) / 2,
            names=[words.node_name(grown, data, path) for path in grown.leaves],
            width=right - left,
            height=top - bottom,
            hover=True,
        ),
    )


@cached
def _outline(grown: Grown, path: str | None, color: Named) -> Boxes:
    regions = [] if path is None else [grown.groups[path].region]
    left, right, bottom, top = np.array(regions).reshape(-1, 4).T
    return Boxes(left, bottom, right, top, color=None, outline=color, width=2.5)


def map_panel(state: Game) -> Panel:
    grown, data, cut = state.grown, state.settings.data, state.cut
    x, y, dots, followable = _rows(data, state.settings.flag("show_test"))
    boxes, cuts, regions = _regions(grown, data)
    marks: list[Mark] = [boxes, cuts, *dots]
    marks += _outline(grown, state.hovered, "ink"), _outline(grown, state.selected, "purple")
    chosen = grown.leaves.index(state.selected) if state.selected in grown.leaves else None
    crowds = [*followable, replace(regions, selected=chosen)]
    if cut:
        x0, y0, x1, y1 = _ends(grown.groups[state.selected], cut)
        marks.append(Segments(x0, y0, x1, y1, color="purple", width=2.5, dash="dashed"))
        knob = Crowd(
            "cut",
            TEXT("plot.cut"),
            (x0 + x1) / 2,
            (y0 + y1) / 2,
            drag="y" if cut.feature else "x",
            grip="purple",
            names=[words.asking(grown, data, state.selected, cut)],
        )
        crowds.insert(0, knob)
    if state.followed is not None:
        point, label = (entry[state.followed] for entry in travellers(data))
        color, shape = charts.CLASS_COLORS[label], charts.CLASS_SHAPES[label]
        marks += (
            Dots(point[0], point[1], color="gold", size=11),
            Dots(point[0], point[1], color="paper", size=8),
            Dots(point[0], point[1], color=color, shape=shape, hollow=len(data.y_test) > 0),
        )
    description = TEXT(
        "plot.map_description",
        rows=len(data.y),
        across=data.features[0],
        up=data.features[1],
        **grown.score._asdict(),
    )
    return Panel(
        id="map",
        title=TEXT("plot.map"),
        description=description,
        x=x,
        y=y,
        marks=marks,
        crowds=crowds,
        controls=("show_test",),
    )


@cached
def curve(group: Group, feature: int, settings: Settings) -> tuple[Array, Array]:
    """A staircase: where each stair begins and ends, and the impurity that a cut on it leaves."""
    x = group.X[:, feature]
    thresholds, after = trees.try_thresholds(x, group.tally, impurity_of(settings))
    values, (low, high) = np.sort(x), group.bounds(feature)
    risers = [values[0], *values[values.searchsorted(thresholds, side="right")]]
    heights = np.nan_to_num([group.impurity, *after, group.impurity], posinf=0, neginf=0)
    return np.array([low, *risers, high]), heights


def impurity_at(group: Group, question: trees.Question, settings: Settings) -> float:
    edges, heights = curve(group, question.feature, settings)
    return float(heights[edges[1:-1].searchsorted(question.threshold, side="right")])


@cached
def _staircase(group: Group, feature: int, settings: Settings) -> tuple[Mark, ...]:
    edges, heights = curve(group, feature, settings)
    return (
        Segments(edges[0], heights[0], edges[-1], heights[0], dash="dotted"),
        Labels(edges[-1], heights[0], TEXT("plot.uncut"), color="grey", size=12, side="above"),
        Line(edges.repeat(2)[1:-1], heights.repeat(2), color="purple"),
    )


def impurity_panel(state: Game) -> Panel:
    grown, settings = state.grown, state.settings
    group = grown.groups[state.selected]
    question = state.cut or grown.tree[state.selected].question
    feature = question.feature if question else 0
    edges, heights = curve(group, feature, settings)
    marks, crowds = [*_staircase(group, feature, settings)], []
    if question:
        at, height = question.threshold, impurity_at(group, question, settings)
        color: Named = "purple" if state.cut else "ink"
        marks += (
            Segments(at, 0, at, height, color=color, dash="dashed"),
            Dots(at, height, color=color),
        )
    if state.cut:
        name = words.asking(grown, settings.data, state.selected, state.cut)
        label = TEXT("plot.threshold")
        crowds.append(Crowd("threshold", label, at, height, drag="x", grip="purple", names=[name]))
    lowest, name = heights.argmin(), settings.data.features[feature]
    description = TEXT(
        "plot.curve_description",
        feature=name,
        now=heights[0],
        least=heights[lowest],
        start=edges[lowest],
        end=edges[lowest + 1],
    )
    low, high = group.bounds(feature)
    # One scale for both features, reaching just below the deeper of their two dips.
    dip = max(group.gain / len(group.X), 0.02) if 0 < group.gain < np.inf else 1
    return Panel(
        id="curve",
        title=TEXT("plot.curve"),
        description=description,
        x=Axis(low, high, name) if low < high else charts.axis_around(name, low),
        y=Axis(
            max(heights[0] - 1.25 * dip, min(heights[0], 0)),
            heights[0] + 0.35 * dip,
            TEXT(f"plot.{settings.word('criterion')}"),
        ),
        marks=marks,
        crowds=crowds,
    )


@cached
def accuracy_panel(grown: Grown) -> Panel:
    now, scores = grown.score, grown.scores
    leaves = np.array([score.leaves for score in scores])
    train = np.array([score.train_accuracy for score in scores])
    marks: list[Mark] = [
        Line(leaves, train, color="grey", dash="dashed", label=TEXT("plot.train")),
        Dots(now.leaves, now.train_accuracy, color="grey", size=3.5),
    ]
    lowest = train.min()
    if now.test_accuracy is not None:
        test = np.array([score.test_accuracy for score in scores])
        marks.append(Line(leaves, test, color="ink", width=2.5, label=TEXT("plot.test")))
        marks.append(Dots(now.leaves, now.test_accuracy, color="ink", size=3.5, hollow=True))
        lowest = min(lowest, test.min())
    return Panel(
        id="accuracy",
        title=TEXT("plot.accuracy"),
        description=TEXT("plot.accuracy_description", first=train[0], **now._asdict()),
        x=charts.count_axis(TEXT("readouts.leaves"), now.leaves),
        y=Axis(min(np.floor(10 * lowest) / 10, 0.9) - 0.03, 1.03, ticks="percent"),
        marks=marks,
    )
