"""The tour: the sine is told as the tide in a harbour, and the noise as its waves."""

from dataclasses import replace

import numpy as np

from glassbox import kit
from glassbox.ml import polynomial_regression as polynomial

from .loop import HIGHEST_DEGREE, basis
from .model import TEXT, Fitting
from .plots import error_panel
from .verdict import true_curve
from .view import view

HOURS, MEAN_DEPTH, GAP = 12, 2, 9
TRUE_DEPTH = MEAN_DEPTH + float(true_curve(np.array(2 * GAP / HOURS - 1)))
DEPTHS = {"deep": 3, "middle": 2, "shallow": 1}
BENDS = {"one": 1, "two": 2, "ten": 10}
RIVALS = {"wiggly": HIGHEST_DEGREE, "straight": 1, "smooth": 3}
FOLLOWS_MSE, PLENTY = 0.05, 100


def _depths(state: Fitting, hours: kit.Array, degree: int = 0) -> kit.Array:
    degree = degree or state.degree
    T = basis(2 * hours / HOURS - 1, state.settings.data.X, degree)
    return MEAN_DEPTH + polynomial.predict(T, state.fits[degree].c)


def _at_gap(state: Fitting) -> tuple[float, float]:
    return GAP, float(_depths(state, np.array([GAP]))[0])


def _harbour(state: Fitting) -> kit.Scene:
    data, hours = state.settings.data, np.linspace(0, HOURS, 200)
    X, X_test = (HOURS * (each + 1) / 2 for each in (data.X, data.X_test))
    data = replace(data, X=X, X_test=X_test, y=data.y + MEAN_DEPTH, y_test=data.y_test + MEAN_DEPTH)

    def misses(x: kit.Array, y: kit.Array, color: kit.Color) -> kit.Segments:
        return kit.Segments(
            x, y, x, _depths(state, x).clip(-4, 8), color=color, width=2, glide=True
        )

    curve = kit.Line(hours, _depths(state, hours).clip(-4, 8), color="purple", width=3, glide=True)
    marks = (
        kit.part("test_rows", misses(X_test[:, 0], data.y_test, kit.TEST)),
        kit.part("curve", misses(X[:, 0], data.y, "grey"), curve),
        kit.scatter(data, size=5 if len(data.y) < PLENTY else 3),
    )
    axes = kit.Axis(0, HOURS, ticks="whole"), kit.Axis(0, 2 * MEAN_DEPTH)
    tide = TEXT.given(count=len(data.y)).panel("tide", *axes, marks)
    errors = error_panel(state, fixed=kit.Axis(0.0003, 5, log=True))
    return replace(view(state), main=[tide], chart=errors, tabs=())


def _gap(_: Fitting) -> dict[str, kit.Layer]:
    guide = kit.Segments(GAP, 0, GAP, 2 * MEAN_DEPTH, color="gold", dash="dashed", width=2)
    label = kit.Labels(GAP, 0.3, TEXT("plot.gap", gap=GAP), side="left", bold=True)
    # A dot would get the tour's ring, which hides the readings beside it.
    level = kit.Segments(0, TRUE_DEPTH, HOURS, TRUE_DEPTH, color="ink", dash="dotted")
    depth = kit.Labels(
        GAP, TRUE_DEPTH, TEXT("plot.depth", depth=TRUE_DEPTH), side="above", bold=True
    )
    return {"tide": [guide, label, *kit.part("true", level, depth)]}


def _rivals(state: Fitting) -> dict[str, kit.Layer]:
    def curve(name: str, color: kit.Color) -> kit.Line:
        hours = np.linspace(0, HOURS, 50)
        depths = _depths(state, hours, RIVALS[name])
        return kit.Line(hours, depths, color=color, width=3, name=TEXT(f"plot.{name}"))

    return {"tide": kit.part("rivals", curve("straight", "grey"), curve("smooth", "green"))}


def _facts(before: Fitting, now: Fitting) -> dict[str, object]:
    tests = {name: now.fits[degree].test_mse for name, degree in RIVALS.items()}
    counts = {"degree": now.degree, "tested": len(now.settings.data.y_test), "plenty": PLENTY}
    gap, was = _at_gap(before)
    return {**DEPTHS, **tests, **counts, "gap": gap, "was": was, "top": HIGHEST_DEGREE}


def _nearest_depth(*_: Fitting) -> str:
    return min(DEPTHS, key=lambda name: abs(DEPTHS[name] - TRUE_DEPTH))


def _fewest_bends(_: Fitting, now: Fitting) -> str:
    return next(
        name for name, bends in BENDS.items() if now.fits[bends + 1].train_mse < FOLLOWS_MSE
    )


def _best_rival(_: Fitting, now: Fitting) -> str:
    return min(RIVALS, key=lambda name: now.fits[RIVALS[name]].test_mse or 0)


def _best_degree(state: Fitting) -> int:
    return min(state.fits, key=lambda degree: state.fits[degree].test_mse or 0)


def _way_to_best(_: Fitting, now: Fitting) -> str:
    way = "left" if now.degree > _best_degree(now) else "right"
    return way if now.status == "good_fit" else ""


TOUR: kit.Tour[Fitting] = kit.Tour(
    (
        kit.Beat("tide", guess=kit.Choose(_nearest_depth), reveals=("mark:true",), marks=_gap),
        kit.Beat(
            "bends",
            brings=("mark:curve",),
            guess=kit.Choose(_fewest_bends),
            solution=(kit.Set("degree", 2), kit.Set("degree", 3)),
        ),
        kit.Beat(
            "degree",
            controls=("setting:degree",),
            done=lambda _, now: now.degree == HIGHEST_DEGREE,
            solution=[kit.Set("degree", degree) for degree in (6, 9, 12, HIGHEST_DEGREE)],
        ),
        kit.Beat("training", brings=("panel:errors", "mark:train_curve")),
        kit.Beat(
            "secret",
            guess=kit.Choose(_best_rival),
            reveals=("mark:test_curve", "mark:test_rows", "mark:rivals"),
            marks=_rivals,
            focus="tide",
        ),
        kit.Beat(
            "test",
            controls=("setting:degree",),
            reveals=("word:overfitting",),
            done=lambda _, now: now.degree == _best_degree(now),
            slip=_way_to_best,
            solution=[kit.Set("degree", degree) for degree in (13, 11, 5)],
        ),
        kit.Beat(
            "plenty",
            settings={"degree": HIGHEST_DEGREE},
            drops=("panel:errors", "mark:test_rows"),
            guess=kit.Place(
                "tide", start=_at_gap, answer=lambda _, now: _at_gap(now), within=0.4, drag="y"
            ),
            solution=[kit.Set("sample_size", count) for count in (25, 50, PLENTY)],
        ),
        kit.Beat("life", settings={"degree": 5}, reveals=("mark:test_rows",)),
    ),
    shows=("panel:tide", "mark:rows"),
    settings={"seed": 4214, "noise": 0.25},
    facts=_facts,
    view=_harbour,
)
