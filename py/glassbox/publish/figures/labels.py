"""Words on a plot. They stay inside it, and step aside for marks and for each other."""

import numpy as np

from glassbox.data.dataset import Array
from glassbox.kit.marks import Dots, Labels, Line, spread
from glassbox.publish.figures.surface import Box, Surface, is_diagram, text_width
from glassbox.words.markup import plain

LINE_HEIGHT = 1.25
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, 1), "below": (0, -1)}
_DODGES = (0, 1, -1, 2, -2, 3, -3, 4, -4)


def paint_labels(surface: Surface, mark: Labels) -> None:
    x, y, texts = spread(surface.x(mark.x), surface.y(mark.y), np.array(mark.text, dtype=str))
    colors = surface.colors(mark.color, len(x), mark.opacity, words=True)
    across = _SIDES[mark.side][0]
    # Words in a diagram, or right on their point, were put over what they cover.
    roams = mark.dodge and mark.side != "centre" and not is_diagram(surface.panel)
    sides = (mark.side, "above", "right", "left", "below") if roams else (mark.side,)
    ink = _ink(surface) if roams else np.empty((2, 0))
    # A veil of paper keeps words legible over lines and heat maps. A diagram leaves them room.
    veil = {"boxstyle": "round,pad=0.15", "fc": surface.palette.marks["paper"], "lw": 0}
    veiled = mark.color != "paper" and not is_diagram(surface.panel)
    for index in np.flatnonzero(surface.holds(x, y)):
        lines = plain(str(texts[index])).splitlines()
        if not lines or not colors[index, 3]:
            continue
        width = max(text_width(line, mark.size, mark.bold) for line in lines)
        height = len(lines) * mark.size * LINE_HEIGHT
        spots = [
            _beside(x[index], y[index], width, height, mark.gap, _SIDES[side]) for side in sides
        ]
        boxes = [_place(surface, spot, mark.dodge) for spot in spots]
        box = min(boxes, key=lambda box: _covered(box, ink))
        if mark.optional and any(map(box.overlaps, surface.taken)):
            continue
        surface.taken.append(box)
        for row, line in enumerate(lines):
            surface.write(
                box.left + (1 - across) * width / 2,
                box.top - (row + 0.5) * mark.size * LINE_HEIGHT,
                line,
                mark.size,
                colors[index],
                ha=("right", "center", "left")[across + 1],
                weight="bold" if mark.bold else "normal",
                bbox={**veil, "alpha": 0.75 * colors[index, 3]} if veiled else None,
                zorder=2,
            )


def paint_line_label(surface: Surface, line: Line) -> None:
    """At the last point in view, which may be where the line leaves the plot."""
    x, y = _along(*spread(line.x, np.atleast_2d(line.y)[-1]))
    in_view = np.flatnonzero(surface.holds(surface.x(x), surface.y(y)))
    if len(in_view):
        x, y = x[in_view[-1:]], y[in_view[-1:]]
        fits = surface.x(x)[0] + text_width(plain(line.label), 13) + 10 < surface.box.right
        color = line.color if isinstance(line.color, str) else "ink"
        paint_labels(
            surface, Labels(x, y, line.label, color=color, side="right" if fits else "above")
        )


def _beside(
    x: float, y: float, width: float, height: float, gap: float, way: tuple[int, int]
) -> Box:
    across, up = way
    left = x + across * gap + (across - 1) * width / 2
    bottom = y + up * gap + (up - 1) * height / 2
    return Box(left, bottom, left + width, bottom + height)


def _ink(surface: Surface) -> Array:
    """The x and y, in pixels, of every dot and of points along every single line."""
    points = [np.empty((2, 0))]
    for mark in surface.panel.marks:
        if isinstance(mark, Dots | Line) and np.ndim(mark.y) < 2:
            x, y = spread(surface.x(mark.x), surface.y(mark.y))
            points.append(np.array(_along(x, y) if isinstance(mark, Line) else (x, y)))
    return np.hstack(points)


def _along(x: Array, y: Array) -> tuple[Array, Array]:
    if len(x) < 2:
        return x, y
    places, corners = np.linspace(0, len(x) - 1, 200), np.arange(len(x))
    return np.interp(places, corners, x), np.interp(places, corners, y)


def _covered(box: Box, ink: Array) -> int:
    x, y = ink
    return int(np.sum((box.left < x) & (x < box.right) & (box.bottom < y) & (y < box.top)))


def _place(surface: Surface, wanted: Box, dodge: bool) -> Box:
    area = surface.box
    left = max(min(wanted.left, area.right - 3 - wanted.width), area.left + 3)
    spots = []
    for rows in _DODGES if dodge else (0,):
        bottom = wanted.bottom + rows * wanted.height
        bottom = max(min(bottom, area.top - 2 - wanted.height), area.bottom + 2)
        spots.append(Box(left, bottom, left + wanted.width, bottom + wanted.height))
    free = (spot for spot in spots if not any(map(spot.overlaps, surface.taken)))
    return next(free, spots[0])
