"""The five levels. All are judged on the test rows."""

from collections.abc import Callable
from typing import Any

from glassbox.kit import Level, Pick, Play, Set

from .architecture import INPUTS
from .model import Training
from .words import TEXT

FENCE = {"accuracy": 0.97, "neurons": 3}
INGREDIENT = {"loss": 0.1}
DEEP = {"accuracy": 0.95, "epochs": 300}
MEMORY = {"loss": 0.42, "epochs": 300}
SPIRAL = {"accuracy": 0.97, "epochs": 500}


def _accurate(state: Training, goal: dict[str, float]) -> bool:
    return (state.score.test_accuracy or 0) >= goal["accuracy"]


def _close(state: Training, goal: dict[str, float]) -> bool:
    return state.score.test_loss is not None and state.score.test_loss < goal["loss"]


def _level(name: str, won: Callable[[Training], bool], **rest: Any) -> Level[Training]:
    """It is lost when its epochs are used up. Until then, an edit or a new rate can rescue it."""

    def lost(state: Training) -> str:
        if state.score.epoch < state.settings.integer("epochs"):
            return ""
        if state.just_edited:
            return TEXT("any_level.edited_too_late")
        return TEXT(f"levels.{name}.{_rule_broken(name, state) or 'short'}", **_facts(state))

    def advice(state: Training) -> str:
        if broken := _rule_broken(name, state):
            return TEXT(f"levels.{name}.{broken}_advice", **rest["facts"])
        if state.ending == "converged" and state.settings.is_open("layers"):
            return TEXT("any_level.converged")
        if state.ending == "diverged" and state.settings.is_open("learning_rate"):
            return TEXT("any_level.diverged")
        return ""

    def won_in_time(state: Training) -> bool:
        return won(state) and not (state.just_edited and state.ending)

    return Level(name, won=won_in_time, lost=lost, advice=advice, goes_on=True, **rest)


def _facts(state: Training) -> dict[str, object]:
    return {**state.score._asdict(), "used": sum(state.widths), "inputs": len(state.problem.inputs)}


def _rule_broken(name: str, state: Training) -> str:
    if name == "fence" and sum(state.widths) > FENCE["neurons"]:
        return "too_many"
    if name == "ingredient" and len(state.problem.inputs) > 1:
        return "too_many"
    return ""


LEVELS: tuple[Level[Training], ...] = (
    _level(
        "fence",
        settings={"layers": "1", "learning_rate": 0.1, "noise": 0},
        open=("layers",),
        won=lambda state: _accurate(state, FENCE) and sum(state.widths) <= FENCE["neurons"],
        facts=FENCE,
        solution=(Pick("resize", 0), Pick("resize", 0), Play()),
    ),
    _level(
        "ingredient",
        settings={"dataset": "xor", "layers": "none", "learning_rate": 0.1, "noise": 0},
        open=("inputs",),
        won=lambda state: _close(state, INGREDIENT) and len(state.problem.inputs) == 1,
        facts=INGREDIENT,
        solution=(*(Pick("inputs", INPUTS.index(name)) for name in ("x1x2", "x1", "x2")), Play()),
    ),
    _level(
        "deep",
        settings={
            "layers": "5,5,5,5,5,5",
            "activation": "sigmoid",
            "noise": 0,
            "epochs": DEEP["epochs"],
        },
        open=("activation", "learning_rate"),
        won=lambda state: _accurate(state, DEEP),
        facts=DEEP,
        solution=(Set("activation", "tanh"), Play()),
    ),
    _level(
        "memory",
        settings={
            "dataset": "moons",
            "layers": "8,8",
            "noise": 0.3,
            "train_share": 0.1,
            "optimizer": "adam",
            "learning_rate": 0.01,
            "epochs": MEMORY["epochs"],
        },
        open=("regularization", "regularization_rate"),
        won=lambda state: state.ending == "capped" and _close(state, MEMORY),
        facts=MEMORY,
        solution=(Set("regularization", "l2"), Set("regularization_rate", 0.01), Play()),
    ),
    _level(
        "spiral",
        settings={"dataset": "spiral", "noise": 0, "epochs": SPIRAL["epochs"]},
        open=("layers", "inputs", "activation", "learning_rate", "optimizer"),
        won=lambda state: _accurate(state, SPIRAL),
        facts=SPIRAL,
        solution=(
            Set("layers", "8,8,8"),
            Set("optimizer", "adam"),
            Set("learning_rate", 0.01),
            Play(),
        ),
    ),
)
