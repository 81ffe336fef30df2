"""The jury's map, the jury box, and accuracy by size."""

import math

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Boxes,
    Contours,
    Crowd,
    Dataset,
    Dots,
    Extent,
    Heat,
    Labels,
    Line,
    Mark,
    Panel,
    Shade,
    Tiles,
    cached,
    charts,
    number,
)
from glassbox.ml import ensemble

from .model import GRID, TEXT, Jury, Member, Score, says_of, train_accuracy, verdicts

BENCHES = ((3, 2), (4, 3), (5, 4), (5, 5), (6, 6), (8, 7))
"""Columns and rows of the jury box. It takes the first that holds all the jurors."""


def judged_kind(data: Dataset) -> str:
    """The key of the sentences about the rows that the jury is scored on."""
    return "test" if len(data.y_test) else "train"


def _short_percent(share: float) -> str:
    """Whole, to fit under a small map, unless that would round to all or to none."""
    return number(round(share, 2) if 0.01 <= share <= 0.99 else share, "%")


@cached
def _frame(data: Dataset, show_test: bool) -> tuple[Axis, Axis, list[Dots], Crowd]:
    X, y = data.X_all, data.y_all
    n, shown = len(data.y), len(y) if show_test else len(data.y)
    held_out = charts.class_dots(X[n:shown], y[n:shown], data.classes, hollow=True, size=3)
    crowd = Crowd("cases", TEXT("plot.cases"), X[:shown, 0], X[:shown, 1])
    return *charts.feature_axes(data), held_out, crowd


@cached
def _training_dots(data: Dataset, weights: Array | None) -> list[Dots]:
    """A dot's area follows its row's weight, within what can be seen and what fits."""
    usual = charts.dot_size(len(data.y), 3.5)
    size = usual if weights is None else usual * np.sqrt(np.nan_to_num(weights).clip(0.12, 16))
    return charts.class_dots(data.X, data.y, data.classes, size=size)


@cached
def _shading(seated: tuple[Member, ...], rule: str, area: Extent) -> tuple[Heat, Contours]:
    votes, says = np.array([member.map for member in seated]), says_of(seated, rule)
    verdict = verdicts(votes, says, rule)
    side = np.where(verdict == ensemble.HUNG, 0.5, verdict).reshape(GRID, GRID)
    if rule == "unanimous":
        return Heat(Shade("wash", side), area), Contours(side, (0.25, 0.75), area, color="ink")
    # Colour starts a little way from neutral, so that a narrow win still shows its side.
    share = np.nan_to_num(ensemble.support(votes, says)).reshape(GRID, GRID)
    heat = Heat(Shade("wash", 0.8 * share + 0.2 * side), area)
    return heat, Contours(side, 0.5, area, color="ink", width=1.5)


@cached
def _border(member: Member, area: Extent) -> Contours:
    return Contours(member.map.reshape(GRID, GRID) * 1.0, 0.5, area, color="purple", width=3)


def _on_show(state: Jury) -> int | None:
    return state.selected if state.hovered is None else state.hovered


def map_panel(state: Jury) -> Panel:
    settings, data, shown = state.settings, state.settings.data, _on_show(state)
    x, y, held_out, cases = _frame(data, settings.flag("show_test"))
    area = charts.extent(x, y)
    member = None if shown is None else state.members[shown]
    weights = member.juror.weights if member else state.members[-1].next_weights
    marks: list[Mark] = [*_shading(state.seated, settings.word("vote"), area), *held_out]
    marks += _training_dots(data, weights)
    if member:
        marks.append(_border(member, area))
    if state.case is not None:
        point, label = data.X_all[state.case], data.y_all[state.case]
        color, shape = charts.CLASS_COLORS[label], charts.CLASS_SHAPES[label]
        marks += (
            Dots(point[0], point[1], color="gold", size=11),
            Dots(point[0], point[1], color="paper", size=8),
            Dots(point[0], point[1], color=color, shape=shape, hollow=state.case >= len(data.y)),
        )
    description = TEXT(
        "plot.map_description",
        rows=len(data.y),
        across=data.features[0],
        up=data.features[1],
        jurors=state.score.jurors,
        train_accuracy=train_accuracy(state),
    )
    return Panel(
        id="map",
        title=TEXT("plot.map"),
        description=description,
        x=x,
        y=y,
        marks=marks,
        crowds=(cases,),
        controls=("show_test",),
    )


def box_panel(state: Jury) -> Panel:
    settings = state.settings
    seats, data = settings.integer("seats"), settings.data
    return _box(state.members, state.dismissed, seats, state.selected, state.case, data)


