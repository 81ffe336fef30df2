"""Logistic Regression, Step by Step: what it declares to the kit."""

from glassbox.data.penguins import two_species
from glassbox.kit import (
    Choice,
    Needs,
    Number,
    Pace,
    Readout,
    Rows,
    Sim,
    Simulated,
    Step,
    Tabled,
    Toggle,
)
from glassbox.ml import logistic_regression as logistic

from .exercise import EXERCISE
from .levels import LEVELS
from .model import Training, start, update
from .sources import TEXT, patients
from .view import view


def export(state: Training) -> dict[str, object]:
    return {
        "rates": list(state.rates),
        "shuffle": state.settings.flag("shuffle"),
        "seed": state.settings.integer("seed"),
        "patient": state.visit.row + 1 if state.visit else 0,
    }


SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Number(
            "learning_rate", low=0.01, high=3, step=0.01, default=0.1, effect="live", place="front"
        ),
        Number("epochs", low=1, high=200, step=1, default=100, effect="live", place="front"),
        Toggle("shuffle"),
        Choice(
            "chart",
            options=("accuracy", "loss"),
            default="accuracy",
            effect="display",
            place="scene",
        ),
    ),
    rows=Rows(
        Needs("classes", features=(2, 3)),
        {
            "patients": Simulated(patients),
            "penguins": Tabled(
                two_species, ("bill_length_mm", "flipper_length_mm", "body_mass_kg"), "species"
            ),
        },
        seed=101,
        place="front",
    ),
    readouts=(
        Readout("epoch", style="whole"),
        Readout("patient", style="whole"),
        *(Readout(name, color="purple") for name in ("w1", "w2", "w3", "b")),
        Readout("cost", color="gold"),
        Readout("train_accuracy", style="%"),
        Readout("test_accuracy", color="pink", style="%"),
    ),
    units=("stage", "patient", "epoch"),
    paces=(
        Pace(1),
        Pace(1, "guided"),
        Pace(4),
        Pace(3, "patient"),
        Pace(15, "patient"),
        Pace(3, "epoch"),
        Pace(20, "epoch"),
    ),
    default_pace=1,
    levels=LEVELS,
    algorithms=(logistic,),
    exercise=EXERCISE,
    export=export,
    preview=(*[Step("epoch")] * 12, *[Step()] * 4),
)
