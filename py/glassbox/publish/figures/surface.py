"""A panel's plot area, in pixels from the bottom left of the figure."""

import unicodedata
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from glassbox.data.dataset import Array
from glassbox.kit.marks import Color, Numbers, Shade
from glassbox.kit.scene import Axis, Panel
from glassbox.publish.palette import Palette

FONT = "DejaVu Sans"
"""It comes with matplotlib. Being wide, it leaves room for whichever font a browser picks."""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.bottom < other.top and other.bottom < self.top


@cache
def text_width(words: str, size: float, bold: bool = False) -> float:
    font = FontProperties(family=FONT, size=size, weight="bold" if bold else "normal")
    # The font lacks Chinese and its neighbours, whose characters are square.
    narrow = "".join(c for c in words if unicodedata.east_asian_width(c) not in ("W", "F"))
    width = text_to_path.get_text_width_height_descent(narrow, font, ismath=False)[0]
    return float(width + size * (len(words) - len(narrow)))


def shortened(words: str, width: float, size: float) -> str:
    """As much as fits, and at least the first letter."""
    cuts = (words[:kept] + "…" for kept in range(min(len(words), 100) - 1, 1, -1))
    fitting = (cut for cut in (words, *cuts) if text_width(cut, size) <= width + 1)
    return next(fitting, words[:1])


def wrapped(words: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for paragraph in words.split("\n"):
        first, *rest = paragraph.split(" ")
        lines.append(first)
        for word in rest:
            if text_width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines


def is_diagram(panel: Panel) -> bool:
    return panel.x.ticks == panel.y.ticks == "none"


def share_along(axis: Axis, values: Numbers) -> Array:
    """0 at the axis's low end and 1 at its high end."""
    numbers = np.atleast_1d(np.asarray(values, dtype=float))
    if not axis.log:
        return np.asarray((numbers - axis.low) / (axis.high - axis.low))
    ratios = np.where(numbers > 0, numbers, axis.low) / axis.low
    return np.asarray(np.log(ratios) / np.log(axis.high / axis.low))


@dataclass
class Surface:
    axes: Axes
    panel: Panel
    box: Box
    palette: Palette
    taken: list[Box] = field(default_factory=list)
    """Where labels already stand."""

    def x(self, values: Numbers) -> Array:
        return self.box.left + share_along(self.panel.x, values) * self.box.width

    def y(self, values: Numbers) -> Array:
        return self.box.bottom + share_along(self.panel.y, values) * self.box.height

    def holds(self, x: Array, y: Array) -> Array:
        left, bottom, right, top = self.box
        return (left - 1 <= x) & (x <= right + 1) & (bottom - 1 <= y) & (y <= top + 1)

    def ramp(self, shade: Shade) -> Array:
        """RGBA, in the shape of the shade's levels."""
        stops = to_rgba_array(self.palette.ramps[shade.ramp])
        if shade.ramp == "groups":
            return np.asarray(stops[shade.levels % len(stops)])
        places = np.linspace(0, 255, len(stops))
        return np.stack([np.interp(shade.levels, places, channel) for channel in stops.T], axis=-1)

    def colors(self, color: Color, count: int, opacity: Numbers = 1, words: bool = False) -> Array:
        """RGBA for each of `count` items."""
        named = self.palette.text if words else self.palette.marks
        rgba = self.ramp(color) if isinstance(color, Shade) else to_rgba_array(named[color])
        colors = np.resize(rgba.reshape(-1, 4), (count, 4))
        colors[:, 3] = np.clip(np.resize(np.asarray(opacity), count), 0, 1)
        return colors

    def write(self, x: float, y: float, words: str, size: float, color: Any, **style: Any) -> None:
        style = {"ha": "center", "va": "center_baseline", "zorder": 1, **style}
        self.axes.text(x, y, words, fontsize=size, color=color, parse_math=False, **style)
