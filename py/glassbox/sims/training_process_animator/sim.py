"""The Training Process Animator: what it declares to the kit."""

from itertools import pairwise

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
    Level,
    Needs,
    Number,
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
from glassbox.ml import linear_regression as linear

from .exercise import EXERCISE
from .model import STARTS, TEXT, Training, jumped_past, start, students, update
from .view import view

GOOD_MSE, HURRY, ZIGZAGS, LOST_FOR, RESCUE = 1.0, 10, 15, 20, 3


def converged_within(state: Training, iterations: int) -> bool:
    return state.status == "converged" and state.now.iteration <= iterations


def zigzagged(state: Training) -> bool:
    turns = [jumped_past(before, after) for before, after in pairwise(state.rows)]
    return len(turns) > 1 and all(turns)


def zigzag_broken(state: Training) -> str:
    for before, after in pairwise(state.rows[: ZIGZAGS + 1]):
        if not jumped_past(before, after):
            return TEXT("levels.zigzag.no_jump", iteration=after.iteration)
    return ""


LEVELS: tuple[Level[Training], ...] = (
    Level(
        "downhill",
        won=lambda state: state.now.train_mse < GOOD_MSE,
        facts={"mse": GOOD_MSE},
        solution=(Step(), Step(), Play()),
    ),
    Level(
        "hurry",
        settings={"learning_rate": 0.02, "start": "steep"},
        open=("learning_rate",),
        won=lambda state: converged_within(state, HURRY),
        limit=lambda state: state.now.iteration <= HURRY,
        facts={"most": HURRY},
        solution=(Set("learning_rate", 0.3), Play()),
    ),
    Level(
        "zigzag",
        settings={"start": "falling"},
        open=("learning_rate",),
        won=lambda state: converged_within(state, ZIGZAGS) and zigzagged(state),
        limit=lambda state: state.now.iteration <= ZIGZAGS and jumped_past(*state.rows[-2:]),
        lost=zigzag_broken,
        facts={"most": ZIGZAGS},
        solution=(Set("learning_rate", 0.7), Play()),
    ),
    Level(
        "break",
        settings={"learning_rate": 0.9},
        open=("learning_rate",),
        won=lambda state: state.status == "diverged",
        solution=(Set("learning_rate", 1.1), Play()),
    ),
    Level(
        "rescue",
        open=("learning_rate",),
        prepare=(Set("learning_rate", 1.05), *[Step()] * LOST_FOR),
        won=lambda state: converged_within(state, LOST_FOR + RESCUE),
        limit=lambda state: state.now.iteration <= LOST_FOR + RESCUE,
        facts={"lost": LOST_FOR, "most": RESCUE},
        solution=(Set("learning_rate", 0.48), Play()),
    ),
)

SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Number(
            "learning_rate",
            low=0.01,
            high=1.1,
            step=0.01,
            default=0.1,
            effect="live",
            place="front",
        ),
        Choice("start", options=tuple(STARTS), default="zero", place="front"),
        Toggle("log_scale", effect="display", place="scene"),
    ),
    rows=Rows(
        Needs("number", features=(1, 1)),
        {
            "students": Simulated(students),
            "penguins": Tabled(penguins, ("flipper_length_mm",), "body_mass_kg"),
        },
        seed=7,
        place="front",
    ),
    readouts=(
        Readout("iteration", style="whole"),
        Readout("w", color="green"),
        Readout("b", color="green"),
        Readout("grad_w", color="purple"),
        Readout("grad_b", color="purple"),
        Readout("train_mse", color="blue"),
        Readout("validation_mse", color="orange"),
        Readout("slope", color="green"),
        Readout("intercept", color="green"),
    ),
    statuses=("bouncing",),
    units=("iteration",),
    levels=LEVELS,
    algorithms=(linear,),
    exercise=EXERCISE,
    export=lambda state: {"w": state.rows[0].w, "b": state.rows[0].b, "rates": list(state.rates)},
    preview=[Step()] * 8,
)
