"""The Roller Coaster: what it declares to the kit."""

from glassbox.kit import (
    Choice,
    Level,
    Number,
    Pace,
    Play,
    Readout,
    Set,
    Sim,
    Step,
    Toggle,
)
from glassbox.ml import gradient_descent as descent
from glassbox.ml import landscapes

from .exercise import EXERCISE
from .model import OPTIMIZERS, PARKS, TEXT, Ride, rates, start, update
from .view import name_of, view

GENTLE_RATE, EXPRESS_STEPS = 0.05, 30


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


LEVELS: tuple[Level[Ride], ...] = (
    Level("roll", won=lambda state: state.status == "converged", solution=(Step(), Step(), Play())),
    Level(
        "deepest",
        settings={"start_x": -0.9, "start_y": 3.2},
        open=("learning_rate",),
        won=at_the_bottom,
        lost=missed_the_bottom,
        solution=(Set("learning_rate", 0.25), Play()),
    ),
    Level(
        "gently",
        settings={"start_x": -0.3, "start_y": 2.0},
        open=("learning_rate",),
        won=at_the_bottom,
        lost=missed_the_bottom,
        limit=lambda state: state.settings.number("learning_rate") <= GENTLE_RATE,
        facts={"rate": GENTLE_RATE},
        solution=(Set("learning_rate", 0.04), Play()),
    ),
    Level(
        "escape",
        settings={"start_x": 3.0, "start_y": -3.0, "learning_rate": 0.05, "momentum": 0.5},
        open=("optimizer", "momentum"),
        won=coasted_to_the_bottom,
        lost=did_not_coast_there,
        solution=(Set("optimizer", "momentum"), Set("momentum", 0.9), Play()),
    ),
    Level(
        "express",
        open=("optimizer", "learning_rate", "momentum"),
        won=coasted_to_the_bottom,
        lost=did_not_coast_there,
        limit=lambda state: state.step <= EXPRESS_STEPS,
        facts={"most": EXPRESS_STEPS},
        solution=(
            Set("optimizer", "momentum"),
            Set("learning_rate", 0.2),
            Set("momentum", 0.5),
            Play(),
        ),
    ),
)


def _start_setting(name: str, axis: int) -> Number:
    return Number(
        name,
        low=lambda values: PARKS[values["landscape"]].area[2 * axis],
        high=lambda values: PARKS[values["landscape"]].area[2 * axis + 1],
        step=0.01,
        default=lambda values: PARKS[values["landscape"]].start[axis],
    )


def _export(state: Ride) -> dict[str, object]:
    settings = state.settings
    return {
        "landscape_name": settings.word("landscape"),
        "area": PARKS[settings.word("landscape")].area,
        "start": (settings.number("start_x"), settings.number("start_y")),
        "optimizer": settings.word("optimizer"),
        "steps_by_optimizer": {t.optimizer: t.at(state.step).step for t in state.tracks},
        "sliders": list(state.sliders),
    }


SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Choice("landscape", options=tuple(PARKS), default="hills", place="front"),
        Choice("optimizer", options=OPTIMIZERS, default="plain", place="front"),
        Toggle("race", place="scene"),
        Number(
            "learning_rate",
            low=lambda values: rates(values)[0],
            high=lambda values: rates(values)[1],
            step=lambda values: rates(values)[0],
            default=lambda values: rates(values)[2],
            effect="live",
            place="front",
        ),
        Number(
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
        Toggle("log_scale", effect="display", place="scene"),
    ),
    readouts=(
        Readout("step", style="whole"),
        Readout("x"),
        Readout("y"),
        Readout("loss", color="orange"),
    ),
    units=("step",),
    paces=(Pace(1), Pace(3), Pace(10), Pace(30), Pace(60), Pace(240)),
    levels=LEVELS,
    algorithms=(descent, landscapes),
    exercise=EXERCISE,
    export=_export,
    preview=(Set("optimizer", "momentum"), Set("momentum", 0.85), *[Step()] * 11),
)
