"""The three pictures: the rope among its points, the scoreboard, and the bowl of the error."""

import numpy as np

from glassbox.kit import (
    Array,
    Axis,
    Boxes,
    Crowd,
    Dots,
    Labels,
    Line,
    Mark,
    Named,
    Panel,
    Segments,
    Shade,
    cached,
    charts,
    denoised,
)
from glassbox.ml import elastic_line as line

from .model import STALLS, Tug, can_add, loose_rows
from .points import TEXT, Points, best_line, error_of

FEW = 40
"""With more points than this, they and their bands are drawn finer."""


def _bands(state: Tug) -> list[Mark]:
    x, y, r, stage = state.points.x, state.points.y, state.residuals, state.stage
    stretch, few = np.minimum(np.abs(r) / (0.25 * stage.tall), 1), len(y) <= FEW
    color, knots = Shade("size", stretch), y - r
    shown = slice(None if state.settings.flag("squares") else 0)
    inward = np.where(x < stage.posts.mean(), stage.x.high, stage.x.low)
    tint = Shade("size", stretch[shown])
    return [
        Boxes(
            x[shown],
            y[shown],
            inward[shown],
            knots[shown],
            color=tint,
            outline=tint if few else None,
            width=1,
            opacity=0.2 if few else 0.04,
            square=True,
        ),
        # Like real elastic, a band gets thinner as it stretches.
        Segments(x, y, x, knots, color=color, width=6 - 3 * stretch if few else 1),
    ]


def _rope(state: Tug) -> list[Mark]:
    stage, rope, posts = state.stage, state.rope, state.stage.posts
    twists = np.linspace(posts[0], posts[1], 49)
    left, right, half = twists[:-1], twists[:-1] + np.diff(twists) / 2, 0.008 * stage.tall
    low, high = line.predict(rope, left) - half, line.predict(rope, right) + half
    knots = state.points.x[: FEW * (len(state.points.x) <= FEW)]
    return [
        Line(posts, line.predict(rope, posts), color="gold", width=7, name=TEXT("plot.rope")),
        Segments(left, low, right, high, color="paper", width=1.5, opacity=0.75),
        Dots(knots, line.predict(rope, knots), color="ink", size=2.5),
    ]


def _best_lines(state: Tug) -> list[Mark]:
    asked = state.settings.flag("best_lines")
    if state.points.trouble or not (asked or (state.solved and state.status != "converged")):
        return []
    ends = np.array([state.stage.x.low, state.stage.x.high])
    return [
        Line(
            ends,
            line.predict(best_line(state.points, error).rope, ends),
            color="green" if error == "squared" else "pink",
            dash="dashed" if error == "squared" else "dotted",
            width=2.5,
            name=TEXT(f"plot.best_{error}"),
        )
        for error in (("squared", "absolute") if asked else (state.measure,))
    ]


def end_pulls(state: Tug) -> Array:
    """The force on each end. By the law of the lever, the nearer end takes more of a pull."""
    left, right = state.stage.posts
    pulls = np.sign(state.residuals) if state.measure == "absolute" else state.residuals
    lift, turn = line.forces(pulls, state.points.x, left)
    return np.array([lift - turn / (right - left), turn / (right - left)])


def _arrows(state: Tug) -> Segments:
    stage, ends = state.stage, state.ends
    usual = max(len(state.points.y), 1) * (0.3 if state.measure == "absolute" else stage.tall / 30)
    size = np.tanh(np.nan_to_num(end_pulls(state)) / usual)
    # A settled rope runs through a point or two, whose bands take up whatever pull is left.
    wanted = state.settings.flag("arrows") and state.status != "converged"
    tails = ends + 0.03 * stage.tall * np.sign(size)
    return Segments(
        stage.posts,
        tails,
        stage.posts,
        tails + 0.16 * stage.tall * size,
        color="purple",
        width=3.5,
        arrow=True,
        opacity=1.0 * (np.abs(size) > 0.08) * wanted,
    )


def _dots(state: Tug) -> list[Mark]:
    points, data, loose = state.points, state.settings.data, loose_rows(state)
    size = 6.5 if len(points.y) <= FEW else charts.dot_size(len(points.y), 3)
    marks: list[Mark] = [Dots(points.x, points.y, size=size, name=TEXT("plot.data"))]
    if len(data.y_test):
        held_out = TEXT("plot.held_out")
        marks.append(Dots(data.X_test[:, 0], data.y_test, size=size, hollow=True, name=held_out))
    if state.settings.word("loose") == "one" and loose and state.settings.edits is None:
        place = points.x[loose[0]], points.y[loose[0]]
        marks.append(Labels(*place, TEXT("plot.loose"), side="above", gap=16, bold=True))
    if state.selected is not None:
        x, y, r = (column[state.selected] for column in (points.x, points.y, state.residuals))
        marks.append(
            Labels(x, y - r / 2, TEXT("plot.residual", r=denoised(r, points.tall)), side="left")
        )
    return marks


