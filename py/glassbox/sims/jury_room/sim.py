"""The Jury Room: what it declares to the kit."""

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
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
from glassbox.ml import ensemble

from .exercise import EXERCISE
from .model import TEXT, Jury, start, update
from .view import view

LEAD_POINTS, CLONES_BEATEN, STUMPS, DECIDED, TRUSTED, CHOSEN = 5, 0.9, 0.9, 0.5, 0.925, 0.95
DISMISS = Press("seat")


def beyond_doubt(state: Jury) -> bool:
    score = state.score
    trusted = (score.decided_accuracy or 0) >= TRUSTED
    return state.status == "finished" and score.decided >= DECIDED and trusted


LEVELS: tuple[Level[Jury], ...] = (
    Level(
        "crowd",
        settings={"dataset": "spiral", "seed": 1, "method": "bagging"},
        won=lambda state: 100 * (state.score.accuracy - state.score.best_accuracy) >= LEAD_POINTS,
        facts={"points": LEAD_POINTS},
        solution=(Step(), Play()),
    ),
    Level(
        "clones",
        settings={
            "dataset": "xor",
            "seed": 19,
            "noise": 0.15,
            "method": "clones",
            "max_depth": 5,
            "seats": 12,
        },
        open=("method",),
        won=lambda state: state.score.jurors == 12 and state.score.accuracy >= CLONES_BEATEN,
        facts={"accuracy": CLONES_BEATEN},
        solution=(Set("method", "bagging"), Play()),
    ),
    Level(
        "stumps",
        settings={"dataset": "circles", "seed": 2, "method": "bagging", "max_depth": 1},
        open=("method", "vote"),
        won=lambda state: state.score.accuracy >= STUMPS,
        facts={"accuracy": STUMPS},
        solution=(Set("method", "adaboost"), Play()),
    ),
    Level(
        "doubt",
        settings={"seed": 1, "noise": 0.3},
        open=("vote", "seats"),
        won=beyond_doubt,
        facts={"decided": DECIDED, "accuracy": TRUSTED},
        solution=(Set("vote", "unanimous"), Set("seats", 10), Play()),
    ),
    Level(
        "selection",
        settings={"dataset": "circles", "seed": 12, "noise": 0.1, "max_depth": 3, "seats": 6},
        prepare=[Step()] * 3,
        won=lambda state: state.score.jurors == 3 and state.score.accuracy >= CHOSEN,
        facts={"jurors": 3, "accuracy": CHOSEN},
        solution=(
            Pick("jurors", 2),
            DISMISS,
            Pick("jurors", 3),
            DISMISS,
            Pick("jurors", 4),
            DISMISS,
        ),
    ),
)


def boosting(values: Values) -> bool:
    return bool(values["method"] == "adaboost")


def export(state: Jury) -> dict[str, object]:
    return {
        **{name: state.settings.values[name] for name in ("method", "vote", "max_depth", "seed")},
        "called": len(state.members),
        "dismissed": sorted(state.dismissed),
    }


SIM = Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        Choice(
            "method",
            options=("bagging", "forest", "adaboost", "clones"),
            default="forest",
            place="front",
        ),
        Choice(
            "vote",
            options=("majority", "weighted", "unanimous"),
            default=lambda values: "weighted" if boosting(values) else "majority",
            effect="live",
            place="front",
        ),
        Number(
            "max_depth",
            low=1,
            high=8,
            step=1,
            default=lambda values: 1 if boosting(values) else 6,
            place="front",
        ),
        Number("seats", low=1, high=50, step=1, default=25, effect="live"),
        Number("noise", low=0, high=0.5, step=0.05, default=0.2),
        Toggle("show_test", effect="display", place="scene"),
    ),
    rows=Rows(
        Needs("classes", features=(2, 2)),
        {
            **shapes(120, 400, ("moons", "circles", "blobs", "xor", "spiral")),
            "penguins": Tabled(penguins, ("body_mass_kg", "bill_depth_mm"), "sex"),
        },
        seed=13,
    ),
    readouts=(
        Readout("jurors", style="whole"),
        Readout("train_accuracy", style="%"),
        Readout("test_accuracy", color="green", style="%"),
        Readout("best_accuracy", color="purple", style="%"),
        Readout("mean_accuracy", color="grey", style="%"),
        Readout("decided", style="%"),
        Readout("decided_accuracy", style="%"),
    ),
    units=("juror",),
    paces=(Pace(1), Pace(2), Pace(5), Pace(15)),
    levels=LEVELS,
    algorithms=(ensemble, trees),
    exercise=EXERCISE,
    export=export,
    preview=[Step()] * 9,
)
