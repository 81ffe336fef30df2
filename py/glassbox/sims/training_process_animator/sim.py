"""The Training Process Animator: what it declares to the kit."""

from itertools import pairwise

from glassbox import kit
from glassbox.ml import linear_regression as linear

from .exercise import EXERCISE
from .model import STARTS, TEXT, Descent, jumped_past, start, students, update
from .tour import TOUR
from .view import view

GOOD_MSE, HURRY, ZIGZAGS, LOST_FOR, RESCUE = 1.0, 10, 15, 20, 3


def converged_within(state: Descent, iterations: int) -> bool:
    return state.status == "converged" and state.history.step <= iterations


def zigzag_broken(state: Descent) -> str:
    for before, after in pairwise(state.history.records[: ZIGZAGS + 1]):
        if not jumped_past(before, after):
            return TEXT("levels.zigzag.no_jump", iteration=after.iteration)
    return ""


LEVELS: tuple[kit.Level[Descent], ...] = (
    kit.Level(
        "downhill",
        judged=("train_mse",),
        won=lambda state: state.history.now.train_mse < GOOD_MSE,
        facts={"mse": GOOD_MSE},
        solution=(kit.Step(), kit.Step(), kit.Play()),
    ),
    kit.Level(
        "hurry",
        judged=("iteration", "train_mse"),
        settings={"learning_rate": 0.02, "start": "steep"},
        open=("learning_rate",),
        won=lambda state: converged_within(state, HURRY),
        limit=lambda state: state.history.step <= HURRY,
        facts={"most": HURRY},
        solution=(kit.Set("learning_rate", 0.3), kit.Play()),
    ),
    kit.Level(
        "zigzag",
        judged=("iteration", "train_mse"),
        settings={"start": "falling"},
        open=("learning_rate",),
        won=lambda state: converged_within(state, ZIGZAGS) and state.history.step > 1,
        limit=lambda state: state.history.step <= ZIGZAGS and not zigzag_broken(state),
        lost=zigzag_broken,
        facts={"most": ZIGZAGS},
        solution=(kit.Set("learning_rate", 0.7), kit.Play()),
    ),
    kit.Level(
        "break",
        judged=("train_mse",),
        settings={"learning_rate": 0.9},
        open=("learning_rate",),
        won=lambda state: state.status == "diverged",
        solution=(kit.Set("learning_rate", 1.1), kit.Play()),
    ),
    kit.Level(
        "rescue",
        judged=("iteration", "train_mse"),
        open=("learning_rate",),
        prepare=(kit.Set("learning_rate", 1.05), *[kit.Step()] * LOST_FOR),
        won=lambda state: converged_within(state, LOST_FOR + RESCUE),
        limit=lambda state: state.history.step <= LOST_FOR + RESCUE,
        facts={"lost": LOST_FOR, "most": RESCUE},
        solution=(kit.Set("learning_rate", 0.48), kit.Play()),
    ),
)

SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        kit.Number(
            "learning_rate",
            low=0.01,
            high=1.1,
            step=0.01,
            default=0.1,
            effect="live",
            place="front",
        ),
        kit.Choice("start", options=tuple(STARTS), default="zero", place="front"),
        kit.Toggle("log_scale", effect="display", place="scene"),
    ),
    rows=kit.Rows(
        kit.Needs("number", features=(1, 1)),
        {
            "students": kit.Simulated(students),
            "penguins": kit.Tabled(kit.penguins, ("flipper_length_mm",), "body_mass_kg"),
        },
        seed=7,
        place="front",
    ),
    readouts=(
        kit.Readout("iteration", style="whole"),
        kit.Readout("w", color="green"),
        kit.Readout("b", color="green"),
        kit.Readout("grad_w", color="purple"),
        kit.Readout("grad_b", color="purple"),
        kit.Readout("train_mse", color=kit.TRAIN),
        kit.Readout("validation_mse", color=kit.TEST),
        kit.Readout("slope", color="green"),
        kit.Readout("intercept", color="green"),
    ),
    statuses=("bouncing",),
    units=("iteration",),
    levels=LEVELS,
    tour=TOUR,
    algorithms=(linear,),
    exercise=EXERCISE,
    export=lambda state: {"training": state.training},
    preview=[kit.Step()] * 8,
)
