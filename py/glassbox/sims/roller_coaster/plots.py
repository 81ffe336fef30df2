"""The three pictures: the map from above, the loss by step, and the slope from the side."""

import math
from typing import Literal, NamedTuple

import numpy as np

from glassbox.kit import (
    Area,
    Array,
    Axis,
    Contours,
    Crowd,
    Dots,
    Heat,
    Labels,
    Line,
    Mark,
    Named,
    Panel,
    Segments,
    Shade,
    cached,
    charts,
)
from glassbox.kit.marks import Shape

from .model import PARKS, TEXT, Ball, Ride, Track, can_tap, flat_spots, ground, least_loss

COLORS: dict[str, Named] = {
    "plain": "orange",
    "momentum": "gold",
    "rmsprop": "pink",
    "adam": "blue",
}
SHAPES: dict[str, Shape] = {
    "plain": "circle",
    "momentum": "square",
    "rmsprop": "triangle",
    "adam": "diamond",
}
FOOTPRINTS = 60
Side = Literal["above", "below"]


class Map(NamedTuple):
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]


@cached
def _map(name: str) -> Map:
    area, landscape = PARKS[name].area, ground(name)
    size = 140 if name == "rosenbrock" else 72  # Its valley is narrower than a coarse cell.
    losses = [landscape(x, y)[0] for x, y in charts.grid(area, size).tolist()]
    loss = np.nan_to_num(losses, posinf=0, neginf=0).reshape(size, size)
    # Colours and contours follow a root of the height, or the walls would hide the valley floors.
    power = {"hills": 0.7, "rosenbrock": 0.25, "ravine": 0.4}.get(name, 0.5)
    low, span = loss.min(), np.ptp(loss) or 1.0
    levels = low + span * np.linspace(0.06, 0.96, 10 if name == "rosenbrock" else 16) ** (1 / power)
    spots = [s for s in flat_spots(name) if s.kind in ("global", "local") or name == "saddle"]
    marks: list[Mark] = [
        Heat(Shade("depth", ((loss - low) / span) ** power), area),
        Contours(loss, levels, area, color="paper", opacity=0.35),
    ]
    for spot in spots:
        lowest = spot.kind == "global"
        shape: Shape = "star" if lowest else "cross"
        marks.append(Dots(spot.x, spot.y, color="gold", shape=shape, size=8 if lowest else 4))
    words = [TEXT(f"plot.{spot.kind}") for spot in spots]
    marks.append(Labels([s.x for s in spots], [s.y for s in spots], words, side="below", gap=12))
    return Map(Axis(*area[:2], "x"), Axis(*area[2:], "y"), tuple(marks))


def _look(state: Ride, track: Track) -> tuple[Named, Shape]:
    rider = track.optimizer if len(state.tracks) > 1 else "plain"
    return COLORS[rider], SHAPES[rider]


def _on_map(ball: Ball, x: Axis, y: Axis) -> tuple[float, float]:
    """A ball that has left waits at the edge."""
    return min(max(ball.x.p, x.low), x.high), min(max(ball.y.p, y.low), y.high)


def _arrows(ball: Ball, width: float, labelled: bool) -> list[Mark]:
    arrows: tuple[tuple[str, Named, float, float, float], ...] = (
        ("gradient", "purple", ball.grad_x, ball.grad_y, 1.0),
        ("velocity", "green", ball.x.v, ball.y.v, 0.015 * width),
    )
    marks: list[Mark] = []
    for name, color, dx, dy, usual in arrows:
        # Both span several powers of ten, so an arrow's length levels off.
        size = math.hypot(dx, dy)
        scale = 0.17 * width / (usual + size)
        shown = float(scale * size > 0.04 * width)
        ends = ball.x.p, ball.y.p, ball.x.p + scale * dx, ball.y.p + scale * dy
        word = TEXT(f"plot.{name}") if shown and labelled else ""
        side: Side = "above" if dy > 0 else "below"
        marks += [
            Segments(*ends, color="paper", width=5, opacity=0.85 * shown, glide=True),
            Segments(*ends, color=color, width=3, arrow=True, opacity=shown, glide=True),
            Labels(*ends[2:], word, color=color, bold=True, side=side, paused_only=True),
        ]
    return marks


