"""The numbers and figures that lesson.md quotes, computed by the sim itself."""

from glassbox import kit

from .many import many_fits
from .model import TEXT, Fitting
from .plots import error_panel, fit_panel
from .sim import SIM

DEGREES = (1, 3, 6, 10, 14)
OVERLAID = (1, 5, 10)
TOO_TIGHT = 12
CURES: tuple[dict[str, float], ...] = ({}, {"ridge": 0.1}, {"ridge": 100}, {"sample_size": 100})


def _errors(state: Fitting) -> tuple[float, float | None]:
    return state.fits[state.degree].train_mse, state.fits[state.degree].test_mse


def answers() -> dict[str, object]:
    fitted = {degree: kit.Run.of(SIM, degree=degree).state for degree in DEGREES}
    overlaid = {degree: kit.Run.of(SIM, degree=degree, overlay=True).state for degree in OVERLAID}
    degrees = [(d, *_errors(s), TEXT(f"answers.{s.status}")) for d, s in fitted.items()]
    spread = [(d, m.bias_squared, m.variance) for d, s in overlaid.items() if (m := many_fits(s))]
    cures = []
    for cure in CURES:
        change = TEXT(f"answers.{next(iter(cure), 'nothing')}", **cure)
        cures.append((change, *_errors(kit.Run.of(SIM, degree=TOO_TIGHT, **cure).state)))
    return {
        "opening": fit_panel(fitted[1]),
        "degrees": TEXT.table("degrees", degrees),
        "suits": [fit_panel(fitted[degree]) for degree in (3, 10)],
        "errors": error_panel(fitted[3]),
        "best": fitted[1].trial and fitted[1].trial.best,
        "spread": TEXT.table("spread", spread),
        "overlays": [fit_panel(overlaid[degree]) for degree in (1, 10)],
        "too_tight": TOO_TIGHT,
        "cures": TEXT.given(degree=TOO_TIGHT).table("cures", cures),
        "noise_floor": fitted[1].settings.number("noise") ** 2 / 3,
    }
