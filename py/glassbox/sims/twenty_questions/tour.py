"""The tour: two questions name a penguin's species, and many more do it worse."""

from dataclasses import replace

import numpy as np

from glassbox import kit

from . import diagram, plots
from .model import TEXT, Game, regions, sides
from .view import view

MYSTERY, GENTOO = 34, 2
"""A test row, and a class."""
SPECIES = ("adelie", "chinstrap", "gentoo")
MOST_GENTOOS, FEW_OTHERS, SHORT_FLIPPER, SHORT_BILL = 70, 20, 175, 32
POOR_CUT, TWO_QUESTIONS = (kit.Drag("cut", 0, 189.6, 46),), (kit.Step(), kit.Step())


def _view(state: Game) -> kit.Scene:
    """Only the first question has a cut in hand, and the curve stays that question's."""
    first = replace(state, selected="", cut=None)
    scene = view(first if state.grown.questions else state)
    return replace(scene, chart=plots.impurity_panel(first))


def _facts(before: Game, now: Game) -> dict[str, object]:
    data, asked = now.settings.data, now.grown.questions
    was, misses = (int(np.sum(s.grown.answers[1] != data.y_test)) for s in (before, now))
    facts = {"was": was, "misses": misses, "new": len(data.y_test), "questions": len(asked)}
    names = {name: kit.charts.class_name(data, label) for label, name in enumerate(SPECIES)}
    return {**facts, **names, "first": asked.get("") or now.cut, "star": data.X_test[MYSTERY]}


def _right_side(_: Game, now: Game) -> dict[str, int]:
    counts = sides(now.group, now.cut)[1] if now.cut else np.zeros(len(SPECIES))
    gentoos, everywhere = int(counts[GENTOO]), int(now.group.tally[:, GENTOO].sum())
    return {
        "gentoos": gentoos,
        "others": int(counts.sum()) - gentoos,
        "stranded": everywhere - gentoos,
    }


def _mystery(state: Game) -> dict[str, kit.Layer]:
    x, y = state.settings.data.X_test[MYSTERY]
    star = kit.Dots(x, y, color="gold", shape="star", size=10)
    return {"map": [kit.Dots(x, y, color="paper", size=12), star]}


def _species(state: Game) -> dict[str, kit.Layer]:
    """The leaves, with their answers in place of their tallies."""
    grown, classes = state.grown, state.settings.data.classes
    labels = [grown.groups[path].label for path in grown.leaves]
    boxes = diagram.boxes_of(diagram.layout(grown, state.focus), grown.leaves)
    colors, names = kit.Shade("groups", labels), [classes[label] for label in labels]
    leaves = replace(boxes, color=colors, opacity=0.2, outline=colors, text=names)
    return {**_mystery(state), "tree": leaves}


def _mistakes(state: Game) -> dict[str, kit.Layer]:
    data = state.settings.data
    wrong = data.X_test[state.grown.answers[1] != data.y_test]
    return {"map": kit.Dots(*wrong.T, color="red", shape="cross", name=TEXT("plot.mistakes"))}


def _miscut(before: Game, now: Game) -> str:
    side = _right_side(before, now)
    return (
        "past" if side["gentoos"] < MOST_GENTOOS else "short" if side["others"] > FEW_OTHERS else ""
    )


def _flat_cut(state: Game, marker: tuple[float, float]) -> kit.Layer:
    (left, right), height = regions(state.grown, state.settings.data)["y"][0], marker[1]
    return kit.Segments(left, height, right, height, color="purple", width=2.5, dash="dashed")


def _chosen(before: Game, now: Game) -> str:
    _, heights = plots.stairs(before.group, 0, before.grown.criterion)
    left = plots.impurity_left(before, now.grown.questions[""])
    return "lowest" if left == heights.min() else "highest" if left == heights.max() else "middle"


def _on_new_penguins(before: Game, now: Game) -> str:
    was, score = (state.grown.score.test_accuracy or 0 for state in (before, now))
    return "none" if score == 1 else "fewer" if score > was else "more"


TOUR: kit.Tour[Game] = kit.Tour(
    (
        kit.Beat(
            "penguins",
            guess=kit.Choose(lambda _, now: SPECIES[now.settings.data.y_test[MYSTERY]]),
            marks=_mystery,
        ),
        kit.Beat(
            "ask",
            prepare=POOR_CUT,
            brings=("mark:cut",),
            reveals=("mark:regions",),
            controls=("button:ask",),
            done=lambda _, now: bool(now.grown.questions),
            solution=(kit.Press("ask"),),
        ),
        kit.Beat(
            "cut",
            settings={},
            prepare=POOR_CUT,
            drops=("mark:regions",),
            controls=("crowd:cut",),
            done=lambda before, now: not _miscut(before, now),
            slip=_miscut,
            facts=_right_side,
            solution=(kit.Drag("cut", 0, 206.5, 46),),
        ),
        kit.Beat(
            "impurity",
            settings={},
            brings=("panel:curve", "mark:regions"),
            drops=("mark:cut",),
            guess=kit.Choose(_chosen),
            solution=(kit.Step(),),
        ),
        kit.Beat(
            "second",
            drops=("panel:curve",),
            guess=kit.Place(
                "map",
                start=lambda _: (SHORT_FLIPPER, SHORT_BILL),
                answer=lambda _, now: (SHORT_FLIPPER, now.grown.questions["y"].threshold),
                within=2,
                drag="y",
                marks=_flat_cut,
            ),
            solution=(kit.Step(),),
        ),
        kit.Beat(
            "tree",
            brings=("panel:tree",),
            prepare=(kit.Pick("travellers", MYSTERY),),
            marks=_species,
        ),
        kit.Beat(
            "more",
            settings={},
            prepare=TWO_QUESTIONS,
            drops=("panel:tree",),
            guess=kit.Choose(_on_new_penguins),
            solution=(kit.Play(),),
            marks=_mistakes,
            per_second=3,
        ),
        kit.Beat(
            "life", settings={}, prepare=TWO_QUESTIONS, brings=("panel:tree",), marks=_species
        ),
    ),
    shows=("panel:map",),
    settings={"dataset": "penguins", "seed": 12},
    facts=_facts,
    view=_view,
)
