"""Building Blocks: what it declares to the kit."""

import math

from glassbox import kit
from glassbox.ml import minibatch
from glassbox.ml import neural_network as network

from .exercise import EXERCISE
from .levels import LEVELS
from .model import start, update
from .rows import ROWS
from .settings import SETTINGS
from .tour import TOUR
from .view import view
from .words import TEXT

SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=SETTINGS,
    rows=ROWS,
    readouts=(
        kit.Readout("epoch", style="whole"),
        kit.Readout("train_loss"),
        kit.Readout("test_loss", color=kit.TEST),
        kit.Readout("train_accuracy", style="%"),
        kit.Readout("test_accuracy", color=kit.TEST, style="%"),
    ),
    controls=("learning_rate",),
    units=("step",),
    paces=(kit.Pace(1), kit.Pace(3), kit.Pace(10), kit.Pace(30), kit.Pace(60), kit.Pace(math.inf)),
    default_pace=3,
    levels=LEVELS,
    tour=TOUR,
    algorithms=(network, minibatch),
    exercise=EXERCISE,
    export=lambda state: {"training": state.training},
    preview=(kit.Set("learning_rate", 0.1), *[kit.Step()] * 60),
)
