"""The tour: a model learns, penguin by penguin, the chance that one is a Chinstrap."""

from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.ml import logistic_regression as logistic

from . import loop
from .model import STAGES, Training
from .plots import boundary
from .sources import TEXT
from .stages import visit_facts
from .view import view

MYSTERY, FLIPPER, MET = (46.1, 178.0), 195, 2
"""The bill and flipper of a held-out penguin; a flipper to ask about; penguins met in beat 2."""
NEXT, STAGE = kit.Step("patient"), kit.Step()
CLEAR_OF_RING = 24


def _view(state: Training) -> kit.Scene:
    """The sigmoid has room above 100%, so that its axis gives nothing away."""
    scene, row, z = view(state), visit_facts(state), np.linspace(-5, 5, 41)
    known = np.array([0, row.get("z", 0)])
    labels = [kit.number(chance, ".0%") for chance in logistic.sigmoid(known).tolist()]
    marks = (
        kit.Line(z, logistic.sigmoid(z), color="purple", width=3, part="curve"),
        kit.Dots(known, logistic.sigmoid(known), color="ink", size=6),
        kit.Labels(known, logistic.sigmoid(known), labels, side="above", bold=True),
    )
    chances = replace(scene.main[1], x=kit.Axis(-5, 5), y=kit.Axis(0, 1.5, ticks="percent"))
    spaced = [
        replace(mark, gap=CLEAR_OF_RING)
        if isinstance(mark, kit.Labels) and mark.part == "newcomer"
        else mark
        for mark in scene.main[0].marks
    ]
    main = replace(scene.main[0], marks=spaced), replace(chances, marks=marks)
    return replace(scene, main=main)


def _star(_: Training) -> dict[str, kit.Layer]:
    star = kit.Dots(*MYSTERY, color="gold", shape="star", size=11)
    return {"map": [star, kit.Labels(*MYSTERY, TEXT("plot.mystery"), side="below", gap=13)]}


def _species(state: Training, _: Training) -> str:
    data = state.settings.data
    return ("adelie", "chinstrap")[data.y_test[(data.X_test == MYSTERY).all(axis=1)].item()]


def _pair(state: Training) -> dict[str, kit.Layer]:
    x, y = state.settings.data.X[MET : MET + 2].T
    letters = [TEXT("plot.first"), TEXT("plot.second")]
    rings = kit.Dots(x, y, color="ink", hollow=True, size=13)
    return {"map": [rings, kit.Labels(x, y, letters, side="above", gap=15, size=16, bold=True)]}


def _teacher(before: Training, now: Training) -> str:
    """Which of the two penguins moved the weights further."""
    between = loop.learn(before.model, before.settings.number("learning_rate"), 1).w
    first, second = np.hypot(*(between - before.model.w)), np.hypot(*(now.model.w - between))
    return "first" if first > second else "second" if second > first else "same"


def _stage(_: Training, now: Training) -> dict[str, object]:
    model = now.model
    points = (model.w * model.X[now.patient - 1]).tolist()
    words = TEXT.given(visit_facts(now), points=points, handicap=-model.b)
    return {"stage": words(f"tour.stages.{STAGES[now.stage - 1]}")}


def _working(state: Training) -> dict[str, kit.Layer]:
    """The ringed penguin's numbers, one more with each stage."""
    words = TEXT.given(visit_facts(state))
    lines = [words(f"plot.working.{name}") for name in STAGES[1:-1][: state.stage - 1]]
    model, row = state.model, state.patient - 1
    if state.stage == len(STAGES):
        z = logistic.score(model.w, model.b, model.X[row])
        share, loss = float(logistic.sigmoid(z)), float(logistic.log_loss(z, model.y[row]))
        lines = [words("plot.updated", new_z=float(z), new_share=share, new_loss=loss)]
    x, y = state.settings.data.X[row]
    return {"map": kit.Labels(x, y, "\n".join(lines), side="below", gap=16, size=15, bold=True)}


def _doubled(_: Training, now: Training) -> tuple[float, float]:
    z = 2 * visit_facts(now)["z"]
    return z, float(logistic.sigmoid(z))


def _torn(_: Training, now: Training) -> tuple[float, float]:
    bills, flippers = boundary(now.settings.data, now.model.w, now.model.b).T
    return float(np.interp(FLIPPER, flippers, bills)), FLIPPER


def _facts(_: Training, now: Training) -> dict[str, object]:
    counts = {"count": len(now.model.y), "unseen": len(now.model.y_test), "bill": MYSTERY[0]}
    return {**counts, **visit_facts(now), "asked": now.answer.y_hat}


TOUR: kit.Tour[Training] = kit.Tour(
    (
        kit.Beat("mystery", guess=kit.Choose(_species), marks=_star),
        kit.Beat(
            "meet",
            brings=("mark:shades", "mark:ring"),
            controls=("unit:patient",),
            done=lambda _, now: now.model.updates >= MET,
            solution=[NEXT] * MET,
        ),
        kit.Beat(
            "mistakes",
            settings={},
            prepare=[NEXT] * MET,
            drops=("mark:ring",),
            guess=kit.Choose(_teacher),
            solution=(NEXT, NEXT),
            marks=_pair,
        ),
        kit.Beat(
            "stages",
            prepare=(STAGE,),
            brings=("mark:ring",),
            controls=("step",),
            done=lambda before, now: now.model.updates > before.model.updates,
            solution=[STAGE] * (len(STAGES) - 1),
            facts=_stage,
            marks=_working,
        ),
        kit.Beat(
            "squeeze",
            settings={},
            prepare=(*[NEXT] * (MET + 2), STAGE),
            brings=("panel:sigmoid",),
            drops=("panel:map",),
            guess=kit.Place(
                "sigmoid",
                start=lambda state: (_doubled(state, state)[0], 0.5),
                answer=_doubled,
                within=0.07,
                drag="y",
            ),
            reveals=("mark:curve",),
        ),
        kit.Beat(
            "border",
            settings={},
            brings=("panel:map",),
            drops=("panel:sigmoid", "mark:ring"),
            guess=kit.Place(
                "map", start=lambda _: (55, FLIPPER), answer=_torn, within=2.5, drag="x"
            ),
            done=lambda _, now: now.epoch > 0,
            solution=(kit.Play(),),
            unit="patient",
            per_second=4,
            reveals=("mark:border",),
        ),
        kit.Beat(
            "ask",
            brings=("mark:newcomer",),
            controls=("crowd:newcomer",),
            done=lambda _, now: bool((abs(now.newcomer - MYSTERY) < (1.5, 4)).all()),
            solution=(kit.Drag("newcomer", 0, *MYSTERY),),
            marks=_star,
        ),
        kit.Beat("life", reveals=("mark:test_rows",), drops=("mark:newcomer",)),
    ),
    shows=("panel:map",),
    settings={
        "dataset": "penguins",
        "features": "bill_length_mm, flipper_length_mm",
        "holdout": 0.9,
        "seed": 8,
        "learning_rate": 1,
    },
    facts=_facts,
    view=_view,
)
