"""A bar for each of some named things: digits, next words, features."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from glassbox.data.dataset import Array
from glassbox.kit import charts
from glassbox.kit.marks import Boxes, Color, Labels, Mark, Side
from glassbox.kit.scene import Axis, Crowd
from glassbox.words.numbers import number

_HALF_WIDTH = 0.38


@dataclass(frozen=True, eq=False)
class Bars:
    """Bars from zero, with their values: `words.panel(id, *bars.axes(), bars.marks())`."""

    names: Sequence[str]
    """In reading order: from the left, or from the top."""
    values: Sequence[float] | Array
    """One for each name. They may be negative."""
    _: KW_ONLY
    horizontal: bool = False
    """Lying down, which suits long names."""
    style: str = ""
    """How the values are written, as `number` takes it: "%" for shares."""

    @property
    def places(self) -> Array:
        """Where each stands on the category axis, for other marks."""
        places = np.arange(len(self.names))
        return places[::-1] if self.horizontal else places

    def axes(self, label: str = "", span: tuple[float, float] | None = None) -> tuple[Axis, Axis]:
        """With room for the values' words. Give the least and greatest value to hold it still."""
        low, high = span or charts.span(self.values, 0)
        room = (0.25 if self.horizontal else 0.22) * (high - low) or 1.0
        low, high = low - room * (low < 0), high + room * (high > 0 or low >= 0)
        counts = np.asarray(self.values).dtype.kind in "iu"
        along = Axis(low, high, label, ticks="whole" if counts else "auto")
        along = replace(along, ticks="percent") if self.style.endswith("%") else along
        if self.horizontal:
            return along, charts.category_axis(self.names[::-1])
        return charts.category_axis(self.names), along

    def marks(self, color: Color = "blue", *, name: str = "", written: bool = True) -> list[Mark]:
        """The bars and, if `written`, their values. Where those would collide, the largest stay."""
        values, places = np.asarray(self.values), self.places
        start, end = (
            self._xy(places - _HALF_WIDTH, 0 * values),
            self._xy(places + _HALF_WIDTH, values),
        )
        marks: list[Mark] = [Boxes(*start, *end, color=color, radius=2, name=name, glide=True)]
        order = np.argsort(-abs(values), kind="stable")
        sides: tuple[Side, Side] = ("right", "left") if self.horizontal else ("above", "below")
        for side, chosen in zip(sides, (values >= 0, values < 0), strict=True) if written else ():
            these = order[chosen[order]]
            words = [number(value, self.style) for value in values[these].tolist()]
            at = self._xy(places[these], values[these])
            marks.append(Labels(*at, words, size=12, side=side, gap=3, dodge=False, optional=True))
        return marks

    def crowd(self, id: str, label: str, along: Axis, selected: int | None = None) -> Crowd:
        """Sends Pick for a bar, from anywhere in its lane. `along` is the axis of the values."""
        pairs = zip(self.names, np.asarray(self.values).tolist(), strict=True)
        names = [f"{name}: {number(value, self.style)}" for name, value in pairs]
        lanes = np.ones(len(names))
        middles = self._xy(self.places, lanes * (along.low + along.high) / 2)
        width, height = self._xy(lanes, lanes * (along.high - along.low))
        crowd = Crowd(id, label, *middles, names=names, selected=selected)
        return replace(crowd, width=width, height=height)

    def _xy(self, across: Array, along: Array) -> tuple[Array, Array]:
        return (along, across) if self.horizontal else (across, along)
