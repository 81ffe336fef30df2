"""A few lines for each mark and part. The reference shows them beside what they draw.

To add one, write a function under `@draws("Name")` and run `glassbox reference`. It returns a list
of layers for axes from 0 to 10, a tuple of two axes and then layers, or a Panel. Keep lines short.
"""

from collections import namedtuple
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

import numpy as np

from glassbox import kit
from glassbox.data.selection import take

Example = Callable[[], object]
EXAMPLES: dict[str, Example] = {}


def draws(name: str) -> Callable[[Example], Example]:
    return lambda example: EXAMPLES.setdefault(name, example)


def _penguins(needs: kit.Needs, target: str, *features: str) -> kit.Dataset:
    """One in six, which is enough for a small picture."""
    data = take(kit.penguins(), needs, features, target, 0.25, 1)
    return replace(data, **{n: getattr(data, n)[::6] for n in ("X", "y", "X_test", "y_test")})


species = _penguins(
    kit.Needs("classes", (2, 2), (2, 3)), "species", "flipper_length_mm", "bill_length_mm"
)
masses = _penguins(kit.Needs("number", (1, 1)), "body_mass_kg", "flipper_length_mm")


@draws("Named")
def named() -> object:
    cells, marks = kit.Cells.grid(14, 5, captioned=True), []
    for i, name in enumerate(get_args(kit.Named)):
        marks.append(kit.Dots(*cells[[i]].middles, color=name, size=10))
    return *cells.axes, marks, cells.captions(get_args(kit.Named))


@draws("Shade")
def shade() -> object:
    x = np.arange(10) + 0.5
    fit = kit.Shade("fit", x / 10)
    depth = kit.Shade("depth", x / 10)
    groups = kit.Shade("groups", range(10))
    return [
        kit.Dots(x, 8, color=fit, size=8),
        kit.Dots(x, 5, color=depth, size=8),
        kit.Dots(x, 2, color=groups, size=8),
    ]


@draws("Dots")
def dots() -> object:
    x = np.array([2, 4, 6, 8])
    return [
        kit.Dots(x, [7, 8, 7, 9], name="rows"),
        kit.Dots(x, 5, shape="square", hollow=True),
        kit.Dots(x, 2, color="orange", size=1.5 * x),
    ]


@draws("Line")
def line() -> object:
    x = np.linspace(0, 10, 50)
    return [
        kit.Line(x, 7 + np.sin(x), color="blue"),
        kit.Line([0, 10], [1, 3], dash="dashed", label="trend"),
    ]


@draws("Segments")
def segments() -> object:
    return [
        kit.Segments([1, 2, 3], 1, [1, 2, 3], [4, 8, 6]),
        kit.Segments(4, 1, 9, 3, color="pink", arrow=True),
        kit.Segments(5, 7, 9, [5, 9], width=3, curve="x"),
    ]


@draws("Boxes")
def boxes() -> object:
    left = np.array([1, 2.5, 4])
    return [
        kit.Boxes(left, 0, left + 1, [3, 8, 5], color="blue"),
        kit.Boxes(6, 4, 9, 8, outline="ink", text=["Yes"]),
    ]


@draws("Area")
def area() -> object:
    x, y = [1, 4, 9, 7], [2, 9, 7, 1]
    return [kit.Area(x, y, color="green", opacity=0.4)]


@draws("Heat")
def heat() -> object:
    area = (0, 10, 0, 10)
    x, y = kit.charts.grid(area, 8).T
    values = (x * y / 100).reshape(8, 8)
    return [kit.Heat(kit.Shade("size", values), area, smooth=False)]


@draws("Contours")
def contours() -> object:
    area = (0, 10, 0, 10)
    x, y = kit.charts.grid(area, 30).T
    values = np.hypot(x - 5, y - 5).reshape(30, 30)
    return [kit.Contours(values, [1, 2, 3, 4], area, color="purple")]


@draws("Tiles")
def tiles() -> object:
    values = np.random.default_rng(1).random((3, 4, 4))
    shade = kit.Shade("classes", values)
    return [kit.Tiles([2, 5, 8], 5, shade, (2.6, 8), smooth=False)]


@draws("Labels")
def labels() -> object:
    x, y = [2, 7], [7, 3]
    return [
        kit.Dots(x, y),
        kit.Labels(x, y, ["start", "best fit"], side="above"),
    ]


@draws("Plane")
def plane() -> object:
    plane = kit.Plane.of(species)
    flipper, bill = plane.points.T
    predicted = np.where(flipper > 206, 2, bill > 44)
    ring = plane.spotlight(0)
    return *plane.axes, plane.regions(predicted), plane.rows(), ring


@draws("Cells")
def cells() -> object:
    cells = kit.Cells.grid(6, 3, captioned=True)
    values = np.random.default_rng(1).random((4, 3, 3))
    return (
        *cells.axes,
        cells.highlight(1),
        cells.pictures(kit.Shade("wash", values)),
        cells.captions(["A", "B", "C", "D"]),
        cells[3:4].crosses(),
        cells[4:].blanks(),
    )


@draws("History")
def history() -> object:
    Record = namedtuple("Record", ["loss"])
    history = kit.History.of(Record(9.0), most=16)
    for _ in range(100):
        history = history.then(Record(0.97 * history.now.loss))
    x = kit.charts.count_axis("Step", history.step, 100)
    kept = kit.Dots(history.steps, history.column("loss"))
    return x, kit.Axis(0, 10), kept


@draws("curves")
def curves() -> object:
    x = np.linspace(0, 10, 41)
    train = 8 * np.exp(-x / 2) + 1
    return kit.curves(x, train, train + x / 2, at=12)


@draws("scatter")
def scatter() -> object:
    x = kit.charts.axis_around(masses.features[0], masses.X_all)
    y = kit.charts.axis_around(masses.target, masses.y_all)
    return x, y, kit.scatter(masses)


@draws("error_axis")
def error_axis() -> object:
    x = np.arange(11)
    errors = 8 * 0.5**x
    y = kit.error_axis("MSE", errors, room=10, log_from=0.001)
    return kit.Axis(0, 10), y, kit.Line(x, errors)


@draws("share_axis")
def share_axis() -> object:
    x = np.arange(11)
    shares = 0.95 - 0.4 * 0.7**x
    y = kit.share_axis(shares, label="Accuracy")
    return kit.Axis(0, 10), y, kit.Line(x, shares)


@draws("Bars")
def bars() -> object:
    names, shares = ["cat", "dog", "fox"], [0.6, 0.3, 0.1]
    bars = kit.Bars(names, shares, style="%")
    return *bars.axes(), bars.marks()


@draws("Drawing")
def drawing() -> object:
    stroke = kit.Stroke("pad", [2, 8, 4], [8, 8, 1])
    drawing, area = kit.Drawing().plus(stroke), (0, 10, 0, 10)
    ink = kit.Shade("depth", 1 - drawing.pixels(area, 10))
    return [
        kit.Heat(ink, area, smooth=False),
        drawing.marks("orange", width=3),
    ]


@draws("Tokens")
def tokens() -> object:
    words = ["The", "cat", "licked", "its", "paw"]
    links = kit.Links(3, [0, 1, 2], [0.1, 0.7, 0.2])
    tokens = kit.Tokens(words, strength=[0, 1, 0, 0, 0], links=links, selected=3)
    bare = kit.Axis(0, 1, ticks="none")
    return kit.Panel(id="p", title="", description="", x=bare, y=bare, marks=[], tokens=tokens)
