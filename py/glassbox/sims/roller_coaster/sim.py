"""The Roller Coaster: what it declares to the kit."""

from glassbox import kit
from glassbox.ml import gradient_descent as descent
from glassbox.ml import landscapes

from .exercise import EXERCISE
from .model import OPTIMIZERS, Ride, start, update
from .parks import PARKS, TEXT, rates
from .plots import name_of
from .tour import TOUR
from .view import view

GENTLE_RATE, EXPRESS_STEPS = 0.05, 30
MOMENTUM = kit.Set("optimizer", "momentum")


def at_the_bottom(state: Ride) -> bool:
    return state.ending == "global"


def coasted_to_the_bottom(state: Ride) -> bool:
    return at_the_bottom(state) and state.track.optimizer == "momentum"


def missed_the_bottom(state: Ride) -> str:
    return TEXT(f"lost.{state.ending}") if state.ending and not at_the_bottom(state) else ""


def did_not_coast_there(state: Ride) -> str:
    if at_the_bottom(state) and not coasted_to_the_bottom(state):
        return TEXT("lost.optimizer", optimizer=name_of(state.track.optimizer))
    return missed_the_bottom(state)


LEVELS: tuple[kit.Level[Ride], ...] = (
    kit.Level(
        "roll",
        judged=("loss",),
        won=lambda state: state.status == "converged",
        solution=(kit.Step(), kit.Step(), kit.Play()),
    ),
    kit.Level(
        "deepest",
        judged=("loss",),
        settings={"start_x": -0.9, "start_y": 3.2},
        open=("learning_rate",),
        won=at_the_bottom,
        lost=missed_the_bottom,
        solution=(kit.Set("learning_rate", 0.25), kit.Play()),
    ),
    kit.Level(
        "gently",
        judged=("loss",),
        settings={"start_x": -0.3, "start_y": 2.0},
        open=("learning_rate",),
        won=at_the_bottom,
        lost=missed_the_bottom,
        limit=lambda state: state.settings.number("learning_rate") <= GENTLE_RATE,
        facts={"rate": GENTLE_RATE},
        solution=(kit.Set("learning_rate", 0.04), kit.Play()),
    ),
    kit.Level(
        "escape",
        judged=("loss",),
        settings={"start_x": 3.0, "start_y": -3.0, "learning_rate": 0.05, "momentum": 0.5},
        open=("optimizer", "momentum"),
        won=coasted_to_the_bottom,
        lost=did_not_coast_there,
        solution=(MOMENTUM, kit.Set("momentum", 0.9), kit.Play()),
    ),
    kit.Level(
        "express",
        judged=("loss", "step"),
        controls=("optimizer", "learning_rate", "momentum"),
        open=("optimizer", "learning_rate", "momentum"),
        won=coasted_to_the_bottom,
        lost=did_not_coast_there,
        limit=lambda state: state.step <= EXPRESS_STEPS,
        facts={"most": EXPRESS_STEPS},
        solution=(MOMENTUM, kit.Set("learning_rate", 0.2), kit.Set("momentum", 0.5), kit.Play()),
    ),
)


def _start_setting(name: str, axis: int) -> kit.Number:
    return kit.Number(
        name,
        low=lambda values: PARKS[values["landscape"]].area[2 * axis],
        high=lambda values: PARKS[values["landscape"]].area[2 * axis + 1],
        step=0.01,
        default=lambda values: PARKS[values["landscape"]].start[axis],
    )


def _export(state: Ride) -> dict[str, object]:
    area = PARKS[state.settings.word("landscape")].area
    return {"area": area, "optimizer": state.ball.optimizer, "riders": state.riding}


SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        kit.Choice("landscape", options=tuple(PARKS), default="hills", place="front"),
        kit.Choice("optimizer", options=OPTIMIZERS, default="plain", place="front"),
        kit.Toggle("race", place="scene"),
        kit.Number(
            "learning_rate",
            low=lambda values: rates(values)[0],
            high=lambda values: rates(values)[1],
            step=lambda values: rates(values)[0],
            default=lambda values: rates(values)[2],
            effect="live",
            place="front",
        ),
        kit.Number(
            "momentum",
            low=0.1,
            high=0.95,
            step=0.01,
            default=0.8,
            effect="live",
            place="front",
            when=lambda values: values["optimizer"] == "momentum" or values["race"],
        ),
        _start_setting("start_x", 0),
        _start_setting("start_y", 1),
        kit.Toggle("log_scale", effect="display", place="scene"),
    ),
    readouts=(
        kit.Readout("step", style="whole"),
        kit.Readout("x"),
        kit.Readout("y"),
        kit.Readout("loss", color="orange"),
    ),
    controls=("learning_rate",),
    units=("step",),
    paces=tuple(map(kit.Pace, (1, 3, 10, 30, 60, 240))),
    levels=LEVELS,
    tour=TOUR,
    algorithms=(descent, landscapes),
    exercise=EXERCISE,
    export=_export,
    preview=(MOMENTUM, kit.Set("momentum", 0.85), *[kit.Step()] * 11),
)
