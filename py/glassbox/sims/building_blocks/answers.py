"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from dataclasses import replace
from typing import Any

from glassbox import kit

from . import probes
from .diagnosis import moment_of
from .model import Training
from .plots import map_panel
from .sim import SIM
from .words import TEXT

EPOCHS = 100
FAULTS: dict[str, dict[str, Any]] = {
    "deep": {"layers": "4,4,4,4,4,4", "activation": "sigmoid"},
    "steep": {"activation": "relu", "learning_rate": 3},
    "linear": {"activation": "linear", "learning_rate": 10},
}
PENALTIES = (0, 0.001, 0.01, 1)


def ending(**settings: Any) -> Training:
    return kit.Run.of(SIM, epochs=EPOCHS, **settings).send(kit.Play()).state


def penalized(rate: float) -> Training:
    penalty = kit.Set("regularization", "l2"), kit.Set("regularization_rate", rate)
    return kit.Run.of_level(SIM, 4).send(*penalty if rate else (), kit.Play()).state


def _map(state: Training, title: str, **facts: float) -> kit.Panel:
    return replace(map_panel(state, None), title=TEXT(f"answers.{title}", **facts))


def _accuracy(state: Training) -> str:
    return kit.number(state.score.test_accuracy or 0, "%")


def answers() -> dict[str, object]:
    by_width = {width: ending(layers=str(width), learning_rate=0.1) for width in (1, 2, 3, 8)}
    widths = [(str(width), s.score.test_loss, _accuracy(s)) for width, s in by_width.items()]
    walk = probes.walk_of(kit.Run.of(SIM, layers="2", slow=True).state)
    assert walk
    numbers = [
        *walk.a[0],
        *walk.a[1],
        *walk.a[2],
        *walk.deltas[2],
        walk.deltas[1][0],
        walk.gradient[0],
    ]
    steps = [TEXT(f"answers.walk.{name}") for name in TEXT.find("answers.walk")]
    by_fault = {name: ending(**settings) for name, settings in FAULTS.items()}
    faults = [
        (TEXT(f"answers.cases.{name}"), TEXT(f"answers.faults.{moment_of(s)}"), _accuracy(s))
        for name, s in by_fault.items()
    ]
    by_penalty = {rate: penalized(rate) for rate in PENALTIES}
    penalties = [
        (
            kit.number(rate, "g") if rate else TEXT("answers.none"),
            s.score.train_loss,
            s.score.test_loss,
        )
        for rate, s in by_penalty.items()
    ]
    return {
        "epochs": EPOCHS,
        "trained": list(kit.Run.of(SIM).send(*SIM.preview).scene.main),
        "widths": TEXT.table("widths", widths),
        "fences": [_map(by_width[width], "fence", width=width) for width in (1, 2, 3)],
        "linear": ending(layers="8", learning_rate=0.1, activation="linear").score.test_accuracy,
        "walk": TEXT.table("walk", list(zip(steps, map(float, numbers), strict=True))),
        "faults": TEXT.table("faults", faults),
        "penalties": TEXT.table("penalties", penalties),
        "smoothing": [_map(by_penalty[0], "rough"), _map(by_penalty[0.01], "smooth", rate=0.01)],
    }
