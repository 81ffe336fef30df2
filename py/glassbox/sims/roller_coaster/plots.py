"""The three pictures: the map from above, the loss by step, and the slope from the side."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from glassbox import kit
from glassbox.ml import landscapes

from .loop import Ball
from .model import Ride, Track, can_tap
from .parks import PARKS, TEXT, flat_spots, least_loss

LOOKS: dict[str, tuple[kit.Named, kit.Shape]] = {
    "plain": ("orange", "circle"),
    "momentum": ("gold", "square"),
    "rmsprop": ("pink", "triangle"),
    "adam": ("blue", "diamond"),
}
FOOTPRINTS = 60


def name_of(optimizer: str) -> str:
    return TEXT(f"settings.optimizer.options.{optimizer}")


def _look(state: Ride, track: Track) -> tuple[kit.Named, kit.Shape]:
    return LOOKS[track.optimizer if state.racing else "plain"]


@kit.cached
def _terrain(name: str) -> list[kit.Mark]:
    (area, _, _, root), landscape = PARKS[name], getattr(landscapes, name)
    size, lines = (140, 10) if name == "rosenbrock" else (72, 16)  # Its valley is very narrow.
    points = kit.charts.grid(area, size).tolist()
    loss = np.reshape([landscape(x, y)[0] for x, y in points], (size, size))
    low, high = kit.charts.span(loss)
    levels = low + (high - low) * np.linspace(0.06, 0.96, lines) ** (1 / root)
    spots = [s for s in flat_spots(name) if s.kind in ("global", "local") or name == "saddle"]
    star = partial(kit.Dots, shape="star", size=8, part="star")
    cross = partial(kit.Dots, shape="cross", size=4, part="spots")
    kinds = [TEXT(f"plot.{spot.kind}") for spot in spots]
    label = partial(kit.Labels, bold=True, side="below", gap=12, part="spots")
    return [
        kit.Heat(kit.Shade("depth", ((loss - low) / (high - low)) ** root), area),
        kit.Contours(loss, levels, area, color="paper", opacity=0.35),
        *((star if kind == "global" else cross)(x, y, color="gold") for x, y, _, kind in spots),
        label([s.x for s in spots], [s.y for s in spots], kinds),
    ]


def _on_map(ball: Ball, area: kit.Extent) -> tuple[float, float]:
    """A ball that has left waits at the edge."""
    left, right, bottom, top = area
    return min(max(ball.x.p, left), right), min(max(ball.y.p, bottom), top)


def _arrows(ball: Ball, width: float, labelled: bool) -> Iterator[kit.Mark]:
    arrows: tuple[tuple[str, kit.Named, float, float, float], ...] = (
        ("gradient", "purple", ball.grad_x, ball.grad_y, 1.0),
        ("velocity", "green", ball.x.v, ball.y.v, 0.015 * width),
    )
    for name, color, dx, dy, usual in arrows:
        # Both span several powers of ten, so an arrow's length levels off.
        size = math.hypot(dx, dy)
        scale = 0.17 * width / (usual + size)
        shown = float(scale * size > 0.04 * width)
        ends = ball.x.p, ball.y.p, ball.x.p + scale * dx, ball.y.p + scale * dy
        word = TEXT(f"plot.{name}") if shown and labelled else ""
        label = partial(kit.Labels, color=color, bold=True, paused_only=True)
        yield kit.Segments(*ends, color="paper", width=5, opacity=0.85 * shown, glide=True)
        yield kit.Segments(*ends, color=color, width=3, arrow=True, opacity=shown, glide=True)
        yield label(*ends[2:], word, side="above" if dy > 0 else "below")


def _rides(state: Ride, area: kit.Extent) -> Iterator[kit.Layer]:
    step, ball, first, racing = state.step, state.ball, state.track.balls[0], state.racing
    origin, edge = (first.x.p, first.y.p), _on_map(ball, area)
    on_map, movable = edge == (ball.x.p, ball.y.p), state.settings.is_open("start_x")
    past, recent = slice(step + 1), slice(max(0, step - FOOTPRINTS), step)
    dotted = partial(kit.Line, dash="dotted", width=3, paused_only=True, part="ahead")
    for track in state.tracks:
        (color, _), trail = _look(state, track), "" if racing else TEXT("plot.trail")
        yield dotted(track.x[step:], track.y[step:], color=color if racing else "gold")
        tangled = track.ending == "oscillating" and step > FOOTPRINTS  # It would bury the map.
        line = kit.Line(track.x[past], track.y[past], color=color, name=trail, part="trail")
        yield replace(line, width=1, opacity=0.5) if tangled else replace(line, width=2.5)
        yield None if racing else kit.Dots(track.x[recent], track.y[recent], color=color, size=3)
    yield kit.Dots(*origin, color="ink", hollow=True, size=13)
    yield None if racing else kit.part("arrows", _arrows(ball, area[1] - area[0], on_map))
    for track in state.tracks:
        (color, shape), place = _look(state, track), _on_map(track.at(step), area)
        name = name_of(track.optimizer) if racing else ""
        yield kit.Dots(*place, color="paper", shape=shape, size=10, glide=True)
        yield kit.Dots(*place, color=color, shape=shape, size=8, name=name, glide=True)
    gap = 27 if movable else 18  # Clear of the ring that points at a handle.
    label = partial(kit.Labels, side="left" if first.grad_x >= 0 else "right", gap=gap, bold=True)
    yield label(*origin, TEXT("plot.drag" if movable and not step else "plot.start"), part="start")
    yield None if on_map else label(*edge, TEXT("plot.gone"))
    if movable:
        yield kit.Crowd("start", TEXT("plot.handle"), *origin, drag="xy", step=0.1)


def map_panel(state: Ride) -> kit.Panel:
    name, tap = state.settings.word("landscape"), can_tap(state.settings)
    area, landscape = PARKS[name].area, TEXT(f"settings.landscape.options.{name}")
    words = TEXT.given(state.ball, step=state.step, landscape=landscape, least=least_loss(name))
    x, y, layers = kit.Axis(*area[:2], "x"), kit.Axis(*area[2:], "y"), _rides(state, area)
    race = ("race",) if state.settings.is_open("race") else ()
    return words.panel("map", x, y, _terrain(name), layers, controls=race, equal=True, tap=tap)


def loss_panel(state: Ride) -> kit.Panel:
    step, least, first = (
        state.step,
        least_loss(state.settings.word("landscape")),
        state.track.loss[0],
    )
    highest = max(float(track.loss[: step + 1].max()) for track in state.tracks)
    top = kit.charts.top_above(highest, room=1.15 * max(first, least + 1, 1), jump=2)
    x, label = kit.charts.count_axis(TEXT("readouts.step"), step, least=30), TEXT("readouts.loss")
    log = state.settings.flag("log_scale")
    y = kit.charts.log_axis(label, max(0.9 * least, 1e-4), top) if log else kit.Axis(0, top, label)
    marks: list[kit.Mark] = [
        kit.Line([0, x.high], [least] * 2, color="grey", width=1, dash="dashed"),
        kit.Labels(0, least, TEXT("plot.least"), color="grey", size=12, side="right", gap=2),
    ]
    for track in state.tracks:
        (color, shape), ball, losses = _look(state, track), track.at(step), track.loss[: step + 1]
        name = "" if state.racing else TEXT("plot.ball")  # In a race, the map has the legend.
        marks.append(kit.Line(np.arange(len(losses)), losses, color=color, label=name))
        marks.append(kit.Dots(ball.step, ball.loss, color=color, shape=shape, size=4))
    words = TEXT.given(first=first, loss=state.ball.loss, step=step)
    return words.panel("loss", x, y, marks, controls=("log_scale",))


def side_panel(state: Ride) -> kit.Panel:
    """A cut through the ground along the next move, or along the last one at the end."""
    ball, coming, landscape = state.ball, state.track.at(state.step + 1), state.riding.now.landscape
    heading, hop = math.atan2(coming.y.v, coming.x.v), 0.0 if state.ending else coming.speed
    east, north, (color, _) = math.cos(heading), math.sin(heading), _look(state, state.track)
    reach = max(1.0 if state.settings.word("landscape") == "rosenbrock" else 2.0, 1.3 * hop)
    ahead, tangent = np.linspace(-reach / 2, reach, 49), np.array([-0.25, 0.25]) * reach
    xs, ys = (ball.x.p + ahead * east).tolist(), (ball.y.p + ahead * north).tolist()
    heights = np.array([loss for loss, _, _ in map(landscape, xs, ys)])
    y = kit.charts.axis_around(TEXT("readouts.loss"), heights, ball.loss, margin=0.2)
    slope = ball.grad_x * east + ball.grad_y * north
    return TEXT.given(slope=slope, hop=hop, loss=coming.loss).panel(
        "side",
        kit.Axis(-reach / 2, reach, TEXT("plot.distance")),
        y,
        kit.Area(np.append(ahead, [reach, -reach / 2]), np.append(heights, [y.low, y.low])),
        kit.Line(ahead, heights, width=2.5, label=TEXT("plot.ground")),
        kit.Line(tangent, ball.loss + slope * tangent, color="purple", dash="dashed"),
        kit.Dots(hop, coming.loss, color=color, hollow=True, size=6),
        kit.Dots(0, ball.loss, color=color, size=7),
        kit.Labels(hop, coming.loss, TEXT("plot.next") if hop else "", side="above", gap=10),
    )
