"""One painter for each mark. All have one z-order, so they stack in the order of the scene."""

from typing import Any, assert_never

import numpy as np
from matplotlib.collections import LineCollection, PatchCollection, PolyCollection
from matplotlib.patches import FancyBboxPatch

from glassbox.data.dataset import Array
from glassbox.kit.marks import (
    Area,
    Boxes,
    Contours,
    Dots,
    Heat,
    Labels,
    Line,
    Mark,
    Numbers,
    Segments,
    Tiles,
    spread,
)
from glassbox.kit.scene import Crowd
from glassbox.publish.figures.labels import LINE_HEIGHT, paint_labels, paint_line_label
from glassbox.publish.figures.surface import Surface, text_width, wrapped
from glassbox.words.markup import plain

# The marker, and how far it reaches beyond a circle that looks as large.
MARKERS = {
    "circle": ("o", 1.0),
    "square": ("s", 0.9),
    "triangle": ("^", 1.1),
    "diamond": ("D", 0.85),
    "cross": ("X", 1.05),
    "star": ("*", 1.6),
}
DASHES: dict[str, Any] = {"solid": "solid", "dashed": (0, (3.5, 2.5)), "dotted": (0, (1, 2))}
SMALLEST_TEXT = 12


def paint_marks(surface: Surface) -> None:
    marks = surface.panel.marks
    for mark in marks:
        _paint(surface, mark)
    for crowd in surface.panel.crowds:
        _grips(surface, crowd)
    for mark in marks:
        if isinstance(mark, Line) and mark.label and np.size(mark.y):
            paint_line_label(surface, mark)


def _paint(surface: Surface, mark: Mark) -> None:
    match mark:
        case Dots():
            paint_dots(surface, mark, surface.x(mark.x), surface.y(mark.y))
        case Line():
            _line(surface, mark)
        case Segments():
            _segments(surface, mark)
        case Boxes():
            _boxes(surface, mark)
        case Area():
            corners = np.column_stack(spread(surface.x(mark.x), surface.y(mark.y)))
            _fill(surface, [corners], surface.colors(mark.color, 1, mark.opacity))
        case Heat():
            x, y = surface.x(mark.extent[:2]), surface.y(mark.extent[2:])
            _image(surface, surface.ramp(mark.shade), (*x, *y), mark.smooth, mark.opacity)
        case Contours():
            _contours(surface, mark)
        case Tiles():
            _tiles(surface, mark)
        case Labels():
            paint_labels(surface, mark)
        case _:
            assert_never(mark)


def paint_dots(surface: Surface, mark: Dots, x: Array, y: Array) -> None:
    x, y, radius = spread(x, y, mark.size)
    colors = surface.colors(mark.color, len(x), mark.opacity)
    rims = surface.colors("paper", len(x), 0.85 * colors[:, 3])
    marker, reach = MARKERS[mark.shape]
    surface.axes.scatter(
        x,
        y,
        s=(2 * radius * reach) ** 2,
        marker=marker,
        facecolors="none" if mark.hollow else colors,
        edgecolors=(colors if mark.hollow else rims).tolist(),
        linewidths=1.6 if mark.hollow else np.where(radius < 3, 0, 0.7).tolist(),
        zorder=1,
    )


def _grips(surface: Surface, crowd: Crowd) -> None:
    if crowd.grip is not None:
        for knob in (
            Dots(crowd.x, crowd.y, color="ink", size=14, opacity=0.25),
            Dots(crowd.x, crowd.y, color="paper", size=13),
            Dots(crowd.x, crowd.y, color=crowd.grip, size=11),
            Dots(crowd.x, crowd.y, color="paper", size=5, shape="diamond"),
        ):
            _paint(surface, knob)


def stroke(surface: Surface, paths: Any, colors: Any, width: Numbers, dash: str = "solid") -> None:
    lines = LineCollection(
        paths,
        colors=colors,
        linewidths=width,
        linestyles=[DASHES[dash]],
        capstyle="round" if dash == "solid" else "butt",
        joinstyle="round",
        zorder=1,
    )
    surface.axes.add_collection(lines, autolim=False)


def _fill(surface: Surface, polygons: Any, colors: Array) -> None:
    shapes = PolyCollection(polygons, facecolors=colors, linewidths=0, zorder=1)
    surface.axes.add_collection(shapes, autolim=False)


def _line(surface: Surface, mark: Line) -> None:
    paths = np.stack(spread(surface.x(mark.x), np.atleast_2d(surface.y(mark.y))), axis=-1)
    if paths.size:
        colors = surface.colors(mark.color, len(paths), mark.opacity)
        stroke(surface, paths, colors, mark.width, mark.dash)


