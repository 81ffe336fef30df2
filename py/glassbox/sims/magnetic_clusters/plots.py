"""The three pictures: the magnets among the points, the inertia by step, and the elbow."""

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Color,
    Crowd,
    Dots,
    Labels,
    Line,
    Mark,
    Panel,
    Segments,
    Shade,
    cached,
    charts,
)

from . import rivals
from .model import MOST_MAGNETS, TABLES, TEXT, Clustering, Space, can_add, can_remove
from .regions import regions


@cached
def _points(space: Space, labels: Array | None) -> list[Dots]:
    """Colour is the cluster. Where the true groups are known and few, shape is the group."""
    data = space.data
    size = charts.dot_size(len(data.y))
    groups: list[tuple[str, Array | slice]] = [(TEXT("plot.points"), slice(None))]
    if 0 < len(data.classes) <= len(charts.CLASS_SHAPES):
        # The shared shapes name their classes by colour, which here means something else.
        renamed = TEXT.find("data.shapes")
        groups = [(renamed.get(name, name), data.y == i) for i, name in enumerate(data.classes)]
    marks = []
    for (name, rows), shape in zip(groups, charts.CLASS_SHAPES, strict=False):
        color: Color = "grey" if labels is None else Shade("groups", labels[rows])
        # The legend shows the first mark of a name, and must not tie a group to a cluster's colour.
        marks.append(Dots([], [], color="grey", shape=shape, name=name))
        marks.append(Dots(*data.X[rows].T, color=color, shape=shape, size=size, name=name))
    return marks


def field_panel(state: Clustering) -> Panel:
    space, data, sizes = state.space, state.space.data, state.sizes.tolist()
    trail = space.original(np.array(state.trail))
    x, y = trail[-1].T
    k = len(x)
    colors, numbers = Shade("groups", np.arange(k)), [str(j + 1) for j in range(k)]
    left, reached = trail[:-1].reshape(-1, 2).T, trail[1:].reshape(-1, 2).T
    pulled = state.labels if state.step else state.labels[:0]
    empty = [j for j in range(k) if not sizes[j]]
    marks = (
        *regions(space, state.magnets),
        Segments(
            data.X[: len(pulled), 0],
            data.X[: len(pulled), 1],
            x[pulled],
            y[pulled],
            color=Shade("groups", pulled),
            opacity=0.3 if len(pulled) <= 400 else 0.08,
            glide=True,
        ),
        *_points(space, state.labels if state.step else None),
        Segments(*left, *reached, color="ink", width=2, opacity=0.75),
        Dots(*left, color="ink", size=2.5),
        Dots(x, y, color="ink", size=14.5, glide=True),
        Dots(x, y, color=colors, size=12.5, glide=True),
        Dots(x, y, color="paper", size=8, glide=True),
        Labels(x, y, numbers, bold=True, size=12, dodge=False, glide=True),
        Labels(x[empty], y[empty], [TEXT("plot.empty")] * len(empty), side="above", gap=17),
    )
    names = [TEXT("plot.magnet", number=j + 1, x=x[j], y=y[j], size=sizes[j]) for j in range(k)]
    magnets = Crowd(
        "magnets", TEXT("plot.magnets"), x, y, drag="xy", names=names, removable=can_remove(state)
    )
    facts = {"rows": len(data.y), "k": k, "sizes": ", ".join(map(str, sizes))}
    return Panel(
        id="field",
        title=TEXT("plot.field"),
        description=TEXT("plot.field_description", inertia=state.inertia, **facts),
        x=space.axes[0],
        y=space.axes[1],
        marks=marks,
        crowds=(magnets,),
        equal=state.settings.word("dataset") not in TABLES,
        tap=can_add(state),
    )


def _inertia_axis(state: Clustering, highest: float) -> Axis:
    label = TEXT("plot.inertia_sd" if state.settings.flag("standardize") else "readouts.inertia")
    return Axis(0, 1.1 * highest or 1.0, label)


def inertia_panel(state: Clustering) -> Panel:
    inertias, steps = np.array(state.inertias), np.arange(state.step + 1)
    x = charts.count_axis(TEXT("readouts.step"), state.step)
    best = rivals.rival(state)
    top = charts.top_above(inertias.max(), state.space.scatter / 8, jump=1.5)
    size = 3.5 if state.step <= 20 else 2
    marks: list[Mark] = [
        Line(steps, inertias, width=1.5),
        Dots(steps[1::2], inertias[1::2], color="ink", size=size, name=TEXT("plot.assign")),
        Dots(
            steps[2::2],
            inertias[2::2],
            color="ink",
            shape="diamond",
            size=size + 0.5,
            hollow=True,
            name=TEXT("plot.move"),
        ),
        Dots(0, inertias[0], color="grey", size=3.5),
    ]
    if best is not None:
        label = TEXT("plot.best")
        marks.insert(0, Line([0, x.high], [best, best], color="grey", dash="dashed", label=label))
    described = "plot.inertia_description" if best is None else "plot.ending_description"
    facts = {"first": inertias[0], "inertia": state.inertia, "step": state.step, "best": best}
    return Panel(
        id="inertia",
        title=TEXT("plot.inertia"),
        description=TEXT(described, **facts),
        x=x,
        y=_inertia_axis(state, top),
        marks=marks,
    )


@cached
def _elbow(space: Space) -> tuple[Line, Dots, str]:
    ks, lowest = np.arange(1, MOST_MAGNETS + 1), np.array(rivals.elbow(space))
    listed = "; ".join(TEXT("plot.elbow_entry", k=k, inertia=lowest[k - 1]) for k in ks)
    return (
        Line(ks, lowest, color="grey", label=TEXT("plot.best")),
        Dots(ks, lowest, color="grey", size=3.5),
        TEXT("plot.elbow_description", listed=listed, tries=rivals.tries(space)),
    )


def elbow_panel(state: Clustering) -> Panel:
    line, dots, description = _elbow(state.space)
    k, highest = len(state.magnets), max(rivals.elbow(state.space))
    return Panel(
        id="elbow",
        title=TEXT("plot.elbow"),
        description=description,
        x=Axis(0.5, MOST_MAGNETS + 0.5, TEXT("settings.k.label"), ticks="whole"),
        y=_inertia_axis(state, highest),
        marks=(
            line,
            dots,
            Dots(k, state.inertia, color="ink", shape="star", size=7, name=TEXT("plot.yours")),
        ),
    )
