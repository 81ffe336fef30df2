"""The Stretchy Rope: what it declares to the kit."""

from collections.abc import Callable
from typing import Any

from glassbox import kit
from glassbox.ml import elastic_line as line

from .exercise import EXERCISE
from .model import STALLS, Tug, start, update
from .points import TEXT, best_line, stall
from .tour import TOUR, pull
from .view import view

ERRORS = ("squared", "absolute")
STRETCHED, BY_HAND, TIPPED, LIFTED, ROBUST = 20_000, 650, 1.5, 3_500, 214
UNTURNED = (3.5, 3.9)


def let_go_when(name: str, ready: Callable[[Tug], bool], **rest: Any) -> kit.Level[Tug]:
    """A level that is won once the rope settles from a good start. A bad one can be mended."""

    def missed(state: Tug) -> str:
        if state.status != "converged" or ready(state):
            return ""
        words = TEXT.given(rest["facts"], released=state.released_error, reached=state.slope)
        return words(f"levels.{name}.missed")

    return kit.Level(
        name,
        won=lambda state: state.status == "converged" and ready(state),
        advice=lambda state: TEXT("hint.ready") if state.status == "idle" and ready(state) else "",
        lost=missed,
        goes_on=True,
        **rest,
    )


def lifted_unturned(state: Tug) -> bool:
    best = best_line(state.points, "squared")
    return best.error > LIFTED and UNTURNED[0] <= best.rope.slope <= UNTURNED[1]


def never_let_go(state: Tug) -> bool:
    return not state.steps


LEVELS: tuple[kit.Level[Tug], ...] = (
    let_go_when(
        "twang",
        lambda state: state.released_error > STRETCHED,
        judged=("sse",),
        settings={"loose": "pinned"},
        facts={"sse": STRETCHED},
        solution=(*pull(135, 15), kit.Play()),
    ),
    kit.Level(
        "by_hand",
        settings={"loose": "pinned"},
        judged=("sse",),
        won=lambda state: state.error < BY_HAND,
        limit=never_let_go,
        facts={"sse": BY_HAND},
        solution=pull(36, 122),
    ),
    let_go_when(
        "lever",
        lambda state: best_line(state.points, "squared").rope.slope < TIPPED,
        judged=("slope",),
        settings={"loose": "one"},
        facts={"slope": TIPPED},
        solution=(kit.Drag("points", 0, 32.5, 10), kit.Play()),
    ),
    let_go_when(
        "pivot",
        lifted_unturned,
        judged=("sse", "slope"),
        settings={"loose": "one"},
        facts={"sse": LIFTED, "low": UNTURNED[0], "high": UNTURNED[1]},
        solution=(kit.Drag("points", 0, 21.9, 10), kit.Play()),
    ),
    kit.Level(
        "freezer",
        settings={"dataset": "freezer", "loose": "pinned", "error": "absolute", "arrows": False},
        judged=("sae",),
        won=lambda state: state.error < ROBUST,
        limit=never_let_go,
        facts={"sae": ROBUST},
        solution=pull(41, 117),
    ),
)

SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        kit.Choice("error", options=ERRORS, default="squared", effect="live", place="front"),
        kit.Toggle("best_lines", effect="live", place="front"),
        kit.Toggle("squares", effect="display", place="scene"),
        kit.Toggle("arrows", default=True, effect="live"),
        kit.Choice("loose", options=("all", "one", "pinned"), default="all"),
    ),
    rows=kit.Rows(
        kit.Needs("number", features=(1, 1), fewest_rows=2),
        {
            **dict.fromkeys(STALLS, kit.Simulated(stall)),
            "penguins": kit.Tabled(kit.penguins, ("flipper_length_mm",), "body_mass_kg"),
        },
        seed=6,
        holdout=0,
        place="front",
    ),
    readouts=(
        kit.Readout("slope", color="gold"),
        kit.Readout("intercept", color="gold"),
        kit.Readout("sse"),
        kit.Readout("sae"),
        kit.Readout("r2"),
    ),
    units=("step",),
    statuses=("no_points", "one_point", "same_x"),
    paces=(kit.Pace(3), kit.Pace(10), kit.Pace(30), kit.Pace(60)),
    levels=LEVELS,
    tour=TOUR,
    algorithms=(line,),
    exercise=EXERCISE,
    export=lambda state: {"error": state.measure, "motion": state.motion},
    preview=(kit.Set("squares", True), kit.Step(), kit.Step()),
)
