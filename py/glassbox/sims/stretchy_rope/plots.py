"""The three pictures: the rope among its points, the scoreboard, and the bowl of the error."""

import math
from collections.abc import Iterator

import numpy as np

from glassbox import kit
from glassbox.ml import elastic_line as line

from .model import STALLS, Tug, can_add, loose_rows
from .points import TEXT, best_line, error_of, flat_error

FEW = 40
"""With more points than this, they and their bands are drawn finer."""
TWISTS = 48
SCORES: dict[str, kit.Named] = {"flat": "grey", "now": "gold", "record": "blue", "least": "green"}


def corners(state: Tug) -> kit.Array:
    """Of the square on each band, which opens towards the middle: x0, y0, x1 and y1."""
    (x, y, *_), stage = state.points, state.stage
    side = np.where(x < stage.posts.mean(), stage.x.high, stage.x.low)
    return np.array([x, y, side, y - state.residuals])


def _bands(state: Tug) -> Iterator[kit.Layer]:
    x, y, r, stage = state.points.x, state.points.y, state.residuals, state.stage
    stretch, few = np.minimum(np.abs(r) / (0.25 * stage.tall), 1), len(y) <= FEW
    color = kit.Shade("size", stretch)
    if state.settings.flag("squares"):
        # Large squares overlap, so they are paler.
        edge, fill = (color, 0.2 - 0.16 * stretch) if few else (None, 0.04)
        yield kit.Boxes(
            *corners(state), color=color, outline=edge, width=1, opacity=fill, square=True
        )
    # Like real elastic, a band gets thinner as it stretches.
    yield kit.Segments(x, y, x, y - r, color=color, width=6 - 3 * stretch if few else 1)


def _rope(state: Tug) -> Iterator[kit.Layer]:
    rope, posts = state.rope, state.stage.posts
    twist, half = state.stage.wide / TWISTS, 0.008 * state.stage.tall
    left = posts[0] + twist * np.arange(TWISTS)
    right = left + twist / 2
    low, high = line.predict(rope, left) - half, line.predict(rope, right) + half
    yield kit.Line(posts, line.predict(rope, posts), color="gold", width=7, name=TEXT("plot.rope"))
    yield kit.Segments(left, low, right, high, color="paper", width=1.5, opacity=0.75)
    if len(knots := state.points.x) <= FEW:
        yield kit.Dots(knots, line.predict(rope, knots), color="ink", size=2.5)


def _best_lines(state: Tug) -> Iterator[kit.Layer]:
    asked, x = state.settings.flag("best_lines"), np.array([state.stage.x.low, state.stage.x.high])
    if state.points.trouble or not (asked or (state.solved and state.status != "converged")):
        return
    for error in ("squared", "absolute") if asked else (state.measure,):
        y, name = line.predict(best_line(state.points, error).rope, x), TEXT(f"plot.best_{error}")
        if error == "squared":
            yield kit.Line(x, y, color="green", dash="dashed", width=2.5, name=name)
        else:
            yield kit.Line(x, y, color="sky", dash="dotted", width=2.5, name=name)


def end_pulls(state: Tug) -> kit.Array:
    """The force on each end. By the law of the lever, the nearer end takes more of a pull."""
    left, right = state.stage.posts
    lift, turn = line.forces(state.pulls, state.points.x, left)
    return np.array([lift - turn / (right - left), turn / (right - left)])


def _arrows(state: Tug) -> kit.Segments:
    x, tall = state.stage.posts, state.stage.tall
    usual = max(len(state.points.y), 1) * (0.3 if state.measure == "absolute" else tall / 30)
    size = np.tanh(end_pulls(state) / usual)
    size[np.isnan(size)] = 0
    # A settled rope runs through a point or two, whose bands take up whatever pull is left.
    wanted = state.settings.flag("arrows") and state.status != "converged"
    tails, shown = state.ends + 0.03 * tall * np.sign(size), 1.0 * (np.abs(size) > 0.08) * wanted
    heads = tails + 0.16 * tall * size
    name = TEXT("plot.pull") if state.settings.flag("arrows") else ""
    return kit.Segments(
        x, tails, x, heads, color="purple", width=3.5, arrow=True, opacity=shown, name=name
    )


@kit.cached
def _scatter(data: kit.Dataset) -> kit.Layer:
    size = 6.5 if len(data.y) <= FEW else 3
    return kit.scatter(data, size=size, trained=TEXT("plot.data"), held_out=TEXT("plot.held_out"))


