"""The Emperor's Tailor: what it declares to the kit."""

import math

from glassbox import kit
from glassbox.ml import polynomial_regression as polynomial

from .exercise import EXERCISE
from .loop import HIGHEST_DEGREE
from .model import TEXT, Fitting, sine, start, update
from .tour import FOLLOWS_MSE, TOUR
from .view import view

TIGHT_DEGREE = 10
MEASURED_MSE, LOW_DEGREE, HIGH_DEGREE = 0.08, 3, 6
MASTER_MSE, FEW_POINTS = 0.03, 10


def held_out_mse(state: Fitting) -> float:
    return math.inf if state.fit is None or state.fit.test_mse is None else state.fit.test_mse


LEVELS: tuple[kit.Level[Fitting], ...] = (
    kit.Level(
        "first_fitting",
        judged=("train_mse",),
        open=("degree",),
        won=lambda state: state.fit is not None and state.fit.train_mse < FOLLOWS_MSE,
        facts={"mse": FOLLOWS_MSE},
        solution=(kit.Set("degree", 3),),
    ),
    kit.Level(
        "baggy",
        judged=("coefficients", "train_mse"),
        settings={"degree": 5},
        open=("degree",),
        won=lambda state: state.degree == 1 and state.status == "underfit",
        solution=(kit.Set("degree", 1),),
    ),
    kit.Level(
        "tight",
        judged=("train_mse", "test_mse"),
        settings={"degree": 3},
        open=("degree",),
        won=lambda state: state.degree >= TIGHT_DEGREE and state.status == "overfit",
        facts={"degree": TIGHT_DEGREE},
        solution=(kit.Set("degree", TIGHT_DEGREE),),
    ),
    kit.Level(
        "measure",
        judged=("test_mse",),
        settings={"degree": 12, "noise": 0.35, "seed": 286},
        open=("degree",),
        won=lambda s: LOW_DEGREE <= s.degree <= HIGH_DEGREE and held_out_mse(s) < MEASURED_MSE,
        facts={"mse": MEASURED_MSE, "low": LOW_DEGREE, "high": HIGH_DEGREE},
        solution=(kit.Set("degree", 5),),
    ),
    kit.Level(
        "master",
        judged=("test_mse",),
        controls=("degree", "sample_size"),
        settings={"degree": 3, "noise": 0.25, "seed": 74, "sample_size": FEW_POINTS},
        open=("degree", "sample_size", "ridge"),
        won=lambda state: held_out_mse(state) < MASTER_MSE,
        facts={"mse": MASTER_MSE, "points": FEW_POINTS},
        solution=(kit.Set("degree", 5), kit.Set("sample_size", 60)),
    ),
)

SIM = kit.Sim(
    text=TEXT,
    start=start,
    update=update,
    view=view,
    settings=(
        kit.Number(
            "degree", low=1, high=HIGHEST_DEGREE, step=1, default=1, effect="live", place="front"
        ),
        kit.Number(
            "sample_size", low=3, high=100, step=1, default=16, effect="live", place="front"
        ),
        kit.Number(
            "ridge",
            low=0,
            high=100,
            step=0.0001,
            default=0.0,
            stops=(0, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100),
            effect="live",
            place="front",
        ),
        kit.Number("noise", low=0, high=0.6, step=0.01, default=0.2, effect="live"),
        kit.Toggle("overlay", effect="display", place="scene"),
    ),
    rows=kit.Rows(
        kit.Needs("number", features=(1, 1)),
        {
            "sine": kit.Simulated(sine, uses=("noise", "sample_size")),
            "penguins": kit.Tabled(kit.penguins, ("flipper_length_mm",), "bill_depth_mm"),
        },
        seed=280,
    ),
    readouts=(
        kit.Readout("train_mse", color=kit.TRAIN),
        kit.Readout("test_mse", color=kit.TEST),
        kit.Readout("coefficients", color="purple", style="whole"),
    ),
    statuses=("underfit", "good_fit", "overfit", "no_pattern", "too_few_points", "no_unique_fit"),
    levels=LEVELS,
    tour=TOUR,
    algorithms=(polynomial,),
    exercise=EXERCISE,
    export=lambda state: {
        "degree": state.degree,
        "ridge": state.settings.number("ridge"),
        "fits": state.fitting,
    },
    preview=(kit.Set("degree", 11),),
)
