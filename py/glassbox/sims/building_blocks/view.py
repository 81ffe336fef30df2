"""The scene: pictures, controls, equations and sentences."""

import math

from glassbox.kit import Block, Button, Control, Controls, Field, Note, Scene, Settings, Tab, cached

from . import diagnosis, diagram, plots, probes, sums
from .architecture import INPUTS, MOST_LAYERS, Wiring, chosen_inputs
from .model import Training
from .words import TEXT

LARGEST_EDIT = 100
SLOW_PACE = 1 / 30
"""At the default speed, slow mode plays one stage a second."""
FUNCTIONS = {
    "row": "all_inputs",
    "forward": "forward",
    "output": "predict",
    "loss": "loss",
    "backward": "backward",
    "update": "update",
}


def view(state: Training) -> Scene:
    if walk := probes.walk_of(state):
        stages = sums.stages_so_far(state, walk)
        equations, status, hint = [s.equation for s in stages], stages[-1].status, stages[-1].hint
    else:
        equations, (status, hint) = sums.overview(state), diagnosis.words_for(state)
    readouts = {
        name: value if value is not None and math.isfinite(value) else None
        for name, value in state.score._asdict().items()
    }
    return Scene(
        main=(diagram.network_panel(state, walk), plots.map_panel(state, walk)),
        chart=plots.loss_panel(state),
        readouts=readouts,
        status=status,
        hint=hint,
        actions=_actions(state),
        tabs=(
            Tab("maths", TEXT("tabs.maths"), equations),
            Tab("build", TEXT("tabs.build"), _build(state.settings, state.wiring)),
            Tab("flow", TEXT("tabs.flow"), lambda: _flow(state)),
        ),
        labels={"units.step.plural": TEXT("units.step.slow")} if state.slow else {},
        pace_factor=SLOW_PACE if state.slow else 1,
        function=FUNCTIONS[walk.kind] if walk else "train_epoch",
    )


def _flow(state: Training) -> list[Block]:
    return [plots.flow_panel(state), Note(TEXT("flow.note"))]


def _actions(state: Training) -> list[Control]:
    value, depth = float(state.theta[state.selected]), len(state.widths)
    reach = max(LARGEST_EDIT, math.ceil(abs(value)))
    name = state.wiring.parameter_name(state.selected)
    return [
        Button(
            "add_layer", TEXT("buttons.add_layer"), enabled=depth < MOST_LAYERS, changes="layers"
        ),
        Button(
            "remove_layer",
            TEXT("buttons.remove_layer"),
            enabled=depth > 0,
            changes="layers",
            once=True,
        ),
        Field("parameter", name, round(value, 3), -reach, reach, 0.1),
    ]


@cached
def _build(settings: Settings, wiring: Wiring) -> list[Block]:
    chosen = chosen_inputs(settings)
    inputs = [
        Button(
            name,
            TEXT(f"inputs.{name}"),
            enabled=chosen != (index,),
            changes="inputs",
            pressed=index in chosen,
        )
        for index, name in enumerate(INPUTS)
    ]
    size = TEXT(
        "tabs.size",
        neurons=len(wiring.neurons) - 1,
        weights=len(wiring.weights),
        biases=len(wiring.biases),
    )
    blocks: list[Block] = [Controls(("layers",)), Note(size)]
    if settings.is_offered("inputs"):
        blocks += [Note(TEXT("tabs.inputs")), Controls(inputs)]
    return blocks
