"""The five levels. All are judged on the test rows."""

from collections.abc import Callable
from typing import Any

from glassbox import kit

from .architecture import INPUTS
from .model import FENCE_SIDES, Training
from .words import TEXT

FENCE = {"accuracy": 0.97, "neurons": FENCE_SIDES, "epochs": 1000}
INGREDIENT = {"loss": 0.1, "epochs": 1000}
DEEP = {"accuracy": 0.95, "epochs": 300}
MEMORY = {"loss": 0.42, "epochs": 300}
SPIRAL = {"accuracy": 0.97, "epochs": 500}


def _accurate(state: Training, goal: dict[str, float]) -> bool:
    return (state.score.test_accuracy or 0) >= goal["accuracy"]


def _close(state: Training, goal: dict[str, float]) -> bool:
    return state.score.test_loss is not None and state.score.test_loss < goal["loss"]


def _level(name: str, won: Callable[[Training], bool], **rest: Any) -> kit.Level[Training]:
    """It is lost when its epochs are used up. Until then, an edit or a new rate can rescue it."""

    def lost(state: Training) -> str:
        if state.score.epoch < state.settings.integer("epochs"):
            return ""
        if state.just_edited:
            return TEXT("any_level.edited_too_late")
        words = TEXT.given(state.score, used=sum(state.widths), inputs=len(state.net.inputs))
        cause = "too_many" if _too_many(name, state) else "short"
        return words(f"levels.{name}.{cause}", **rest["facts"])

    def advice(state: Training) -> str:
        if _too_many(name, state):
            return TEXT(f"levels.{name}.too_many_advice", **rest["facts"])
        if state.ending == "converged" and state.settings.is_open("layers"):
            return TEXT("any_level.converged")
        if state.ending == "diverged" and state.settings.is_open("learning_rate"):
            return TEXT("any_level.diverged")
        return ""

    def won_fairly(state: Training) -> bool:
        return won(state) and not (_too_many(name, state) or (state.just_edited and state.ending))

    return kit.Level(name, won=won_fairly, lost=lost, advice=advice, goes_on=True, **rest)


def _too_many(name: str, state: Training) -> bool:
    if name == "fence":
        return sum(state.widths) > FENCE["neurons"]
    return name == "ingredient" and len(state.net.inputs) > 1


LEVELS: tuple[kit.Level[Training], ...] = (
    _level(
        "fence",
        judged=("test_accuracy", "epoch"),
        controls=("add_neuron",),
        panel="map",
        settings={"layers": "1", "learning_rate": 0.1, "noise": 0, "epochs": FENCE["epochs"]},
        open=("layers",),
        won=lambda state: _accurate(state, FENCE),
        facts=FENCE,
        solution=(kit.Press("add_neuron"), kit.Press("add_neuron"), kit.Play()),
    ),
    _level(
        "ingredient",
        judged=("test_loss", "epoch"),
        settings={
            "dataset": "xor",
            "layers": "none",
            "learning_rate": 0.1,
            "noise": 0,
            "epochs": INGREDIENT["epochs"],
        },
        open=("inputs",),
        won=lambda state: _close(state, INGREDIENT),
        facts=INGREDIENT,
        solution=(
            *(kit.Pick("inputs", INPUTS.index(name)) for name in ("x1x2", "x1", "x2")),
            kit.Play(),
        ),
    ),
    _level(
        "deep",
        judged=("test_accuracy", "epoch"),
        settings={
            "layers": "5,5,5,5,5,5",
            "activation": "sigmoid",
            "noise": 0,
            "epochs": DEEP["epochs"],
        },
        open=("activation", "learning_rate"),
        won=lambda state: _accurate(state, DEEP),
        facts=DEEP,
        solution=(kit.Set("activation", "tanh"), kit.Play()),
    ),
    _level(
        "memory",
        judged=("test_loss", "epoch"),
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
        solution=(
            kit.Set("regularization", "l2"),
            kit.Set("regularization_rate", 0.01),
            kit.Play(),
        ),
    ),
    _level(
        "spiral",
        judged=("test_accuracy", "epoch"),
        controls=("optimizer", "learning_rate"),
        settings={"dataset": "spiral", "noise": 0, "epochs": SPIRAL["epochs"]},
        open=("layers", "inputs", "activation", "learning_rate", "optimizer"),
        won=lambda state: _accurate(state, SPIRAL),
        facts=SPIRAL,
        solution=(
            kit.Set("layers", "8,8,8"),
            kit.Set("optimizer", "adam"),
            kit.Set("learning_rate", 0.01),
            kit.Play(),
        ),
    ),
)
