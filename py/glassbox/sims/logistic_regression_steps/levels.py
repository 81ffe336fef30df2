"""The five levels."""

from glassbox import kit

from .model import STAGES, Training
from .sources import TEXT

QUICK_COST, QUICK_EPOCHS = 0.35, 2
SETTLED_COST, STUCK_FOR, SETTLE_WITHIN = 0.275, 10, 10
LIKELY = 0.75
GOOD_TRAIN, GOOD_TEST = 0.85, 0.8
OVERFITTING_SEED = 144
"""Patients on whom test accuracy falls as training goes on."""


def stopped_in_time(state: Training) -> bool:
    _, train, test = state.history.now
    return state.status == "finished" and train >= GOOD_TRAIN and (test or 0) >= GOOD_TEST


def _skipped(state: Training) -> str:
    leapt = state.status == "running" and state.stage == len(STAGES) and not state.traced
    return TEXT("levels.one_patient.skipped") if leapt else ""


def _out_of_epochs(state: Training, goal: float) -> str:
    if state.status != "finished":
        return ""
    return TEXT("any_level.out_of_epochs", cost=state.history.now.cost, goal=goal)


def _gone_too_far(state: Training) -> str:
    """A run that stopped too soon is not lost: more epochs carry it on."""
    test = state.history.now.test_accuracy or 0
    if not state.epoch or test >= GOOD_TEST:
        return ""
    return TEXT("levels.stop.too_far", epoch=state.epoch, accuracy=test, test=GOOD_TEST)


def _stop_advice(state: Training) -> str:
    too_soon = state.status == "finished" and not (_gone_too_far(state) or stopped_in_time(state))
    return TEXT("levels.stop.too_soon") if too_soon else ""


def _slice_advice(state: Training) -> str:
    return TEXT("levels.slice.orange_side") if state.answer.shading >= 0.5 else ""


LEVELS: tuple[kit.Level[Training], ...] = (
    kit.Level(
        "one_patient",
        judged=("patient",),
        won=lambda state: state.traced,
        lost=_skipped,
        solution=[kit.Step()] * 5,
    ),
    kit.Level(
        "quick_study",
        judged=("cost", "epoch"),
        settings={"learning_rate": 0.05, "epochs": QUICK_EPOCHS, "chart": "loss"},
        open=("learning_rate",),
        won=lambda state: state.history.now.cost < QUICK_COST,
        lost=lambda state: _out_of_epochs(state, QUICK_COST),
        facts={"cost": QUICK_COST, "epochs": QUICK_EPOCHS},
        solution=(kit.Set("learning_rate", 0.8), kit.Step("epoch"), kit.Step("epoch")),
    ),
    kit.Level(
        "settle",
        judged=("cost", "epoch"),
        settings={"epochs": STUCK_FOR + SETTLE_WITHIN, "chart": "loss"},
        open=("learning_rate",),
        prepare=(kit.Set("learning_rate", 3.0), *[kit.Step("epoch")] * STUCK_FOR),
        won=lambda state: state.history.now.cost < SETTLED_COST,
        lost=lambda state: _out_of_epochs(state, SETTLED_COST),
        facts={"cost": SETTLED_COST, "more": SETTLE_WITHIN},
        solution=(kit.Set("learning_rate", 0.25), kit.Play()),
    ),
    kit.Level(
        "slice",
        judged=("new_chance",),
        controls=("feature3",),
        settings={"learning_rate": 0.3, "epochs": 20},
        prepare=[kit.Step("epoch")] * 20,
        won=lambda state: state.answer.y_hat >= LIKELY and state.answer.shading < 0.5,
        advice=_slice_advice,
        facts={"chance": LIKELY},
        solution=(kit.Enter("feature3", 78),),
    ),
    kit.Level(
        "stop",
        judged=("train_accuracy", "test_accuracy"),
        settings={"seed": OVERFITTING_SEED, "epochs": 40},
        open=("epochs",),
        won=stopped_in_time,
        lost=_gone_too_far,
        goes_on=True,
        advice=_stop_advice,
        facts={"train": GOOD_TRAIN, "test": GOOD_TEST},
        solution=(kit.Set("epochs", 5), kit.Play()),
    ),
)
