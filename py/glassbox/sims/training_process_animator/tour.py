"""The tour: a line learns to weigh a penguin from the length of its flipper."""

from dataclasses import replace

from glassbox import kit

from .loop import Fit
from .model import TEXT, Descent
from .plots import error_panel, fit_panel

FLIPPER = 220
MASSES = {"light": 3.5, "middle": 5, "heavy": 6.5}
AHEAD, MORE, LONG_RUN, RECKLESS, RECKLESS_STEPS = 5, 3, 30, 1.05, 6


def _mass(fit: Fit) -> float:
    """What a line says of a penguin with that flipper."""
    return fit.slope * FLIPPER + fit.intercept


def _at_flipper(state: Descent) -> tuple[float, float]:
    return FLIPPER, _mass(state.history.now)


def _facts(_: Descent, now: Descent) -> dict[str, object]:
    masses = {"mass": _mass(now.history.now), "typical": _mass(now.best), **MASSES}
    return {**masses, "flipper": FLIPPER, "ahead": AHEAD, "more": MORE, "reckless": RECKLESS}


def _mystery(state: Descent) -> dict[str, kit.Layer]:
    typical = _mass(state.best)
    star = kit.Dots(FLIPPER, typical, color="gold", shape="star", size=13)
    guide = kit.Segments(FLIPPER, 0, FLIPPER, 7, color="gold", dash="dashed", width=2)
    label = kit.Labels(FLIPPER, 1, TEXT("plot.flipper", flipper=FLIPPER), side="left", bold=True)
    return {"fit": [guide, label, kit.part("typical", star)]}


def _nearest_mass(_: Descent, now: Descent) -> str:
    return min(MASSES, key=lambda name: abs(MASSES[name] - _mass(now.best)))


def _long_run(before: Descent, now: Descent) -> str:
    error = now.history.now.train_mse
    return "rises" if error > before.history.now.train_mse else "zero" if error < 0.01 else "above"


def _reckless_run(before: Descent, now: Descent) -> str:
    if now.history.now.train_mse > before.history.now.train_mse:
        return "worse"
    return "sooner" if _has_arrived(before, now) else "later"


def _has_arrived(_: Descent, now: Descent) -> bool:
    return now.history.now.train_mse < 1.5 * now.best.train_mse


def _view(state: Descent) -> kit.Scene:
    """Zoomed out to keep a leaping line in view, and in to tell a small error from zero."""
    fit = fit_panel(state, kit.Axis(-6, 16) if state.last_rate > 0.7 else None)
    errors = error_panel(state)
    if _has_arrived(state, state):
        errors = replace(errors, y=kit.Axis(0, 1))
    readouts = state.history.now._asdict()
    return kit.Scene(main=(fit, errors), readouts=readouts, status="", hint="")


TOUR: kit.Tour[Descent] = kit.Tour(
    (
        kit.Beat(
            "penguins",
            guess=kit.Choose(_nearest_mass),
            reveals=("mark:typical",),
            marks=_mystery,
        ),
        kit.Beat(
            "step",
            brings=("mark:line", "mark:misses"),
            controls=("step",),
            done=lambda _, now: now.history.step > 0,
            solution=(kit.Step(),),
        ),
        kit.Beat(
            "shrinking",
            settings={},
            prepare=(kit.Step(),),
            guess=kit.Place(
                "fit",
                start=_at_flipper,
                answer=lambda _, now: _at_flipper(now),
                within=0.5,
                drag="y",
            ),
            solution=[kit.Step()] * AHEAD,
        ),
        kit.Beat(
            "error",
            brings=("panel:errors", "mark:train_curve"),
            controls=("step",),
            done=lambda before, now: now.history.step >= before.history.step + MORE,
            solution=[kit.Step()] * MORE,
        ),
        kit.Beat(
            "floor",
            settings={},
            prepare=[kit.Step()] * (1 + AHEAD + MORE),
            guess=kit.Choose(_long_run),
            done=lambda _, now: now.history.step >= LONG_RUN,
            solution=(kit.Play(),),
            per_second=8,
        ),
        kit.Beat(
            "rate",
            settings={},
            controls=("setting:learning_rate", "step"),
            done=_has_arrived,
            solution=(kit.Set("learning_rate", 0.4), kit.Step(), kit.Step(), kit.Step()),
            focus="fit",
        ),
        kit.Beat(
            "reckless",
            settings={"learning_rate": RECKLESS},
            guess=kit.Choose(_reckless_run),
            solution=[kit.Step()] * RECKLESS_STEPS,
            focus="fit",
        ),
        kit.Beat("life", settings={"learning_rate": 0.2}, prepare=[kit.Step()] * 10, focus="fit"),
    ),
    shows=("panel:fit", "mark:rows"),
    settings={"dataset": "penguins"},
    facts=_facts,
    view=_view,
)
