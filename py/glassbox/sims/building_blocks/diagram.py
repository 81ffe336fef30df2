"""The network: a heat map in every neuron, and edges drawn by weight."""

from dataclasses import replace

import numpy as np

from glassbox.kit import (
    Array,
    Boxes,
    Dataset,
    Dots,
    Labels,
    Mark,
    Named,
    Panel,
    Segments,
    Shade,
    Tiles,
    cached,
    number,
)
from glassbox.kit.marks import Ramp

from . import probes
from .architecture import INPUTS, Neuron
from .layout import X_AXIS, Y_AXIS, Layout, layout_of, spot
from .model import Training
from .probes import THINNED, Walk
from .words import TEXT

THINNEST, THICKEST = 0.8, 6


def network_panel(state: Training, walk: Walk | None) -> Panel:
    problem, wiring, settings = state.problem, state.wiring, state.settings
    layout = layout_of(problem.inputs, state.widths)
    resizable = settings.is_offered("layers") and bool(state.widths)
    source, target = wiring.ends[state.selected]
    neuron = None if source else wiring.neurons.index(target)
    edge = wiring.weights.index(state.selected) if source else None
    dead = np.array([layout.at[neuron] for neuron in probes.health(state).dead]).reshape(-1, 2)
    # Paler blocks let slow mode write its numbers on them.
    ramp: Ramp = "wash" if walk else "classes"
    marks = (
        *([_spotlight(layout, walk)] if walk else []),
        *_edges(state, layout, walk),
        layout.leads,
        _input_tiles(problem.data, problem.inputs, layout, ramp),
        _neuron_tiles(state, layout, neuron, ramp),
        Dots(dead[:, 0], dead[:, 1], color="ink", shape="cross", size=7),
        *layout.lettering,
        *(layout.buttons if resizable else layout.letters),
        *_edge_markers(state, layout, edge),
        *(_numbers(layout, walk) if walk else ()),
    )
    crowds = [
        layout.inputs,
        replace(layout.neurons, selected=neuron),
        replace(layout.handles, selected=edge),
    ]
    description = TEXT(
        "diagram.description",
        inputs=", ".join(wiring.names[0]),
        layers=settings.word("layers"),
        selected=wiring.parameter_name(state.selected),
        value=state.theta[state.selected],
    )
    return Panel(
        id="network",
        title=TEXT("diagram.title"),
        description=description,
        x=X_AXIS,
        y=Y_AXIS,
        marks=marks,
        crowds=[*crowds, layout.resize] if resizable else crowds,
        controls=("slow",),
        weight=1.3,
    )


def _spotlight(layout: Layout, walk: Walk) -> Boxes:
    """A band behind the column that the row, or its δ, has just reached."""
    x, half = layout.at[Neuron(walk.column, 0)][0], 0.65 * layout.cell[0]
    color: Named = "green" if walk.going_forward else "purple"
    opacity = 0 if walk.kind == "update" else 0.2
    return Boxes(x - half, 0, x + half, 1, color=color, opacity=opacity, radius=8, glide=True)


def _edges(state: Training, layout: Layout, walk: Walk | None) -> list[Segments]:
    weights = state.theta[layout.weights]
    strength = np.tanh(np.abs(weights) / 2.5)
    opacity = 0.4 + 0.55 * strength
    if walk and walk.kind != "update":
        # The row is crossing one set of edges: going backward, those that leave its column.
        crossing = {"forward": walk.column, "output": walk.column, "backward": walk.column + 1}
        opacity = np.where(layout.columns == crossing.get(walk.kind, 0), 0.95, 0.15)
    width = THINNEST + (THICKEST - THINNEST) * strength * min(1, 4 / max(state.design.sizes)) ** 0.6
    return [
        Segments(
            *layout.edges[:, chosen],
            color="orange" if positive else "blue",
            dash="solid" if positive else "dashed",
            width=width[chosen],
            opacity=opacity[chosen],
            curve="x",
        )
        for positive, chosen in ((True, weights >= 0), (False, weights < 0))
    ]


@cached
def _input_tiles(data: Dataset, inputs: tuple[int, ...], layout: Layout, ramp: Ramp) -> Tiles:
    in_use = np.array([index in inputs for index in range(len(INPUTS))])
    return Tiles(
        layout.inputs.x,
        layout.inputs.y,
        Shade(ramp, probes.signed_levels(probes.input_maps(data)[:, THINNED, THINNED])),
        layout.input_cell,
        outline="ink",
        width=np.where(in_use, 1.5, 0.5),
        opacity=np.where(in_use, 1, 0.3),
    )


def _neuron_tiles(state: Training, layout: Layout, selected: int | None, ramp: Ramp) -> Tiles:
    maps = probes.neuron_maps(state)[:, THINNED, THINNED]
    hidden = probes.hidden_levels(maps[:-1], state.design.activation)
    levels = np.concatenate([hidden, probes.target_levels(state.problem, maps[-1:])])
    width = np.where(np.arange(len(maps)) == selected, 3.5, 1.5)
    x, y = layout.neurons.x, layout.neurons.y
    return Tiles(x, y, Shade(ramp, levels), layout.cell, outline="ink", width=width)


def _edge_markers(state: Training, layout: Layout, selected: int | None) -> list[Mark]:
    """A bead on the selected edge, and the weight of the one under the pointer."""
    crowd, index = state.hover or ("", 0)
    hovered = [index] if crowd == "edges" and index in range(len(layout.weights)) else []
    beads = [*hovered, *([] if selected is None else [selected])]
    values = [number(float(state.theta[layout.weights[edge]]), ".2f") for edge in hovered]
    return [
        Dots(*spot(layout.handles, beads), color="ink", size=4),
        Labels(*spot(layout.handles, hovered), values, bold=True, side="above"),
    ]


def _numbers(layout: Layout, walk: Walk) -> list[Mark]:
    """The row's values in the columns that it has reached, which give way to δs as it returns."""
    columns = range(len(walk.a))
    if walk.going_forward:
        forward, backward = columns[: walk.column + 1], columns[:0]
    else:
        turn = max(walk.column, 1)
        forward, backward = columns[:turn], columns[turn:]
    return [
        _written(layout, walk.a, forward, "green"),
        _written(layout, walk.deltas, backward, "purple"),
    ]


def _written(layout: Layout, values: list[Array], columns: range, color: Named) -> Labels:
    neurons = [Neuron(column, row) for column in columns for row in range(len(values[column]))]
    x, y = np.array([layout.at[neuron] for neuron in neurons]).reshape(-1, 2).T
    words = [number(float(values[column][row]), "z.2f") for column, row in neurons]
    return Labels(x, y, words, color=color, size=12, bold=True, dodge=False)
