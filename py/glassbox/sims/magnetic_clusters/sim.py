"""Magnetic Clusters: what it declares to the kit."""

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
    Drag,
    Level,
    Needs,
    Number,
    Play,
    Readout,
    Rows,
    Set,
    Sim,
    Simulated,
    Step,
    Tabled,
    Toggle,
    shapes,
)
from glassbox.ml import k_means

from . import rivals
from .exercise import EXERCISE
from .model import MOST_ATTEMPTS, MOST_MAGNETS, TABLES, TEXT, Clustering, clumps, start, update
from .view import view

BY_HAND, UNSTUCK, TIGHT, PURE = 7.5, 8.0, 8.0, 0.98
ELBOW = 5
"""The fewest magnets that can get under TIGHT in that level."""
MOON_MAGNETS = 6
"""With more, a blind start often parts the moons by luck."""
ALONG_A_MOON = (-0.75, 0.15), (-0.2, 0.47), (0.25, 0.1)


def converged_under(state: Clustering, inertia: float) -> bool:
    return state.status == "converged" and state.inertia < inertia


def at_the_elbow(state: Clustering) -> bool:
    return converged_under(state, TIGHT) and len(state.magnets) <= ELBOW


def elbow_advice(state: Clustering) -> str:
    if state.status == "converged" and len(state.magnets) < ELBOW:
        return TEXT("levels.elbow.too_few", inertia=TIGHT)
    spare = converged_under(state, TIGHT) and len(state.magnets) > ELBOW
    return TEXT("levels.elbow.too_many", inertia=TIGHT) if spare else ""


def moons_advice(state: Clustering) -> str:
    spare = len(state.magnets) > MOON_MAGNETS
    return TEXT("levels.moons.too_many", magnets=MOON_MAGNETS) if spare else ""


def moons_parted(state: Clustering) -> bool:
    few = len(state.magnets) <= MOON_MAGNETS
    return state.status == "converged" and few and (state.purity or 0) >= PURE


def drags(*places: tuple[float, float]) -> list[Drag]:
    return [Drag("magnets", index, x, y) for index, (x, y) in enumerate(places)]


LEVELS: tuple[Level[Clustering], ...] = (
    Level(
        "settle",
        won=lambda state: state.status == "converged",
        solution=(Step(), Step(), Play()),
    ),
    Level(
        "by_hand",
        settings={"clumps": 3, "k": 3, "init": "row", "seed": 2, "noise": 0.1},
        won=lambda state: state.inertia < BY_HAND,
        limit=lambda state: state.step == 0,
        facts={"inertia": BY_HAND},
        solution=drags((-0.52, -0.32), (-0.62, 0.57), (1.01, 0.29)),
    ),
    Level(
        "stuck",
        settings={"seed": 1, "noise": 0.1},
        won=lambda state: converged_under(state, UNSTUCK),
        goes_on=True,
        facts={"inertia": UNSTUCK},
        solution=(Play(), Drag("magnets", 3, 0.0, 0.7), Play()),
    ),
    Level(
        "elbow",
        settings={"clumps": ELBOW, "k": 2, "seed": 5, "noise": 0.1},
        open=("k", "init", "attempt"),
        won=at_the_elbow,
        goes_on=True,
        advice=elbow_advice,
        facts={"inertia": TIGHT},
        solution=(Set("k", ELBOW), Set("init", "plusplus"), Play()),
    ),
    Level(
        "moons",
        settings={"dataset": "moons", "noise": 0.05, "k": 2, "init": "row", "seed": 13},
        open=("k",),
        won=moons_parted,
        goes_on=True,
        advice=moons_advice,
        facts={"purity": PURE, "magnets": MOON_MAGNETS},
        solution=(
            Play(),
            Set("k", MOON_MAGNETS),
            *drags(*ALONG_A_MOON, *((-x, -y) for x, y in ALONG_A_MOON)),
            Play(),
        ),
    ),
)

SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Number("k", low=1, high=MOST_MAGNETS, step=1, default=4, place="front"),
        Choice("init", options=("random", "plusplus", "row"), default="random", place="front"),
        Number("attempt", low=1, high=MOST_ATTEMPTS, step=1, default=1, typed=True),
        Number("clumps", low=1, high=6, step=1, default=4),
        Number("noise", low=0, high=0.5, step=0.05, default=0.15),
        Toggle(
            "standardize",
            default=lambda values: values["dataset"] in TABLES,
            when=lambda values: values["dataset"] in TABLES or values["standardize"],
        ),
    ),
    rows=Rows(
        Needs("none", features=(2, 2)),
        {
            "clumps": Simulated(clumps, uses=("clumps", "noise")),
            **shapes(rows=150, held_out=0),
            "penguins": Tabled(penguins, ("bill_length_mm", "body_mass_kg"), "species"),
        },
        seed=5,
        holdout=0,
        place="front",
    ),
    readouts=(
        Readout("step", style="whole"),
        Readout("inertia"),
        Readout("switched", style="whole"),
        Readout("empty", style="whole"),
        Readout("purity", style="%"),
    ),
    units=("stage",),
    default_pace=1,
    levels=LEVELS,
    algorithms=(k_means,),
    exercise=EXERCISE,
    export=lambda state: {
        "magnets": state.trail[0],
        "steps": state.step,
        "centre": state.space.centre,
        "scale": state.space.scale,
        "tries": rivals.tries(state.space),
    },
    preview=[Step()] * 5,
)