def map_panel(state: Ride) -> Panel:
    settings, step, ball = state.settings, state.step, state.ball
    x, y, terrain = _map(settings.word("landscape"))
    racing, first = len(state.tracks) > 1, state.track.balls[0]
    edge = _on_map(ball, x, y)
    marks, on_map = list(terrain), edge == (ball.x.p, ball.y.p)
    for track in state.tracks:
        color, _ = _look(state, track)
        past, recent = slice(step + 1), slice(max(0, step - FOOTPRINTS), step)
        trail = "" if racing else TEXT("plot.trail")
        ahead = track.x[step:], track.y[step:]
        marks += [
            Line(
                *ahead, color=color if racing else "gold", dash="dotted", width=3, paused_only=True
            ),
            Line(track.x[past], track.y[past], color=color, width=2.5, name=trail),
        ]
        if not racing:
            marks.append(Dots(track.x[recent], track.y[recent], color=color, size=3))
    marks.append(Dots(first.x.p, first.y.p, color="ink", hollow=True, size=13))
    if not racing:
        marks += _arrows(ball, x.high - x.low, labelled=on_map)
    for track in state.tracks:
        (color, shape), place = _look(state, track), _on_map(track.at(step), x, y)
        name = TEXT(f"settings.optimizer.options.{track.optimizer}") if racing else ""
        marks += [
            Dots(*place, color="paper", shape=shape, size=10, glide=True),
            Dots(*place, color=color, shape=shape, size=8, name=name, glide=True),
        ]
    movable = settings.is_open("start_x")
    words = [(first.x.p, first.y.p, TEXT("plot.drag" if movable and not step else "plot.start"))]
    if not on_map:
        words.append((*edge, TEXT("plot.gone")))
    xs, ys, texts = zip(*words, strict=True)
    marks.append(
        Labels(xs, ys, texts, side="left" if first.grad_x >= 0 else "right", gap=18, bold=True)
    )
    handle = Crowd("start", TEXT("plot.handle"), first.x.p, first.y.p, drag="xy", step=0.1)
    name = TEXT(f"settings.landscape.options.{settings.word('landscape')}")
    return Panel(
        id="map",
        title=TEXT("plot.map"),
        description=TEXT(
            "plot.map_description",
            name=name,
            step=step,
            x=ball.x.p,
            y=ball.y.p,
            loss=ball.loss,
            least=least_loss(settings.word("landscape")),
        ),
        x=x,
        y=y,
        marks=marks,
        crowds=(handle,) if movable else (),
        controls=("race",),
        equal=True,
        tap=can_tap(settings),
    )


def loss_panel(state: Ride) -> Panel:
    step, least = state.step, least_loss(state.settings.word("landscape"))
    first = float(state.track.loss[0])
    highest = max(float(track.loss[: step + 1].max()) for track in state.tracks)
    room = 1.15 * max(first, least + 1, 1)
    top = charts.top_above(highest, room)
    x, label = charts.count_axis(TEXT("readouts.step"), step, least=30), TEXT("readouts.loss")
    log = state.settings.flag("log_scale")
    y = charts.log_axis(label, max(0.9 * least, 1e-4), top) if log else Axis(0, top, label)
    marks: list[Mark] = [
        Line([0, x.high], [least] * 2, color="grey", width=1, dash="dashed"),
        Labels(0, least, TEXT("plot.least"), color="grey", size=12, side="right", gap=2),
    ]
    for track in state.tracks:
        (color, shape), ball = _look(state, track), track.at(step)
        # Four labels would not fit. In a race, the map has the legend.
        name = TEXT("plot.ball") if len(state.tracks) == 1 else ""
        steps = np.arange(ball.step + 1)
        marks.append(Line(steps, track.loss[: step + 1], color=color, label=name))
        marks.append(Dots(ball.step, ball.loss, color=color, shape=shape, size=4))
    return Panel(
        id="loss",
        title=TEXT("plot.loss"),
        description=TEXT("plot.loss_description", first=first, loss=state.ball.loss, step=step),
        x=x,
        y=y,
        marks=marks,
        controls=("log_scale",),
    )


def _slice(name: str, ball: Ball, heading: float, distances: Array) -> Array:
    landscape, east, north = ground(name), math.cos(heading), math.sin(heading)
    losses = [landscape(ball.x.p + d * east, ball.y.p + d * north)[0] for d in distances.tolist()]
    return np.nan_to_num(losses, posinf=0, neginf=0)


def side_panel(state: Ride) -> Panel:
    """A cut through the ground along the next move, or along the last one at the end."""
    name, ball = state.settings.word("landscape"), state.ball
    coming = state.track.at(state.step + 1)
    heading, hop = math.atan2(coming.y.v, coming.x.v), 0.0 if state.ending else coming.speed
    reach = max(1.0 if name == "rosenbrock" else 2.0, 1.3 * hop)
    distances = np.linspace(-reach / 2, reach, 49)
    heights = _slice(name, ball, heading, distances)
    y = charts.axis_around(TEXT("readouts.loss"), heights, ball.loss, margin=0.2)
    slope = ball.grad_x * math.cos(heading) + ball.grad_y * math.sin(heading)
    tangent = np.array([-0.25, 0.25]) * reach
    marks = (
        Area(np.append(distances, [reach, -reach / 2]), np.append(heights, [y.low, y.low])),
        Line(distances, heights, width=2.5, label=TEXT("plot.ground")),
        Line(tangent, ball.loss + slope * tangent, color="purple", dash="dashed"),
        Dots(hop, coming.loss, color=_look(state, state.track)[0], hollow=True, size=6),
        Dots(0, ball.loss, color=_look(state, state.track)[0], size=7),
        Labels(hop, coming.loss, TEXT("plot.next") if hop else "", side="above", gap=10),
    )
    return Panel(
        id="side",
        title=TEXT("plot.side"),
        description=TEXT("plot.side_description", slope=slope, hop=hop, loss=coming.loss),
        x=Axis(-reach / 2, reach, TEXT("plot.distance")),
        y=y,
        marks=marks,
    )
