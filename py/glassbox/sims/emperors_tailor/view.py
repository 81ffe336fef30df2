"""The scene: pictures, equations and sentences."""

import numpy as np

from glassbox.kit import Block, Button, Control, Equation, Note, Scene, Tab, Table, denoised, number
from glassbox.ml import polynomial_regression as polynomial

from . import plots
from .emperor import suit_panel
from .fits import Fit, distinct_x
from .many import SAMPLES, Many, many_fits
from .model import ROOM, TEXT, Fitting, can_resample, rips
from .verdict import NEGLIGIBLE

SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def view(state: Fitting) -> Scene:
    settings, fit, many = state.settings, state.fit, many_fits(state)
    data = settings.data
    readouts = {
        "train_mse": fit.train_mse if fit else None,
        "test_mse": fit.test_mse if fit else None,
        "coefficients": state.degree + 1,
    }
    trial = state.trial
    facts = {
        **readouts,
        **(many._asdict() if many else {}),
        **(state.verdict._asdict() if state.verdict else {}),
        "degree": state.degree,
        "best": state.best,
        "least": trial and trial.errors[trial.best],
        "guess": trial and trial.guess_mse,
        "noise_mse": trial.noise_mse if trial and state.simulated else None,
        "negligible": NEGLIGIBLE,
        "within": polynomial.GOOD_WITHIN,
        "distinct": distinct_x(data),
        "rows": len(data.y),
        "tested": len(data.y_test),
        "torn": int(rips(fit, data).sum()) if fit else 0,
        "samples": len(many.c) if many else SAMPLES,
        "ridge": settings.number("ridge"),
    }
    actions: list[Control] = ["overlay"]
    if can_resample(settings):
        label = TEXT("actions.resample" if state.simulated else "actions.resplit")
        actions.insert(0, Button("resample", label, changes="seed"))
    suit = [suit_panel(state)] if fit else []
    return Scene(
        main=(plots.fit_panel(state),),
        chart=plots.error_panel(state),
        readouts=readouts,
        status=TEXT(f"status.{_moment(state)}", **facts),
        hint=TEXT(f"hint.{_hint(state, many)}", **facts),
        actions=actions,
        tabs=(
            Tab("suit", TEXT("tabs.suit"), (*suit, Note(TEXT("suit.note", room=ROOM)))),
            Tab("maths", TEXT("tabs.maths"), _maths(state, fit, many, facts)),
            Tab("table", TEXT("tabs.table"), (error_table(state),)),
        ),
        function="fit",
    )


def _moment(state: Fitting) -> str:
    if state.verdict:
        return state.verdict.reason
    if state.status != "no_unique_fit":
        return state.status
    distinct = distinct_x(state.settings.data)
    if distinct < 2:
        return "one_x" if distinct else "no_points"
    return "too_few_x" if distinct <= state.degree else "bunched_x"


def _hint(state: Fitting, many: Many | None) -> str:
    settings = state.settings
    if state.status == "no_unique_fit":
        return "no_unique_fit" if state.fits else "no_points"
    if many:
        return "many_resampled" if many.bias_squared is None else "many"
    if settings.flag("overlay") and state.fit:
        return "many_impossible"
    moment = _moment(state)
    if state.status in ("no_pattern", "too_few_points") and state.simulated:
        return "more_points"
    if settings.number("ridge") and moment in ("good_fit", "overfit"):
        return "ridge"
    if state.status == "good_fit" and state.simulated and not settings.number("noise"):
        return "no_noise"
    if state.status == "good_fit":
        return "good_fit" if state.degree + 1 in state.fits else "highest"
    if moment == "stiff_for_wave":
        return "underfit" if state.degree + 1 in state.fits else "more_points"
    return moment


def _maths(
    state: Fitting, fit: Fit | None, many: Many | None, facts: dict[str, object]
) -> list[Block]:
    if fit is None:
        return [Note(TEXT(f"status.{_moment(state)}", **facts))]
    data = state.settings.data
    coefficients = [denoised(c, np.abs(fit.c).max()) for c in fit.c.tolist()]
    terms = [
        f"{number(c, '+')}\u00a0T{str(k).translate(SUBSCRIPT)}".replace(" ", "\u00a0")
        for k, c in enumerate(coefficients)
    ]
    facts = {
        **facts,
        "terms": " ".join([number(coefficients[0]), *terms[1:]]),
        "feature": data.features[0],
        "low": data.X.min(),
        "high": data.X.max(),
        "penalty": state.settings.number("ridge") * sum(c**2 for c in coefficients[1:]),
    }
    shown = {
        "many": many and many.bias_squared is not None,
        "many_resampled": many and many.bias_squared is None,
        "model": True,
        "ridge": state.settings.number("ridge"),
        "train": True,
        "test": state.best,
    }
    return [
        Equation(TEXT(f"maths.{name}.title", **facts), TEXT(f"maths.{name}.text", **facts))
        for name, wanted in shown.items()
        if wanted
    ]


def error_table(state: Fitting) -> Table:
    columns = [TEXT("settings.degree.label"), TEXT("readouts.train_mse"), TEXT("readouts.test_mse")]
    rows = [(degree, fit.train_mse, fit.test_mse) for degree, fit in state.fits.items()]
    here = state.degree - 1 if state.fit else None
    return Table(TEXT("plot.errors"), columns, rows, highlight=here, save_as="errors.csv")
