"""20 Questions: what it declares to the kit."""

import math
from collections.abc import Sequence

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
    Command,
    Drag,
    Event,
    Level,
    Needs,
    Number,
    Pace,
    Pick,
    Play,
    Press,
    Readout,
    Rows,
    Set,
    Sim,
    Step,
    Tabled,
    Toggle,
    Values,
    shapes,
)
from glassbox.ml import decision_tree as trees

from .exercise import EXERCISE
from .model import TEXT, Game, start, update
from .view import view

GOOD_OPENING = 0.29
ASK, TURN, PRUNE = Press("ask"), Press("turn"), Press("prune")


def by_hand(state: Game) -> bool:
    """A limit is asked only after a Step, so this one rules Step out."""
    return False


def reaches(state: Game, accuracy: float, leaves: float = math.inf) -> bool:
    score = state.grown.score
    return (score.test_accuracy or 0) >= accuracy and score.leaves <= leaves


def small_tree_level(
    name: str,
    accuracy: float,
    leaves: int,
    settings: Values,
    solution: Sequence[Command],
    prepare: Sequence[Event] = (),
) -> Level[Game]:
    return Level(
        name,
        settings=settings,
        prepare=prepare,
        won=lambda state: reaches(state, accuracy, leaves),
        limit=by_hand,
        facts={"accuracy": accuracy, "leaves": leaves},
        solution=solution,
    )


AHEAD, STOP = 0.9, 0.85
LEVELS: tuple[Level[Game], ...] = (
    Level(
        "opening",
        settings={"seed": 3, "noise": 0.1, "max_depth": 1},
        won=lambda state: state.grown.score.impurity < GOOD_OPENING,
        limit=by_hand,
        facts={"impurity": GOOD_OPENING},
        solution=(TURN, Drag("cut", 0, 0, 0), ASK),
    ),
    small_tree_level(
        "species",
        accuracy=0.9,
        leaves=3,
        settings={"dataset": "penguins", "seed": 1},
        solution=(Drag("cut", 0, 206.5, 46), ASK, TURN, Drag("cut", 0, 187, 43.8), ASK),
    ),
    Level(
        "ahead",
        settings={"dataset": "xor", "seed": 2, "noise": 0.05, "max_depth": 2},
        won=lambda state: reaches(state, AHEAD),
        facts={"accuracy": AHEAD, "depth": 2},
        solution=(Drag("cut", 0, 0, 0), ASK, Play()),
    ),
    Level(
        "stop",
        settings={"dataset": "circles", "seed": 7, "noise": 0.3},
        open=("max_depth",),
        won=lambda state: state.status == "finished" and reaches(state, STOP),
        facts={"accuracy": STOP},
        solution=(Set("max_depth", 4), Play()),
    ),
    small_tree_level(
        "gardener",
        accuracy=0.84,
        leaves=5,
        settings={"dataset": "circles", "seed": 12, "noise": 0.3},
        prepare=[Step()] * 30,
        solution=(Pick("nodes", 1), PRUNE, Pick("nodes", 6), PRUNE, Pick("nodes", 7), PRUNE),
    ),
)

SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Number("max_depth", low=1, high=12, step=1, default=10, effect="live", place="front"),
        Choice("criterion", options=("gini", "entropy"), default="gini", place="front"),
        Number("noise", low=0, high=0.5, step=0.05, default=0.25),
        Toggle("show_test", effect="display", place="scene"),
    ),
    rows=Rows(
        Needs("classes", features=(2, 2), classes=(2, 4)),
        {
            **shapes(120, 300, ("moons", "blobs", "circles", "xor", "spiral")),
            "penguins": Tabled(penguins, ("flipper_length_mm", "bill_length_mm"), "species"),
        },
        seed=39,
        place="front",
    ),
    readouts=(
        Readout("leaves", style="whole"),
        Readout("depth", style="whole"),
        Readout("impurity"),
        Readout("train_accuracy", color="grey", style="%"),
        Readout("test_accuracy", style="%"),
    ),
    units=("split",),
    paces=(Pace(1), Pace(2), Pace(5), Pace(15)),
    default_pace=1,
    levels=LEVELS,
    algorithms=(trees,),
    exercise=EXERCISE,
    export=lambda state: {
        "criterion": state.settings.word("criterion"),
        "moves": list(state.moves),
    },
    preview=[Step()] * 5,
)
