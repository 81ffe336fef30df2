"""The five levels, and the advice on the way."""

import math

from glassbox import kit

from . import status
from .model import TEXT, Game

GOOD_OPENING, NAMED, AHEAD, STOP, PRUNED = 0.29, 0.9, 0.9, 0.85, 0.84
SPECIES, BEST_DEPTH, PRUNED_LEAVES = 3, 4, 5
ASK, TURN, PRUNE = kit.Press("ask"), kit.Press("turn"), kit.Press("prune")


def reaches(state: Game, accuracy: float, leaves: float = math.inf) -> bool:
    score = state.grown.score
    return (score.test_accuracy or 0) >= accuracy and score.leaves <= leaves


def opening_lost(state: Game) -> str:
    asked, score = state.grown.questions.get(""), state.grown.score
    if asked is None or score.impurity < GOOD_OPENING:
        return ""
    words = TEXT.given(score, goal=GOOD_OPENING)
    return words(f"levels.opening.lost.{'flat' if asked.feature else 'upright'}")


def opening_advice(state: Game) -> str:
    if state.cut is None:
        return TEXT("levels.opening.again")
    return TEXT(f"hint.{status.aim(state, state.cut)}") if state.last == "aiming" else ""


def species_lost(state: Game) -> str:
    if state.grown.score.leaves < SPECIES or reaches(state, NAMED, SPECIES):
        return ""
    return TEXT.given(state.grown.score, goal=NAMED, most=SPECIES)("levels.species.lost")


def species_advice(state: Game) -> str:
    return TEXT("levels.species.again") if state.grown.score.leaves >= SPECIES else ""


def ahead_advice(state: Game) -> str:
    return TEXT("levels.ahead.again") if state.status == "finished" else ""


def stop_advice(state: Game) -> str:
    depth = state.settings.integer("max_depth")
    if state.status != "finished" or depth > BEST_DEPTH:
        return ""
    return TEXT("levels.stop.shallow" if depth < BEST_DEPTH else "levels.stop.again")


def gardener_advice(state: Game) -> str:
    return TEXT("levels.gardener.again") if state.grown.score.leaves <= PRUNED_LEAVES else ""


LEVELS: tuple[kit.Level[Game], ...] = (
    kit.Level(
        "opening",
        judged=("impurity",),
        controls=("ask",),
        settings={"seed": 3, "noise": 0.1, "max_depth": 1},
        won=lambda state: state.grown.score.impurity < GOOD_OPENING,
        steps=False,
        lost=opening_lost,
        advice=opening_advice,
        facts={"impurity": GOOD_OPENING},
        solution=(TURN, kit.Drag("cut", 0, 0, 0), ASK),
    ),
    kit.Level(
        "species",
        judged=("test_accuracy", "leaves"),
        controls=("ask",),
        won=lambda state: reaches(state, NAMED, SPECIES),
        steps=False,
        facts={"accuracy": NAMED, "leaves": SPECIES},
        lost=species_lost,
        advice=species_advice,
        settings={"dataset": "penguins", "seed": 1},
        solution=(kit.Drag("cut", 0, 206.5, 46), ASK, TURN, kit.Drag("cut", 0, 187, 43.8), ASK),
    ),
    kit.Level(
        "ahead",
        judged=("test_accuracy", "depth"),
        controls=("ask",),
        settings={"dataset": "xor", "seed": 2, "noise": 0.05, "max_depth": 2},
        won=lambda state: reaches(state, AHEAD),
        goes_on=True,
        advice=ahead_advice,
        facts={"accuracy": AHEAD, "depth": 2},
        solution=(kit.Drag("cut", 0, 0, 0), ASK, kit.Play()),
    ),
    kit.Level(
        "stop",
        judged=("test_accuracy",),
        settings={"dataset": "circles", "seed": 7, "noise": 0.3},
        open=("max_depth",),
        won=lambda state: state.status == "finished" and reaches(state, STOP),
        goes_on=True,
        advice=stop_advice,
        facts={"accuracy": STOP},
        solution=(kit.Set("max_depth", BEST_DEPTH), kit.Play()),
    ),
    kit.Level(
        "gardener",
        judged=("test_accuracy", "leaves"),
        controls=("prune",),
        panel="tree",
        won=lambda state: reaches(state, PRUNED, PRUNED_LEAVES),
        steps=False,
        facts={"accuracy": PRUNED, "leaves": PRUNED_LEAVES},
        advice=gardener_advice,
        settings={"dataset": "circles", "seed": 12, "noise": 0.3},
        prepare=[kit.Step()] * 30,
        solution=[move for node in (1, 6, 7) for move in (kit.Pick("nodes", node), PRUNE)],
    ),
)
