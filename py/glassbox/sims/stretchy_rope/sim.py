"""The Stretchy Rope: what it declares to the kit."""

from collections.abc import Callable
from typing import Any

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
    Drag,
    Level,
    Needs,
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
from glassbox.ml import elastic_line as line

from .exercise import EXERCISE
from .model import STALLS, Tug, start, update
from .points import TEXT, best_line, error_of, stall
from .view import view

STRETCHED, BY_HAND, TIPPED, LIFTED, ROBUST = 20_000, 650, 1.5, 3_500, 214
UNTURNED = (3.5, 3.9)


def let_go_when(name: str, ready: Callable[[Tug], bool], **rest: Any) -> Level[Tug]:
    """A level that is won once the rope settles from a good start. A bad one can be mended."""
    return Level(
        name,
        won=lambda state: state.status == "converged" and ready(state),
        advice=lambda state: TEXT("hint.ready") if state.status == "idle" and ready(state) else "",
        goes_on=True,
        **rest,
    )


def lifted_unturned(state: Tug) -> bool:
    best = best_line(state.points, "squared")
    return best.error > LIFTED and UNTURNED[0] <= best.rope.slope <= UNTURNED[1]


def never_let_go(state: Tug) -> bool:
    return not state.steps


def pull(left: float, right: float) -> tuple[Drag, Drag]:
    return Drag("rope", 0, 10.3, left), Drag("rope", 1, 33.7, right)


LEVELS: tuple[Level[Tug], ...] = (
    let_go_when(
        "twang",
        lambda state: error_of(state.released, state.points, "squared") > STRETCHED,
        settings={"loose": "pinned"},
        facts={"sse": STRETCHED},
        solution=(*pull(135, 15), Play()),
    ),
    Level(
        "by_hand",
        settings={"loose": "pinned"},
        won=lambda state: state.error < BY_HAND,
        limit=never_let_go,
        facts={"sse": BY_HAND},
        solution=pull(36, 122),
    ),
    let_go_when(
        "lever",
        lambda state: best_line(state.points, "squared").rope.slope < TIPPED,
        settings={"loose": "one"},
        facts={"slope": TIPPED},
        solution=(Drag("points", 0, 32.5, 10), Play()),
    ),
    let_go_when(
        "pivot",
        lifted_unturned,
        settings={"loose": "one"},
        facts={"sse": LIFTED, "low": UNTURNED[0], "high": UNTURNED[1]},
        solution=(Drag("points", 0, 21.9, 10), Play()),
    ),
    Level(
        "freezer",
        settings={"dataset": "freezer", "loose": "pinned", "error": "absolute", "arrows": False},
        won=lambda state: state.error < ROBUST,
        limit=never_let_go,
        facts={"sae": ROBUST},
        solution=pull(41, 117),
    ),
)

SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Choice(
            "error",
            options=("squared", "absolute"),
            default="squared",
            effect="live",
            place="front",
        ),
        Toggle("best_lines", effect="live", place="front"),
        Toggle("squares", effect="display", place="scene"),
        Toggle("arrows", default=True, effect="live"),
        Choice("loose", options=("all", "one", "pinned"), default="all"),
    ),
    rows=Rows(
        Needs("number", features=(1, 1), fewest_rows=2),
        {
            **dict.fromkeys(STALLS, Simulated(stall)),
            "penguins": Tabled(penguins, ("flipper_length_mm",), "body_mass_kg"),
        },
        seed=6,
        holdout=0,
        place="front",
    ),
    readouts=(
        Readout("slope", color="gold"),
        Readout("intercept", color="gold"),
        Readout("sse"),
        Readout("sae"),
        Readout("r2"),
    ),
    units=("step",),
    statuses=("no_points", "one_point", "same_x"),
    paces=(Pace(3), Pace(10), Pace(30), Pace(60)),
    levels=LEVELS,
    algorithms=(line,),
    exercise=EXERCISE,
    export=lambda state: {
        "let_go_at": tuple(state.released[:3]),
        "steps": state.steps,
        "error": state.measure,
    },
    preview=(Set("squares", True), Step(), Step()),
)