def _segments(surface: Surface, mark: Segments) -> None:
    x0, y0, x1, y1, width = spread(
        surface.x(mark.x0), surface.y(mark.y0), surface.x(mark.x1), surface.y(mark.y1), mark.width
    )
    if not len(x0):
        return
    colors = surface.colors(mark.color, len(x0), mark.opacity)
    start, end = np.column_stack([x0, y0]), np.column_stack([x1, y1])
    t = np.linspace(0, 1, 2 if mark.curve == "none" else 25)
    # A cubic Bézier curve whose two control points lie half-way along the leading axis.
    leading, trailing = 1.5 * t * (1 - t) + t**3, 3 * t**2 - 2 * t**3
    shares = {"none": (t, t), "x": (leading, trailing), "y": (trailing, leading)}[mark.curve]
    paths = start[:, None] + np.column_stack(shares) * (end - start)[:, None]
    if mark.arrow:
        heading = paths[:, -1] - paths[:, -2]
        heading /= np.maximum(np.hypot(*heading.T), 1e-9)[:, None]
        length = np.minimum(5 + 2.5 * width, np.hypot(*(end - start).T))[:, None]
        neck, wing = end - length * heading, 0.45 * length * heading[:, ::-1] * (1, -1)
        _fill(surface, np.stack([end, neck + wing, neck - wing], axis=1), colors)
        paths[:, -1] = neck
    stroke(surface, paths, colors, width, mark.dash)


def _boxes(surface: Surface, mark: Boxes) -> None:
    x0, y0, x1, y1 = spread(
        surface.x(mark.x0), surface.y(mark.y0), surface.x(mark.x1), surface.y(mark.y1)
    )
    if mark.square:
        x1 = x0 + np.copysign(y1 - y0, x1 - x0)
    count = len(x0)
    left, bottom, width, height = np.minimum(x0, x1), np.minimum(y0, y1), abs(x1 - x0), abs(y1 - y0)
    shapes = [
        FancyBboxPatch((x, y), w, h, f"round,pad=0,rounding_size={min(mark.radius, w / 2, h / 2)}")
        for x, y, w, h in zip(left, bottom, width, height, strict=True)
    ]
    boxes = PatchCollection(
        shapes,
        facecolors=surface.colors(mark.color, count, mark.opacity) if mark.color else "none",
        edgecolors=surface.colors(mark.outline, count) if mark.outline else "none",
        linewidths=mark.width if mark.outline else 0,
        linestyles=[DASHES[mark.dash if mark.outline else "solid"]],
        zorder=1,
    )
    surface.axes.add_collection(boxes, autolim=False)
    inks = surface.colors(mark.text_color, count, words=True)
    for i, words in enumerate(mark.text[:count]):
        lines, size = _fitted(plain(words), width[i] - 2, height[i], mark.text_size)
        for row, line in enumerate(lines):
            y = bottom[i] + height[i] / 2 + ((len(lines) - 1) / 2 - row) * size * LINE_HEIGHT
            surface.write(left[i] + width[i] / 2, y, line, size, inks[i])


def _fitted(words: str, width: float, height: float, size: float) -> tuple[list[str], float]:
    """The lines at the largest size that fits, or none.

    The shell's limit is for narrower fonts than ours, so the same words need a little less here.
    """
    while size >= SMALLEST_TEXT - 2:
        lines = wrapped(words, width, size)
        widest = max(text_width(line, size) for line in lines)
        if widest <= width and len(lines) * size * LINE_HEIGHT <= height + 2:
            return lines, size
        size -= 1
    return [], size


def _image(surface: Surface, rgba: Array, extent: Any, smooth: bool, opacity: Numbers) -> None:
    surface.axes.imshow(
        rgba,
        extent=extent,
        origin="lower",
        aspect="auto",
        interpolation="bilinear" if smooth else "nearest",
        alpha=float(np.mean(opacity)),
        zorder=1,
    )


def _contours(surface: Surface, mark: Contours) -> None:
    levels = np.unique(np.asarray(mark.levels))
    levels = levels[(mark.values.min() < levels) & (levels < mark.values.max())]
    if not len(levels):
        return
    rows, columns = mark.values.shape
    left, right, bottom, top = mark.extent
    # Values stand at the centres of cells. A border of copies carries the lines to the edge.
    x, y = (np.r_[0, np.arange(count) + 0.5, count] / count for count in (columns, rows))
    surface.axes.contour(
        surface.x(left + x * (right - left)),
        surface.y(bottom + y * (top - bottom)),
        np.pad(mark.values, 1, mode="edge"),
        levels=levels,
        colors=[surface.palette.marks[mark.color]],
        alpha=float(np.mean(mark.opacity)),
        linewidths=mark.width,
        linestyles="solid",
        zorder=1,
    )


def _tiles(surface: Surface, mark: Tiles) -> None:
    x, y, width, opacity = spread(surface.x(mark.x), surface.y(mark.y), mark.width, mark.opacity)
    cell = np.ptp(surface.x([0, mark.cell[0]])), np.ptp(surface.y([0, mark.cell[1]]))
    half = min(cell) / 2
    for i, rgba in enumerate(surface.ramp(mark.shade)[: len(x)]):
        extent = (x[i] - half, x[i] + half, y[i] - half, y[i] + half)
        _image(surface, rgba, extent, mark.smooth, opacity[i])
    square = half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    outlines = np.column_stack([x, y])[:, None] + square
    if len(x):
        stroke(surface, outlines, surface.colors(mark.outline, len(x), opacity), width)
