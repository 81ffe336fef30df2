"""20 Questions: what it declares to the kit."""

from glassbox import kit
from glassbox.ml import decision_tree as trees

from .exercise import EXERCISE
from .levels import LEVELS
from .model import MOST_DEPTH, TEXT, start, update
from .tour import TOUR
from .view import view

SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        kit.Number(
            "max_depth", low=1, high=MOST_DEPTH, step=1, default=10, effect="live", place="front"
        ),
        kit.Choice("criterion", options=("gini", "entropy"), default="gini", place="front"),
        kit.Number("noise", low=0, high=0.5, step=0.05, default=0.25),
        kit.Toggle("show_test", effect="display", place="scene"),
    ),
    rows=kit.Rows(
        kit.Needs("classes", features=(2, 2), classes=(2, 10), categories=True),
        {
            **kit.shapes(120, 300, ("moons", "blobs", "circles", "xor", "spiral")),
            "penguins": kit.Tabled(
                kit.penguins, ("flipper_length_mm", "bill_length_mm"), "species"
            ),
        },
        seed=39,
        picks_classes=True,
        place="front",
    ),
    readouts=(
        kit.Readout("leaves", style="whole"),
        kit.Readout("depth", style="whole"),
        kit.Readout("impurity"),
        kit.Readout("train_accuracy", color=kit.TRAIN, style="%"),
        kit.Readout("test_accuracy", color=kit.TEST, style="%"),
    ),
    units=("split",),
    paces=(kit.Pace(1), kit.Pace(2), kit.Pace(5), kit.Pace(15)),
    default_pace=1,
    levels=LEVELS,
    tour=TOUR,
    algorithms=(trees,),
    unused=(trees.grow,),
    exercise=EXERCISE,
    export=lambda state: {"training": state.training},
    preview=[kit.Step()] * 5,
)
