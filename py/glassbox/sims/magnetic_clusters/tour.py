"""The tour: three magnets find the penguins' species without being told any."""

from dataclasses import replace

import numpy as np

from glassbox import kit

from .model import Clustering
from .space import TEXT
from .view import view

SPECIES = {"two": 2, "three": 3, "six": 6}
SHARES = {"third": 1 / 3, "most": 2 / 3, "nearly": 1}
TOO_MANY, EMPTY_CORNER, CLEAR_OF_DOTS = 6, (36, 225), 1.4
WELL_APART = 20
"""A start at which none of the six magnets overlap, as if they had piled up."""


def _unlabelled(state: Clustering) -> kit.Scene:
    """In free play a point's shape tells its species, which here is the secret."""
    scene = view(state)
    marks = [
        replace(m, shape="circle", name="") if isinstance(m, kit.Dots) and m.name else m
        for m in scene.main[0].marks
    ]
    # It works once: a second Step would give away where the magnets go.
    join = TEXT.button("join", enabled=not state.now.step)
    return replace(scene, main=[replace(scene.main[0], marks=marks)], actions=[join])


def _commonest(state: Clustering) -> kit.Array:
    """For each magnet, the species that most of its penguins belong to."""
    species, labels = state.space.data.y, state.now.labels
    counts = (np.bincount(species[labels == j], minlength=1) for j in range(state.k))
    return np.array([count.argmax() for count in counts])


def _strays(state: Clustering) -> kit.Array:
    return np.asarray(_commonest(state)[state.now.labels] != state.space.data.y)


def _first_magnet(state: Clustering) -> tuple[float, float]:
    x, y = state.space.original(state.now.magnets[0]).tolist()
    return x, y


def _switched(state: Clustering) -> dict[str, kit.Layer]:
    labels = state.now.labels
    which = labels != state.history.before.labels
    color = kit.Shade("groups", labels[which])
    return {"field": kit.Dots(*state.space.data.X[which].T, color=color, shape="diamond", size=6)}


def _species(state: Clustering) -> dict[str, kit.Layer]:
    data, magnets = state.space.data, state.now.magnets
    x, y = state.space.original(magnets + np.sign(magnets) * (0, CLEAR_OF_DOTS)).T
    names = [data.classes[index] for index in _commonest(state)]
    rings = kit.Dots(*data.X[_strays(state)].T, color="ink", size=5, hollow=True, part="strays")
    return {"field": [rings, kit.Labels(x, y, names, bold=True, size=15, part="species")]}


def _facts(_: Clustering, now: Clustering) -> dict[str, object]:
    rows, strays = len(now.now.X), int(_strays(now).sum())
    counts = {"rows": rows, "right": rows - strays, "species": len(now.space.data.classes)}
    return {**counts, **SPECIES, "k": now.k, "moves": now.now.step // 2}


def _how_many(_: Clustering, now: Clustering) -> str:
    return min(SPECIES, key=lambda name: abs(SPECIES[name] - len(now.space.data.classes)))


def _who_switches(_: Clustering, now: Clustering) -> str:
    share = (now.now.switched or 0) / len(now.now.X)
    return "most" if share > 0.5 else "some" if share else "none"


def _share_right(_: Clustering, now: Clustering) -> str:
    return min(SHARES, key=lambda name: abs(SHARES[name] - (1 - _strays(now).mean())))


def _spare_magnets(_: Clustering, now: Clustering) -> str:
    piled = len({tuple(magnet) for magnet in now.now.magnets}) < now.k
    return "pile" if piled else "empty" if 0 in now.now.sizes else "split"


TOUR: kit.Tour[Clustering] = kit.Tour(
    (
        kit.Beat("penguins", guess=kit.Choose(_how_many)),
        kit.Beat(
            "join",
            brings=("mark:magnets", "mark:numbers"),
            controls=("button:join",),
            done=lambda _, now: now.now.step > 0,
            solution=(kit.Press("join"),),
        ),
        kit.Beat(
            "move",
            guess=kit.Place(
                "field",
                start=lambda _: EMPTY_CORNER,
                answer=lambda _, now: _first_magnet(now),
                within=6,
            ),
            reveals=("mark:trails",),
            solution=(kit.Step(),),
        ),
        kit.Beat(
            "switch",
            guess=kit.Choose(_who_switches),
            solution=(kit.Step(),),
            drops=("mark:trails",),
            marks=_switched,
        ),
        kit.Beat(
            "repeat",
            controls=("play",),
            done=lambda _, now: now.status == "converged",
            solution=(kit.Play(),),
            reveals=("mark:regions",),
            per_second=1.5,
        ),
        kit.Beat(
            "species",
            guess=kit.Choose(_share_right),
            reveals=("mark:species", "mark:strays"),
            marks=_species,
        ),
        kit.Beat(
            "spare",
            settings={"k": TOO_MANY, "attempt": WELL_APART},
            drops=("mark:species", "mark:strays", "mark:regions"),
            guess=kit.Choose(_spare_magnets),
            solution=(kit.Play(),),
            reveals=("mark:regions",),
            per_second=8,
        ),
        kit.Beat(
            "life", settings={}, prepare=(kit.Play(),), brings=("mark:species",), marks=_species
        ),
    ),
    shows=("panel:field",),
    settings={
        "dataset": "penguins",
        "features": "bill_length_mm,flipper_length_mm",
        "k": 3,
        "attempt": 37,
    },
    facts=_facts,
    view=_unlabelled,
)
