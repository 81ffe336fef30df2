"""The three pictures: the magnets among the points, the inertia by step, and the elbow."""

from collections.abc import Iterator

import numpy as np

from glassbox import kit

from . import rivals
from .model import MOST_MAGNETS, Clustering
from .regions import regions
from .space import TEXT, Space

SHAPES = tuple(dict.fromkeys(kit.charts.CLASS_SHAPES))


@kit.cached
def _points(space: Space, labels: kit.Array | None) -> list[kit.Dots]:
    """Colour is the cluster. Shape is the true group, if each group can have its own."""
    data, size = space.data, kit.charts.dot_size(len(space.X))
    # The simulated shapes name their classes by colour, which here means something else.
    names, groups = data.classes if space.is_table else TEXT.find("data.groups"), data.y
    if not 0 < len(data.classes) <= len(SHAPES):
        names, groups = [TEXT("plot.points")], 0 * groups
    marks = []
    for group, (name, shape) in enumerate(zip(names, SHAPES, strict=False)):
        rows = groups == group
        color: kit.Color = "grey" if labels is None else kit.Shade("groups", labels[rows])
        # The legend shows the first mark of a name, and must not tie a group to a cluster's colour.
        marks.append(kit.Dots([], [], color="grey", shape=shape, name=name))
        marks.append(kit.Dots(*data.X[rows].T, color=color, shape=shape, size=size, name=name))
    return marks


def _field(state: Clustering) -> Iterator[kit.Layer]:
    space, now, k, sizes = state.space, state.now, state.k, state.now.sizes
    trail = space.original(
        np.array([after_move.magnets for after_move in state.history.records[::2]])
    )
    (x, y), left, reached = trail[-1].T, trail[:-1].reshape(-1, 2).T, trail[1:].reshape(-1, 2).T
    pulled = now.labels if now.step else now.labels[:0]
    pulls = *space.data.X[: len(pulled)].T, x[pulled], y[pulled]
    faint, empty = 0.3 if len(pulled) <= 400 else 0.08, np.equal(sizes, 0)
    numbers = [kit.number(j + 1) for j in range(k)]
    names = [TEXT("plot.magnet", number=j + 1, x=x[j], y=y[j], size=sizes[j]) for j in range(k)]
    yield kit.part("regions", regions(space, now.magnets))
    yield kit.Segments(*pulls, color=kit.Shade("groups", pulled), opacity=faint, glide=True)
    yield _points(space, now.labels if now.step else None)
    yield kit.Segments(*left, *reached, color="ink", width=2, opacity=0.75, part="trails")
    yield kit.Dots(*left, color="ink", size=2.5, part="stops")
    yield kit.part(
        "magnets",
        kit.Dots(x, y, color="ink", size=14.5, glide=True),
        kit.Dots(x, y, color=kit.Shade("groups", np.arange(k)), size=12.5, glide=True),
        kit.Dots(x, y, color="paper", size=8, glide=True),
    )
    yield kit.Labels(x, y, numbers, bold=True, size=12, dodge=False, glide=True, part="numbers")
    yield kit.Labels(
        x[empty], y[empty], [TEXT("plot.empty")] * sizes.count(0), side="above", gap=17
    )
    label, removable = TEXT("plot.magnets"), state.allows(k - 1)
    yield kit.Crowd("magnets", label, x, y, drag="xy", names=names, removable=removable)


def field_panel(state: Clustering) -> kit.Panel:
    space, now, tap = state.space, state.now, state.allows(state.k + 1)
    words = TEXT.given(now, rows=len(now.X), k=state.k, sizes=kit.listed(now.sizes, ""))
    return words.panel("field", *space.plane.axes, _field(state), equal=not space.is_table, tap=tap)


def _inertia_axis(state: Clustering, highest: float) -> kit.Axis:
    label = TEXT("plot.inertia_sd" if state.settings.flag("standardize") else "readouts.inertia")
    return kit.Axis(0, 1.1 * highest or 1.0, label)


def inertia_panel(state: Clustering) -> kit.Panel:
    steps, inertias, best = (
        state.history.steps,
        state.history.column("inertia"),
        rivals.rival(state),
    )
    x = kit.charts.count_axis(TEXT("readouts.step"), state.now.step)
    y = _inertia_axis(state, kit.charts.top_above(inertias.max(), state.space.scatter / 8, 1.5))
    size, moves = 3.5 if state.now.step <= 20 else 2, (steps[2::2], inertias[2::2])
    words, move = TEXT.given(state.now, first=inertias[0], best=best), TEXT("plot.move")
    marks = (
        kit.Line(steps, inertias, width=1.5),
        kit.Dots(steps[1::2], inertias[1::2], color="ink", size=size, name=TEXT("plot.assign")),
        kit.Dots(*moves, color="ink", shape="diamond", size=size + 0.5, hollow=True, name=move),
        kit.Dots(0, inertias[0], color="grey", size=3.5),
    )
    if best is None:
        return words.panel("inertia", x, y, marks)
    rival = kit.Line([0, x.high], [best, best], color="grey", dash="dashed", name=TEXT("plot.best"))
    return words.panel("inertia", x, y, rival, marks, key="ending")


def elbow_panel(state: Clustering) -> kit.Panel:
    ks, lowest, yours = (
        np.arange(1, MOST_MAGNETS + 1),
        rivals.elbow(state.space),
        TEXT("plot.yours"),
    )
    words = TEXT.given(
        most=MOST_MAGNETS, lowest=kit.listed(lowest), tries=rivals.tries(state.space)
    )
    return words.panel(
        "elbow",
        kit.Axis(0.5, MOST_MAGNETS + 0.5, TEXT("settings.k.label"), ticks="whole"),
        _inertia_axis(state, max(lowest)),
        kit.Line(ks, lowest, color="grey", label=TEXT("plot.best")),
        kit.Dots(ks, lowest, color="grey", size=3.5),
        kit.Dots(state.k, state.now.inertia, color="ink", shape="star", size=7, name=yours),
    )
