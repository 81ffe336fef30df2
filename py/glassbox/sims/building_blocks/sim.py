"""Building Blocks: what it declares to the kit."""

import math

from glassbox.kit import Pace, Readout, Set, Sim, Step
from glassbox.ml import minibatch
from glassbox.ml import neural_network as network

from .exercise import EXERCISE
from .levels import LEVELS
from .model import Training, start, update
from .problem import ROWS
from .settings import SETTINGS
from .view import view
from .words import TEXT


def export(state: Training) -> dict[str, object]:
    return {
        **state.design._asdict(),
        "inputs": state.problem.inputs,
        "seed": state.settings.integer("seed"),
        "theta": state.first_theta,
        "is_weight": state.is_weight,
        "deeds": [(kind, tuple(what), times) for kind, what, times in state.deeds],
    }


SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=SETTINGS,
    rows=ROWS,
    readouts=(
        Readout("epoch", style="whole"),
        Readout("train_loss"),
        Readout("test_loss", color="pink"),
        Readout("train_accuracy", style="%"),
        Readout("test_accuracy", color="pink", style="%"),
    ),
    units=("step",),
    paces=(Pace(1), Pace(3), Pace(10), Pace(30), Pace(60), Pace(math.inf)),
    default_pace=3,
    levels=LEVELS,
    algorithms=(network, minibatch),
    exercise=EXERCISE,
    export=export,
    preview=(Set("learning_rate", 0.1), *[Step()] * 60),
)
