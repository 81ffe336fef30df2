"""Training and test, which look the same in every sim."""

import math

import numpy as np

from glassbox.data.dataset import Array, Dataset
from glassbox.kit import charts
from glassbox.kit.marks import Dots, Line, Mark, Named, Numbers
from glassbox.kit.scene import Axis
from glassbox.kit.text import KIT_TEXT

TRAIN: Named = "ink"
"""Training rows and their scores: solid and filled."""
TEST: Named = "pink"
"""Held-out rows and their scores: dashed and hollow."""


def curves(
    x: Numbers, train: Array, test: Array, *, at: int = -1, trained: str = "", held_out: str = ""
) -> list[Mark]:
    """A score on the training and on the held-out rows, with a dot on each at the index `at`.

    An empty `test` is left out. `trained` and `held_out` are other words for the two. In a tour,
    they are "mark:train_curve" and "mark:test_curve".
    """
    x = np.asarray(x)
    marks: list[Mark] = [
        Line(x, train, color=TRAIN, label=trained or KIT_TEXT("curves.train"), part="train_curve"),
        Dots(x[at], train[at], color=TRAIN, size=3.5, part="train_curve"),
    ]
    if len(test):
        label = held_out or KIT_TEXT("curves.test")
        marks.append(Line(x, test, color=TEST, dash="dashed", label=label, part="test_curve"))
        marks.append(Dots(x[at], test[at], color=TEST, size=3.5, hollow=True, part="test_curve"))
    return marks


def scatter(data: Dataset, *, size: float = 4, trained: str = "", held_out: str = "") -> list[Mark]:
    """The target against the first feature: training rows as dots, and held-out rows as rings.

    `trained` and `held_out` are other words for "training" and "test". In a tour, they are
    "mark:rows" and "mark:test_rows".
    """
    size = charts.dot_size(len(data.y), size)
    test = (held_out or KIT_TEXT("curves.test")) if len(data.y_test) else ""
    return [
        Dots(
            data.X_test[:, 0],
            data.y_test,
            color=TEST,
            size=size,
            hollow=True,
            name=test,
            part="test_rows",
        ),
        Dots(
            data.X[:, 0],
            data.y,
            color=TRAIN,
            size=size,
            name=trained or KIT_TEXT("curves.train"),
            part="rows",
        ),
    ]


def error_axis(label: str, *errors: Numbers, room: float, log_from: float = 0) -> Axis:
    """From zero to `room`, and in rare jumps beyond. With `log_from` it is logarithmic."""
    top = charts.top_above(charts.span(*errors)[1], room, jump=2)
    return charts.log_axis(label, log_from, top) if log_from else Axis(0, top, label)


def share_axis(*shares: Numbers, label: str = "") -> Axis:
    """In percent, from the ten below the lowest share up to all."""
    low = min(math.floor(10 * charts.span(*shares)[0]) / 10, 0.9)
    return Axis(low - 0.03, 1.03, label, ticks="percent")