@cached
def _box(
    members: tuple[Member, ...],
    dismissed: frozenset[int],
    seats: int,
    selected: int | None,
    case: int | None,
    data: Dataset,
) -> Panel:
    count = len(members)
    columns, rows = next(bench for bench in BENCHES if math.prod(bench) >= count)
    row, column = np.divmod(np.arange(min(seats, columns * rows)), columns)
    x, y = column + 0.5, rows - row - 0.5
    label_room = 0.04 * rows + 0.06
    cell, lift = (0.88, 0.92 - label_room), label_room / 2
    out = np.array([index in dismissed for index in range(count)])
    maps = np.array([member.map.reshape(GRID, GRID)[1::3, 1::3] for member in members])
    shades = np.where(out[:, None, None], 0.4 + 0.2 * maps, 0.2 + 0.6 * maps)
    accuracies = [_short_percent(member.accuracy) for member in members]
    names = [
        TEXT(f"plot.{'dismissed' if gone else 'seated'}", juror=index + 1, accuracy=member.accuracy)
        for index, (member, gone) in enumerate(zip(members, out, strict=True))
    ]
    chosen = [] if selected is None else [selected]
    at_x, at_y = x[:count], y[:count] + lift
    marks: list[Mark] = [
        Boxes(
            x[chosen] - 0.5,
            y[chosen] - 0.5,
            x[chosen] + 0.5,
            y[chosen] + 0.5,
            color="purple",
            opacity=0.12,
            outline="purple",
            width=2.5,
            radius=6,
        ),
        Tiles(at_x, at_y, Shade("classes", shades), cell, smooth=False),
        Tiles(x[count:], y[count:] + lift, _blank(len(x) - count), cell, outline="faint"),
        Labels(at_x, y[:count] - 0.47 + lift, accuracies, size=12, dodge=False),
        Dots(at_x[out], at_y[out], color="ink", shape="cross", size=7),
    ]
    if case is not None:
        votes = np.array([member.votes[case] for member in members])[~out]
        places = np.column_stack([at_x, at_y])[~out]
        size = min(8, 32 / columns)
        marks.append(Dots(places[:, 0], places[:, 1], color="paper", size=1.5 * size))
        marks += charts.class_dots(places, votes, ("", ""), size=size)
    alone = [member.accuracy for member in members]
    description = TEXT(
        f"plot.box_description.{judged_kind(data)}",
        seated=count - len(dismissed),
        dismissed=len(dismissed),
        worst=min(alone),
        best=max(alone),
    )
    crowd = Crowd(
        "jurors",
        TEXT("plot.jurors"),
        at_x,
        y[:count],
        names=names,
        width=1,
        height=1,
        selected=selected,
        hover=True,
    )
    return Panel(
        id="box",
        title=TEXT(f"plot.box.{judged_kind(data)}" if case is None else "plot.ballot"),
        description=description,
        x=Axis(-0.04, columns + 0.04, ticks="none"),
        y=Axis(-0.04, rows + 0.04, ticks="none"),
        marks=marks,
        crowds=(crowd,),
    )


def _blank(count: int) -> Shade:
    return Shade("wash", np.full((count, 1, 1), 0.5))


@cached
def accuracy_panel(scores: tuple[Score, ...], seats: int, data: Dataset) -> Panel:
    now, kind = scores[-1], judged_kind(data)
    size = np.arange(1, len(scores) + 1)
    jury, best, mean = np.array([(s.accuracy, s.best_accuracy, s.mean_accuracy) for s in scores]).T
    low = np.floor(20 * (min(jury.min(), mean.min()) - 0.01)) / 20
    high = np.ceil(20 * (max(jury.max(), best.max()) + 0.02)) / 20
    return Panel(
        id="accuracy",
        title=TEXT(f"plot.accuracy.{kind}"),
        description=TEXT("plot.accuracy_description", **now._asdict()),
        x=Axis(0, 1.38 * max(seats, 5), TEXT("readouts.jurors"), ticks="whole"),
        y=Axis(max(low, 0), min(high, 1.01), ticks="percent"),
        marks=(
            Line(size, mean, color="grey", dash="dotted", label=TEXT("plot.mean")),
            Line(size, best, color="purple", dash="dashed", label=TEXT("plot.best")),
            Line(size, jury, color="green", width=3, label=TEXT("plot.jury")),
            Dots(now.jurors, now.accuracy, color="green", size=4),
        ),
    )
