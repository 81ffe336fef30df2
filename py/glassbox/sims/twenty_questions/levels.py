"""The five levels, and the advice on the way."""

import math
from collections.abc import Callable, Sequence

from glassbox.kit import Command, Drag, Event, Level, Pick, Play, Press, Set, Step, Values

from . import status
from .model import TEXT, Game

GOOD_OPENING, AHEAD, STOP = 0.29, 0.9, 0.85
SPECIES, BEST_DEPTH, PRUNED_LEAVES = 3, 4, 5
ASK, TURN, PRUNE = Press("ask"), Press("turn"), Press("prune")


def by_hand(state: Game) -> bool:
    """A limit is asked only after a Step, so this one rules Step out."""
    return False


def reaches(state: Game, accuracy: float, leaves: float = math.inf) -> bool:
    score = state.grown.score
    return (score.test_accuracy or 0) >= accuracy and score.leaves <= leaves


def has_stepped(state: Game) -> bool:
    """Then the level is lost, and pruning would not mend that."""
    return any(move[0] == "step" for move in state.moves)


def opening_advice(state: Game) -> str:
    if has_stepped(state):
        return ""
    if state.cut is None:
        return TEXT("levels.opening.again")
    return TEXT(f"hint.{status.aim(state, state.cut)}") if state.last == "aiming" else ""


def species_advice(state: Game) -> str:
    no_leaf_to_spare = state.grown.score.leaves >= SPECIES
    return TEXT("levels.species.again") if no_leaf_to_spare and not has_stepped(state) else ""


def ahead_advice(state: Game) -> str:
    return TEXT("levels.ahead.again") if state.status == "finished" else ""


def stop_advice(state: Game) -> str:
    depth = state.settings.integer("max_depth")
    if state.status != "finished" or depth > BEST_DEPTH:
        return ""
    return TEXT("levels.stop.shallow" if depth < BEST_DEPTH else "levels.stop.again")


def gardener_advice(state: Game) -> str:
    return TEXT("levels.gardener.again") if state.grown.score.leaves <= PRUNED_LEAVES else ""


def small_tree_level(
    name: str,
    accuracy: float,
    leaves: int,
    settings: Values,
    advice: Callable[[Game], str],
    solution: Sequence[Command],
    prepare: Sequence[Event] = (),
) -> Level[Game]:
    return Level(
        name,
        settings=settings,
        prepare=prepare,
        won=lambda state: reaches(state, accuracy, leaves),
        limit=by_hand,
        advice=advice,
        facts={"accuracy": accuracy, "leaves": leaves},
        solution=solution,
    )


LEVELS: tuple[Level[Game], ...] = (
    Level(
        "opening",
        settings={"seed": 3, "noise": 0.1, "max_depth": 1},
        won=lambda state: state.grown.score.impurity < GOOD_OPENING,
        limit=by_hand,
        advice=opening_advice,
        facts={"impurity": GOOD_OPENING},
        solution=(TURN, Drag("cut", 0, 0, 0), ASK),
    ),
    small_tree_level(
        "species",
        accuracy=0.9,
        leaves=SPECIES,
        advice=species_advice,
        settings={"dataset": "penguins", "seed": 1},
        solution=(Drag("cut", 0, 206.5, 46), ASK, TURN, Drag("cut", 0, 187, 43.8), ASK),
    ),
    Level(
        "ahead",
        settings={"dataset": "xor", "seed": 2, "noise": 0.05, "max_depth": 2},
        won=lambda state: reaches(state, AHEAD),
        goes_on=True,
        advice=ahead_advice,
        facts={"accuracy": AHEAD, "depth": 2},
        solution=(Drag("cut", 0, 0, 0), ASK, Play()),
    ),
    Level(
        "stop",
        settings={"dataset": "circles", "seed": 7, "noise": 0.3},
        open=("max_depth",),
        won=lambda state: state.status == "finished" and reaches(state, STOP),
        goes_on=True,
        advice=stop_advice,
        facts={"accuracy": STOP},
        solution=(Set("max_depth", BEST_DEPTH), Play()),
    ),
    small_tree_level(
        "gardener",
        accuracy=0.84,
        leaves=PRUNED_LEAVES,
        advice=gardener_advice,
        settings={"dataset": "circles", "seed": 12, "noise": 0.3},
        prepare=[Step()] * 30,
        solution=(Pick("nodes", 1), PRUNE, Pick("nodes", 6), PRUNE, Pick("nodes", 7), PRUNE),
    ),
)
