"""The Jury Room: what it declares to the kit."""

from glassbox.data.penguins import penguins
from glassbox.kit import (
    Choice,
    Needs,
    Number,
    Pace,
    Readout,
    Rows,
    Sim,
    Step,
    Tabled,
    Toggle,
    shapes,
)
from glassbox.ml import decision_tree as trees
from glassbox.ml import ensemble

from .exercise import EXERCISE
from .levels import LEVELS
from .model import TEXT, Jury, boosting, start, update
from .view import view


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
    unused=(trees.entropy, trees.split, trees.prune),
    exercise=EXERCISE,
    export=export,
    preview=[Step()] * 9,
)
