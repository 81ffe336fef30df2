"""Where the parts of the network go in its diagram, and the crowds that make them pickable."""

from dataclasses import dataclass

import numpy as np

from glassbox.kit import Array, Axis, Boxes, Crowd, Labels, Mark, Segments, cached

from .architecture import INPUTS, LETTERS, MOST_NEURONS, Neuron, wiring_of
from .words import TEXT

X_AXIS, Y_AXIS = Axis(0, 1, ticks="none"), Axis(0, 1, ticks="none")
LABEL_ROOM, BUTTON_HEIGHT = 0.16, 0.08
HANDLE = 0.62
"""How far along an edge it is picked. Halfway, edges that cross would share one spot."""


@dataclass(frozen=True, eq=False)
class Layout:
    cell: tuple[float, float]
    """The room for a neuron's tile."""
    input_cell: tuple[float, float]
    at: dict[Neuron, tuple[float, float]]
    edges: Array
    """Rows x0, y0, x1 and y1, with a column for each of `wiring.weights`."""
    weights: Array
    """Their indices in theta."""
    columns: Array
    """The column that each one feeds."""
    leads: Segments
    """They join a tile to its edges where a low panel makes it narrower than its cell."""
    inputs: Crowd
    neurons: Crowd
    handles: Crowd
    resize: Crowd
    lettering: tuple[Mark, ...]
    buttons: tuple[Mark, ...]
    letters: tuple[Mark, ...]
    """The layers' names, for when there are no buttons to carry them."""


def spot(crowd: Crowd, items: list[int]) -> tuple[Array, Array]:
    return np.take(crowd.x, items), np.take(crowd.y, items)


def _stacked(count: int, pitch: float) -> Array:
    return 0.5 + pitch * ((count - 1) / 2 - np.arange(count))


@cached
def layout_of(inputs: tuple[int, ...], widths: tuple[int, ...]) -> Layout:
    wiring = wiring_of(inputs, widths)
    across = (1 - LABEL_ROOM) / (len(widths) + 2)
    wide = min(0.15, 0.6 * across)
    xs = np.linspace(LABEL_ROOM + min(wide, 0.11) / 2, 0.99 - wide / 2, len(widths) + 2)
    pitch = min(0.19, (0.96 - 2 * BUTTON_HEIGHT) / max(widths, default=1))
    cell, input_cell = (wide, 0.86 * pitch), (min(wide, 0.11), 0.115)
    input_ys = _stacked(len(INPUTS), 1 / len(INPUTS))
    heights = [input_ys[list(inputs)], *(_stacked(count, pitch) for count in (*widths, 1))]
    at = {
        Neuron(column, row): (float(xs[column]), float(y))
        for column, ys in enumerate(heights)
        for row, y in enumerate(ys)
    }
    halves = [input_cell[0] / 2, *[wide / 2] * (len(widths) + 1)]
    inlets = {n: (x - halves[n.column] if n.column else x, y) for n, (x, y) in at.items()}
    outlets = {n: (x + halves[n.column] if x < xs[-1] else x, y) for n, (x, y) in at.items()}
    edges = np.array([(*outlets[a], *inlets[b]) for a, b in wiring.ends if a]).T
    leads = np.array([(*inlets[neuron], *outlets[neuron]) for neuron in at]).T
    x, y = np.array([at[neuron] for neuron in wiring.neurons]).T
    input_names = [TEXT(f"inputs.{name}") for name in INPUTS]
    in_use = np.array([index in inputs for index in range(len(INPUTS))])
    resize = _resize_crowd(xs[1:-1], widths, wide)
    return Layout(
        cell=cell,
        input_cell=input_cell,
        at=at,
        edges=edges,
        leads=Segments(*leads, color="ink", width=1.5),
        weights=np.array(wiring.weights),
        columns=np.array([wiring.ends[index][1].column for index in wiring.weights]),
        inputs=Crowd(
            "inputs",
            TEXT("diagram.inputs"),
            np.full(len(INPUTS), xs[0]),
            input_ys,
            names=[
                TEXT("diagram.input_on" if used else "diagram.input_off", name=name)
                for name, used in zip(input_names, in_use, strict=True)
            ],
            width=input_cell[0],
            height=input_cell[1],
            hover=True,
        ),
        neurons=Crowd(
            "neurons",
            TEXT("diagram.neurons"),
            x,
            y,
            names=[TEXT("diagram.neuron", name=wiring.name(neuron)) for neuron in wiring.neurons],
            width=cell[0],
            height=cell[1],
            hover=True,
        ),
        handles=Crowd(
            "edges",
            TEXT("diagram.edges"),
            *_along(edges, HANDLE),
            names=[wiring.parameter_name(index) for index in wiring.weights],
            hover=True,
        ),
        resize=resize,
        lettering=(
            *(
                Labels(
                    xs[0] - input_cell[0] / 2,
                    input_ys[in_use == used],
                    [name for name, on in zip(input_names, in_use, strict=True) if on == used],
                    color="ink" if used else "grey",
                    bold=used,
                    size=12,
                    side="left",
                    gap=2,
                    dodge=False,
                )
                for used in (True, False)
            ),
            Labels(xs[-1], 0.5 + cell[1] / 2, TEXT("parts.output"), bold=True, side="above", gap=2),
        ),
        buttons=_buttons(resize, widths, wide),
        letters=(Labels(xs[1:-1], 1 - BUTTON_HEIGHT / 2, list(LETTERS[: len(widths)]), bold=True),),
    )


def _along(edges: Array, t: float) -> tuple[Array, Array]:
    """The point at `t` on each S-curve, a cubic Bézier with both control points halfway across."""
    x0, y0, x1, y1 = edges
    return x0 + (x1 - x0) * (1.5 * t * (1 - t) + t**3), y0 + (y1 - y0) * t * t * (3 - 2 * t)


def _resize_crowd(xs: Array, widths: tuple[int, ...], wide: float) -> Crowd:
    """A + above each hidden layer and a − below it. They hold still while the layer grows."""
    edge = BUTTON_HEIGHT / 2 + 0.005
    names = [
        TEXT(f"diagram.{action}", letter=letter, width=width)
        for letter, width in zip(LETTERS, widths, strict=False)
        for action in ("grow", "shrink")
    ]
    x, y = np.repeat(xs, 2), np.tile([1 - edge, edge], len(xs))
    label = TEXT("diagram.resize")
    # When a layer loses its last neuron, another layer's button takes the place of its own.
    once = 1 in widths[:-1]
    return Crowd("resize", label, x, y, names=names, width=wide, height=BUTTON_HEIGHT, once=once)


def _buttons(crowd: Crowd, widths: tuple[int, ...], wide: float) -> tuple[Mark, ...]:
    x, y, half = np.asarray(crowd.x), np.asarray(crowd.y), BUTTON_HEIGHT / 2
    signs = [
        f"{letter} {sign}"
        for letter, width in zip(LETTERS, widths, strict=False)
        for sign in ("+" if width < MOST_NEURONS else "", "−")
    ]
    return (
        Boxes(x - wide / 2, y - half, x + wide / 2, y + half, outline="grey", width=1, radius=6),
        Labels(x, y, signs, bold=True, dodge=False),
    )
