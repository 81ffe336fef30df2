"""20 Questions: what it declares to the kit."""

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
    Needs,
    Number,
    Pace,
    Readout,
    Rows,
    Sim,
    Step,
    Tabled,
    Toggle,
    shapes,
)
from glassbox.ml import decision_tree as trees

from .exercise import EXERCISE
from .levels import LEVELS
from .model import TEXT, start, update
from .view import view

SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Number("max_depth", low=1, high=12, step=1, default=10, effect="live", place="front"),
        Choice("criterion", options=("gini", "entropy"), default="gini", place="front"),
        Number("noise", low=0, high=0.5, step=0.05, default=0.25),
        Toggle("show_test", effect="display", place="scene"),
    ),
    rows=Rows(
        Needs("classes", features=(2, 2), classes=(2, 4)),
        {
            **shapes(120, 300, ("moons", "blobs", "circles", "xor", "spiral")),
            "penguins": Tabled(penguins, ("flipper_length_mm", "bill_length_mm"), "species"),
        },
        seed=39,
        place="front",
    ),
    readouts=(
        Readout("leaves", style="whole"),
        Readout("depth", style="whole"),
        Readout("impurity"),
        Readout("train_accuracy", color="grey", style="%"),
        Readout("test_accuracy", style="%"),
    ),
    units=("split",),
    paces=(Pace(1), Pace(2), Pace(5), Pace(15)),
    default_pace=1,
    levels=LEVELS,
    algorithms=(trees,),
    unused=(trees.grow,),
    exercise=EXERCISE,
    export=lambda state: {
        "criterion": state.settings.word("criterion"),
        "moves": list(state.moves),
    },
    preview=[Step()] * 5,
)
