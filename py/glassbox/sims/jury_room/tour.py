"""The tour: one tree takes a male penguin for a female, and a jury of them puts it right."""

from dataclasses import replace

import numpy as np

from glassbox import kit

from . import loop, plots
from .model import TEXT, Room

MYSTERY, SEATS, FEW = 258, 11, 4
"""A test row; the whole jury; and as many jurors as the learner seats."""
SEXES = ("female", "male")


def _scores(jury: loop.Jury) -> kit.Panel:
    """Each juror's score alone, with room beside them for the jury's."""
    alone, mean = [member.accuracy for member in jury.seated], jury.scores[-1].mean_accuracy
    return TEXT.given(jury.scores[-1], worst=min(alone)).panel(
        "scores",
        kit.Axis(0, SEATS + 6, TEXT("readouts.jurors"), ticks="none"),
        kit.Axis(0.7, 0.9, ticks="percent"),
        kit.Segments(0, mean, SEATS + 6, mean, dash="dotted", name=TEXT("readouts.mean_accuracy")),
        kit.Dots(np.arange(len(alone)) + 1, alone, color="purple", name=TEXT("plot.alone")),
    )


def _view(state: Room) -> kit.Scene:
    """The jury box holds the votes on the starred penguin, for a beat to bring in."""
    box = plots.box_panel(state.jury, state.selected, MYSTERY, SEATS)
    return kit.Scene(
        main=(plots.map_panel(replace(state, selected=None, hovered=None)), box),
        chart=_scores(state.jury),
        readouts=plots.readouts(state.jury),
        status="",
        hint="",
    )


def _facts(_: Room, now: Room) -> dict[str, object]:
    jury, data = now.jury, now.settings.data
    right = int(np.sum(jury.votes[:, MYSTERY] == jury.y[MYSTERY]))
    return {
        **{name: kit.charts.class_name(data, label) for label, name in enumerate(SEXES)},
        **{"right": right, "wrong": len(jury.seated) - right, "juror": now.in_focus + 1},
        **{"new": len(data.y_test), "seats": SEATS, "few": FEW, "star": jury.X[MYSTERY]},
    }


def _mystery(state: Room) -> dict[str, kit.Layer]:
    x, y = state.jury.X[MYSTERY]
    star = kit.Dots(x, y, color="gold", shape="star", size=9)
    return {"map": [kit.Dots(x, y, color="ink", shape="star", size=12), star]}


def _compared(score: float, other: float) -> str:
    return "same" if score == other else "better" if score > other else "worse"


def _on_new_penguins(_: Room, now: Room) -> str:
    return _compared(now.score.accuracy, plots.readouts(now.jury)["train_accuracy"] or 0)


def _found_a_doubter(_: Room, now: Room) -> bool:
    jury = now.jury
    return now.selected is not None and bool(jury.votes[now.selected, MYSTERY] != jury.y[MYSTERY])


TOUR: kit.Tour[Room] = kit.Tour(
    (
        kit.Beat(
            "penguins",
            settings={"method": "clones", "seats": 1},
            guess=kit.Choose(lambda _, now: SEXES[now.jury.y[MYSTERY]]),
            marks=_mystery,
        ),
        kit.Beat(
            "tree", brings=("mark:verdict",), guess=kit.Choose(_on_new_penguins), marks=_mystery
        ),
        kit.Beat(
            "clones",
            prepare=(kit.Set("seats", SEATS),),
            brings=("panel:box",),
            guess=kit.Choose(lambda was, now: _compared(now.score.accuracy, was.score.accuracy)),
            solution=(kit.Play(),),
            marks=_mystery,
        ),
        kit.Beat(
            "samples",
            settings={"seats": 1},
            prepare=(kit.Set("seats", SEATS),),
            controls=("step",),
            done=lambda _, now: now.score.jurors >= FEW,
            solution=[kit.Step()] * (FEW - 1),
            marks=_mystery,
        ),
        kit.Beat(
            "vote",
            settings={},
            prepare=(kit.Play(),),
            brings=("panel:scores",),
            drops=("panel:map",),
            guess=kit.Place(
                "scores",
                start=lambda _: (SEATS + 3, 0.73),
                answer=lambda _, now: (SEATS + 3, now.score.accuracy),
                within=0.02,
                drag="y",
            ),
        ),
        kit.Beat(
            "outvoted",
            brings=("panel:map", "panel:box", "mark:votes"),
            drops=("panel:scores",),
            controls=("crowd:jurors",),
            done=_found_a_doubter,
            slip=lambda _, now: "" if now.selected is None else "right",
            solution=(kit.Pick("jurors", 0),),
            marks=_mystery,
            focus="box",
        ),
        kit.Beat("map", drops=("mark:votes",), marks=_mystery, focus="map"),
        kit.Beat("life", marks=_mystery, focus="map"),
    ),
    shows=("panel:map",),
    settings={
        "dataset": "penguins",
        "seed": 1,
        "method": "bagging",
        "max_depth": 8,
        "seats": SEATS,
    },
    facts=_facts,
    view=_view,
)
