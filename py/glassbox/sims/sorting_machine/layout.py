"""Where the piles and the bins lie, in a diagram that runs from 0 to 100 both ways."""

from functools import partial
from typing import NamedTuple

import numpy as np

from glassbox import kit

from .cases import TEXT, Cases

DIAGRAM = (kit.Axis(0, 100, ticks="none"),) * 2
PILES = 2
LONGEST_HEADING = 9
"""The letters of a class name that fit beside the bins on a phone."""
BIN_COLORS: tuple[kit.Named, ...] = ("green", "pink", "pink", "green")
"""Green where the model was right, and pink where it was wrong."""


class Matrix(NamedTuple):
    """Four bins as scikit-learn lays them out: actual classes in rows, negatives first."""

    x: kit.Array
    y: kit.Array
    """The top left corner of each bin."""
    width: float
    height: float
    heading: float
    """The height of the column headings above the bins."""

    @staticmethod
    def of(left: float, top: float, heading: float, gap: float) -> "Matrix":
        width, height, (row, column) = (
            (98 - left) / 2,
            (top - gap - 0.5) / 2,
            divmod(np.arange(4), 2),
        )
        x, y = left + column * (width + 1.5), top - row * (height + gap)
        return Matrix(x, y, width, height, heading)

    @property
    def centres(self) -> tuple[kit.Array, kit.Array]:
        return self.x + self.width / 2, self.y - self.height / 2

    def boxes(self, start: float = 0, end: float = 0, inset: float = 0) -> kit.Array:
        """The four edges of the bins, or of a strip of each, measured down from its top."""
        left, right = self.x + inset, self.x + self.width - inset
        return np.array([left, self.y - (end or self.height), right, self.y - start])

    def bin_at(self, x: float, y: float) -> int | None:
        if x < self.x[0] or y > self.y[0]:
            return None
        return 2 * int(y < self.y[0] / 2) + int(x > (self.x[0] + 99.5) / 2)

    @kit.cached
    def marks(self, cases: Cases) -> list[kit.Mark]:
        """The empty bins and their headings. Boxes hold the words, so a card can cover them."""
        names = [cases.negative, cases.positive]
        if max(map(len, names)) > LONGEST_HEADING:
            names = [TEXT("words.negative"), TEXT("words.positive")]
        columns = [TEXT("plot.predicted", name=name) for name in names]
        rows = [TEXT("plot.actual", name=name) for name in names]
        (x0, y0, x1, y1), bins = self.boxes(), zip(self.boxes().T, BIN_COLORS, strict=True)
        heading = partial(kit.Boxes, color=None, text_color="grey", text_size=13)
        return [
            *(kit.Boxes(*box, color=c, outline=c, opacity=0.1, radius=8) for box, c in bins),
            heading(x0[:2], y1[0], x1[:2], y1[0] + self.heading, text=columns),
            heading(0, y0[::2], x0[0], y1[::2], text=rows),
        ]


CARD_MATRIX = Matrix.of(left=17, top=64, heading=7, gap=1.5)
CASE_MATRIX = Matrix.of(left=21, top=85, heading=15, gap=2.5)