def _dots(state: Tug) -> Iterator[kit.Layer]:
    (x, y, *_), settings, loose = state.points, state.settings, loose_rows(state)
    yield _scatter(settings.data)
    if settings.word("loose") == "one" and loose and settings.edits is None:
        yield kit.Labels(x[loose], y[loose], TEXT("plot.drag"), side="above", gap=16, bold=True)
    if (row := state.selected) is not None:
        r = kit.denoised(state.residuals[row], state.stage.tall)
        yield kit.Labels(x[row], y[row] - r / 2, TEXT("plot.residual", r=r), side="left", part="r")


def _handles(state: Tug) -> Iterator[kit.Layer]:
    posts, ends, mode = state.stage.posts, state.ends, state.settings.word("loose")
    names = [TEXT(f"plot.end_{i}", height=height) for i, height in enumerate(ends)]
    yield kit.Crowd("rope", TEXT("plot.ends"), posts, ends, drag="y", grip="gold", names=names)
    if state.last == "nothing" and not state.steps and mode != "one":
        yield kit.Labels(posts[0], ends[0], TEXT("plot.drag"), side="above", gap=18, bold=True)
    if loose := loose_rows(state):
        yield kit.Crowd(
            "points",
            TEXT("plot.points"),
            state.points.x[loose.start : loose.stop],
            state.points.y[loose.start : loose.stop],
            drag="xy",
            grip=kit.TRAIN if mode == "one" else None,
            selected=None if state.selected is None else state.selected - loose.start,
            removable=mode == "all",
        )


def rope_panel(state: Tug) -> kit.Panel:
    (x, y, posts, _), data = state.stage, state.settings.data
    rope = kit.part("rope", _rope(state))
    marks = (
        kit.part("rope", kit.Segments(posts, y.low, posts, y.high, color="faint", width=6)),
        kit.part("rope", _bands(state)),
        # A crowd of points would bury the rope.
        (rope, _dots(state)) if len(data.y) <= FEW else (_dots(state), rope),
        kit.part("arrows", _arrows(state)),
        kit.Dots(posts, state.ends, color="gold", size=8, part="rope"),
        kit.part("best", _best_lines(state)),
        kit.part("drag", _handles(state)),
    )
    title = TEXT("plot.stall" if state.settings.word("dataset") in STALLS else "plot.title")
    words = TEXT.given(title=title, x=x.label, y=y.label, slope=state.slope, error=state.error)
    words = words.given(above=np.count_nonzero(state.residuals > 0), rows=len(data.y))
    key = f"rope_{state.measure}"
    return words.panel("rope", x, y, marks, key=key, controls=["squares"], tap=can_add(state))


def score_panel(state: Tug) -> kit.Panel:
    flat = flat_error(state.points, state.measure)
    known = zip(SCORES, (flat, state.error, state.record, state.least), strict=True)
    scores = {name: math.nan if score is None else score for name, score in known}
    words = TEXT.given(scores)
    full = max(filter(math.isfinite, (0, 1.6 * flat, *scores.values()))) or 1.0
    marks: list[kit.Mark] = []
    for y, name in zip((3, 2, 1, 0), SCORES, strict=True):
        length = min(scores[name] / full, 1) if scores[name] > 0 else 0
        label, bold = words(f"score.{name}"), name == "now"
        marks += [
            kit.Boxes(0, y + 0.08, 1, y + 0.4, radius=3, opacity=0.6),
            kit.Boxes(0, y + 0.08, length, y + 0.4, color=SCORES[name], radius=3),
            kit.Labels(0, y + 0.7, label, side="right", gap=0, bold=bold, dodge=False),
        ]
    axes = kit.Axis(0, 1, ticks="none"), kit.Axis(0, len(SCORES), ticks="none")
    return words.panel("score", *axes, marks, key=f"score_{state.measure}")


def bowl_panel(state: Tug) -> kit.Panel:
    """The error at every slope, if the rope is turned about its middle."""
    rope, points, measure, reach = state.rope, state.points, state.measure, state.stage.steep
    slopes = np.linspace(-reach, reach, 41)
    errors = np.array([error_of(rope._replace(slope=s), points, measure) for s in slopes])
    top = kit.charts.top_above(1.2 * state.error, 3 * flat_error(points, measure), jump=3)
    x = kit.Axis(-reach, reach, TEXT("readouts.slope"))
    y = kit.Axis(0, top, TEXT("readouts.sae" if measure == "absolute" else "readouts.sse"))
    marks = (
        kit.Line(slopes, errors, label=TEXT("settings.error.label")),
        kit.Dots(rope.slope, state.error, color="gold", size=7),
        kit.Labels(rope.slope, state.error, TEXT("plot.rope"), side="above", gap=10),
    )
    return TEXT.given(slope=state.slope, error=state.error).panel("bowl", x, y, marks)
