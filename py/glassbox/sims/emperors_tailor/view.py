"""The scene: pictures, equations and sentences."""

import numpy as np

from glassbox import kit

from . import plots
from .emperor import suit_panel
from .loop import Fit, rounding_error
from .many import Many, many_fits
from .model import ROOM, TEXT, Fitting, can_resample
from .verdict import NEGLIGIBLE

SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def view(state: Fitting) -> kit.Scene:
    data, fit, trial, many = state.settings.data, state.fit, state.trial, many_fits(state)
    readouts = {
        "train_mse": fit.train_mse if fit else None,
        "test_mse": fit.test_mse if fit else None,
        "coefficients": state.degree + 1,
    }
    verdict, distinct = trial and trial.verdicts.get(state.degree), len(set(data.X[:, 0].tolist()))
    moment = verdict.reason if verdict else _unjudged(state, distinct)
    words = TEXT.given(state.settings.values, readouts, verdict or {}, trial=trial, many=many)
    words = words.given(rows=len(data.y), tested=len(data.y_test), distinct=distinct)
    words = words.given(samples=many and len(many.coefficients), room=ROOM)
    words = words.given(negligible=NEGLIGIBLE)
    # An outlier can lift the training error above the test error, and then there is no gap to show.
    no_gap = moment == "overfit" and fit and (fit.test_mse or 0) <= fit.train_mse
    said = words.moment("needless_bends" if no_gap else moment, _hint(state, moment, many))
    resample = words.button("resample", key="" if state.simulated else "resplit", changes="seed")
    suit = [suit_panel(state, fit)] if fit else []
    return kit.Scene(
        **said,
        main=[plots.fit_panel(state)],
        chart=plots.error_panel(state),
        readouts=readouts,
        actions=[resample, "overlay"] if can_resample(state.settings) else ["overlay"],
        tabs=[
            words.tab("suit", [*suit, kit.Note(words("suit.note"))]),
            words.tab(
                "maths", (lambda: _maths(state, fit, words)) if fit else [kit.Note(said["status"])]
            ),
            words.tab("table", lambda: [_errors(state, words)]),
        ],
        function="fit",
    )


def _errors(state: Fitting, words: kit.Text) -> kit.Table:
    rows = [(degree, each.train_mse, each.test_mse) for degree, each in state.fits.items()]
    return words.table("errors", rows, state.degree - 1 if state.fit else None, "errors.csv")


def _unjudged(state: Fitting, distinct: int) -> str:
    """Why there is no verdict, as the name of its sentence."""
    if state.status != "no_unique_fit":
        return state.status
    if distinct < 2:
        return "one_x" if distinct else "no_points"
    return "too_few_x" if distinct <= state.degree else "bunched_x"


def _hint(state: Fitting, moment: str, many: Many | None) -> str:
    settings = state.settings
    if state.status == "no_unique_fit":
        return "no_unique_fit" if state.fits else "no_points"
    if many:
        return "many_resampled" if many.bias_squared is None else "many"
    if settings.flag("overlay") and state.fit:
        return "many_impossible"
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


def _maths(state: Fitting, fit: Fit, words: kit.Text) -> list[kit.Equation]:
    data, ridge = state.settings.data, state.settings.number("ridge")
    c = [kit.denoised(each, np.abs(fit.c).max()) for each in fit.c.tolist()]
    terms = [f"{kit.number(each, '+')} T{str(k).translate(SUBSCRIPT)}" for k, each in enumerate(c)]
    formula = " ".join([kit.number(c[0]), *(term.replace(" ", "\u00a0") for term in terms[1:])])
    words = words.given(
        terms=formula, feature=data.features[0], low=data.X.min(), high=data.X.max()
    )
    words = words.given(penalty=ridge * sum(each**2 for each in c[1:]), listed=kit.listed(c))
    formulas = _as_written(state, fit).items()
    return [words.equation(name if same else f"own_{name}") for name, same in formulas]


def _as_written(state: Fitting, fit: Fit) -> dict[str, bool]:
    """The formulas to show, each with whether the code, which may be edited, does the same sum."""
    data, ridge, many = state.settings.data, state.settings.number("ridge"), many_fits(state)
    x, size, rounding = data.X[:, 0], np.abs(fit.c).sum(), 1e9 * rounding_error(data.y)
    angles = np.arccos(2 * (x - x.min()) / np.ptp(x) - 1)
    T = np.cos(np.outer(angles, np.arange(len(fit.c))))  # Tₖ(cos θ) = cos kθ
    same = (
        {"many_resampled" if many.bias_squared is None else "many": many.as_written} if many else {}
    )
    same["model"] = kit.agree(fit.y_hat, T @ fit.c, size)
    if ridge:  # Where the penalized error is least, the points' pull on c balances the penalty's.
        pull = (data.y - T @ fit.c) @ T
        same["ridge"] = kit.agree(pull, ridge * np.append(0, fit.c[1:]), (len(x) + ridge) * size)
    for name, error, misses in (
        ("train", fit.train_mse, fit.y_hat - data.y),
        ("test", fit.test_mse, fit.test_y_hat - data.y_test),
    ):
        if error is not None:
            same[name] = kit.agree(error, float(np.mean(misses**2)), rounding)
    return same