def _crowds(state: Tug) -> list[Crowd]:
    names = [TEXT(f"plot.end_{i}", height=height) for i, height in enumerate(state.ends)]
    posts, loose, mode = state.stage.posts, loose_rows(state), state.settings.word("loose")
    rope = Crowd("rope", TEXT("plot.ends"), posts, state.ends, drag="y", grip="gold", names=names)
    if not loose:
        return [rope]
    points = Crowd(
        "points",
        TEXT("plot.points"),
        state.points.x[loose.start : loose.stop],
        state.points.y[loose.start : loose.stop],
        drag="xy",
        grip="blue" if mode == "one" else None,
        selected=None if state.selected is None else state.selected - loose.start,
        removable=mode == "all",
    )
    return [rope, points]


def rope_panel(state: Tug) -> Panel:
    stage, data = state.stage, state.settings.data
    posts, cord, dots = stage.posts, _rope(state), _dots(state)
    untouched = (
        state.last == "nothing" and not state.steps and state.settings.word("loose") != "one"
    )
    marks = (
        Segments(posts, stage.y.low, posts, stage.y.high, color="faint", width=6),
        *_bands(state),
        # A crowd of points would bury the rope.
        *((*cord, *dots) if len(data.y) <= FEW else (*dots, *cord)),
        _arrows(state),
        Dots(posts, state.ends, color="gold", size=8),
        *_best_lines(state),
        Labels(
            posts[0], state.ends[0], TEXT("plot.drag") * untouched, side="above", gap=18, bold=True
        ),
    )
    description = TEXT(
        f"plot.description.{state.measure}",
        rows=len(data.y),
        feature=data.features[0],
        target=data.target,
        slope=state.slope,
        above=int(np.sum(state.residuals > 0)),
        error=state.error,
    )
    return Panel(
        id="rope",
        title=TEXT("plot.stall" if state.settings.word("dataset") in STALLS else "plot.title"),
        description=description,
        x=stage.x,
        y=stage.y,
        marks=marks,
        crowds=_crowds(state),
        controls=("squares",),
        tap=can_add(state),
    )


@cached
def flat_error(points: Points, measure: str) -> float:
    """Of the rope that ignores x and always predicts the mean."""
    mean = float(points.y.mean()) if len(points.y) else 0.0
    return error_of(line.Rope(points.centre, mean, 0.0), points, measure)


def score_panel(state: Tug) -> Panel:
    points, measure = state.points, state.measure
    flat = flat_error(points, measure)
    scores: dict[str, tuple[float | None, Named]] = {
        "flat": (flat, "grey"),
        "now": (state.error, "gold"),
        "record": (state.record, "blue"),
        "least": (state.least, "green"),
    }
    full = 1.6 * flat or state.error or 1.0
    marks: list[Mark] = []
    words = []
    for row, (name, (score, color)) in enumerate(scores.items()):
        y = len(scores) - row - 1
        length = min((score or 0) / full, 1)
        words.append(TEXT(f"score.{name}", error=TEXT("score.unset") if score is None else score))
        marks += [
            Boxes(0, y + 0.08, 1, y + 0.4, radius=3, opacity=0.6),
            Boxes(0, y + 0.08, length, y + 0.4, color=color, radius=3),
            Labels(0, y + 0.7, words[-1], side="right", gap=0, bold=name == "now", dodge=False),
        ]
    return Panel(
        id="score",
        title=TEXT(f"score.{measure}"),
        description=". ".join(words) + ".",
        x=Axis(0, 1, ticks="none"),
        y=Axis(0, len(scores), ticks="none"),
        marks=marks,
    )


def bowl_panel(state: Tug) -> Panel:
    """The error at every slope, if the rope is turned about its middle."""
    stage, rope, points = state.stage, state.rope, state.points
    reach = stage.steep
    slopes = np.linspace(-reach, reach, 41)
    errors = np.array([error_of(rope._replace(slope=s), points, state.measure) for s in slopes])
    name = TEXT(f"readouts.{'sae' if state.measure == 'absolute' else 'sse'}")
    top = charts.top_above(1.2 * state.error, 3 * flat_error(points, state.measure), jump=3)
    return Panel(
        id="bowl",
        title=TEXT("plot.bowl"),
        description=TEXT("plot.bowl_description", slope=state.slope, error=state.error),
        x=Axis(-reach, reach, TEXT("readouts.slope")),
        y=Axis(0, top, name),
        marks=(
            Line(slopes, errors, label=TEXT("settings.error.label")),
            Dots(rope.slope, state.error, color="gold", size=7),
            Labels(rope.slope, state.error, TEXT("plot.rope"), side="above", gap=10),
        ),
    )
