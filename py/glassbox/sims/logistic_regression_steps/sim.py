"""Logistic Regression, Step by Step: what it declares to the kit."""

from glassbox.data.penguins import two_species
from glassbox.kit import (
    Choice,
    Enter,
    Level,
    Needs,
    Number,
    Pace,
    Play,
    Readout,
    Rows,
    Set,
    Sim,
    Simulated,
    Step,
    Tabled,
    Toggle,
)
from glassbox.ml import logistic_regression as logistic

from .exercise import EXERCISE
from .model import Training, newcomer_working, shading_at_newcomer, start, update
from .sources import TEXT, patients
from .view import view

QUICK_COST, QUICK_EPOCHS = 0.35, 2
SETTLED_COST, STUCK_FOR, SETTLE_WITHIN = 0.275, 10, 10
LIKELY = 0.75
GOOD_TRAIN, GOOD_TEST = 0.85, 0.8
OVERFITTING_SEED = 144
"""Patients on whom test accuracy falls as training goes on."""


def stopped_in_time(state: Training) -> bool:
    _, train, test = state.history[-1]
    return state.status == "finished" and train >= GOOD_TRAIN and (test or 0) >= GOOD_TEST


def export(state: Training) -> dict[str, object]:
    return {
        "rates": list(state.rates),
        "shuffle": state.settings.flag("shuffle"),
        "seed": state.settings.integer("seed"),
        "patient": state.visit.row + 1 if state.visit else 0,
    }


LEVELS: tuple[Level[Training], ...] = (
    Level("one_patient", won=lambda state: state.traced, solution=[Step()] * 5),
    Level(
        "quick_study",
        settings={"learning_rate": 0.05, "epochs": QUICK_EPOCHS, "chart": "loss"},
        open=("learning_rate",),
        won=lambda state: state.history[-1].cost < QUICK_COST,
        facts={"cost": QUICK_COST, "epochs": QUICK_EPOCHS},
        solution=(Set("learning_rate", 0.8), Step("epoch"), Step("epoch")),
    ),
    Level(
        "settle",
        settings={"epochs": STUCK_FOR + SETTLE_WITHIN, "chart": "loss"},
        open=("learning_rate",),
        prepare=(Set("learning_rate", 3.0), *[Step("epoch")] * STUCK_FOR),
        won=lambda state: state.history[-1].cost < SETTLED_COST,
        facts={"cost": SETTLED_COST, "stuck": STUCK_FOR, "more": SETTLE_WITHIN},
        solution=(Set("learning_rate", 0.25), Play()),
    ),
    Level(
        "slice",
        settings={"learning_rate": 0.3, "epochs": 20},
        prepare=[Step("epoch")] * 20,
        won=lambda s: newcomer_working(s).y_hat >= LIKELY and shading_at_newcomer(s) < 0.5,
        facts={"chance": LIKELY},
        solution=(Enter("feature3", 78),),
    ),
    Level(
        "stop",
        settings={"seed": OVERFITTING_SEED, "epochs": 40},
        open=("epochs",),
        won=stopped_in_time,
        facts={"train": GOOD_TRAIN, "test": GOOD_TEST},
        solution=(Set("epochs", 5), Play()),
    ),
)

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
        Pace(4),
        Pace(3, "patient"),
        Pace(15, "patient"),
        Pace(3, "epoch"),
        Pace(20, "epoch"),
    ),
    default_pace=0,
    levels=LEVELS,
    algorithms=(logistic,),
    exercise=EXERCISE,
    export=export,
    preview=(*[Step("epoch")] * 12, *[Step()] * 4),
)
