"""The scene: pictures, equations and sentences."""

import math

from glassbox.kit import Equation, Scene, Tab, Table, denoised, number

from . import plots
from .model import TEXT, Problem, Row, Training, in_own_units, jumped_past, kind_of_step, next_line


def view(state: Training) -> Scene:
    now, problem, moment = state.now, state.problem, _moment(state)
    slope, intercept = in_own_units(problem, now.w, now.b)
    facts = {
        **now._asdict(),
        "before": state.rows[-2].train_mse if now.iteration else None,
        "rate": state.rates[-1] if state.rates else 0,
        "line": _line_in_x(problem, now.w, now.b),
        "best_line": _line_in_x(problem, *problem.best),
        "least": problem.least_mse,
    }
    return Scene(
        main=(plots.fit_panel(state),),
        chart=plots.error_panel(state),
        readouts={**now._asdict(), "slope": slope, "intercept": intercept},
        status=TEXT(f"status.{moment}", **facts),
        hint=TEXT(f"hint.{_hint(state, moment)}"),
        tabs=(
            Tab("stages", TEXT("tabs.stages"), _stages(state)),
            Tab("path", TEXT("tabs.path"), lambda: (plots.path_panel(state),)),
            Tab("table", TEXT("tabs.table"), (history(state),)),
        ),
        function="update" if now.iteration else "gradients",
    )


def _line_in_x(problem: Problem, w: float, b: float) -> str:
    """With a digit more than usual, because an x such as a year magnifies the slope's rounding."""
    slope, intercept = in_own_units(problem, w, b)
    return f"{number(slope, '', 1)}·x {number(intercept, '+', 1)}".replace(" ", "\u00a0")


def _moment(state: Training) -> str:
    """What is going on, as the name of its sentence."""
    if state.status in ("idle", "converged"):
        return state.status
    step = kind_of_step(state.problem, *state.rows[-2:])
    match state.status:
        case "diverged":
            return "diverged" if jumped_past(*state.rows[-2:]) else "climbed"
        case "bouncing":
            return "bouncing" if step == "mirrored" else "bouncing_down"
        case "capped":
            return "stuck" if step == "no_progress" else "capped"
    return step


def _hint(state: Training, moment: str) -> str:
    if moment == "converged" and state.now.iteration == 1:
        return "at_once"
    if moment == "fine_tuning" and state.now.validation_mse is None:
        return "fine_tuning_unvalidated"
    return moment


def _stages(state: Training) -> list[Equation]:
    now, problem, data = state.now, state.problem, state.problem.data
    rate = state.settings.number("learning_rate")
    new_w, new_b = (denoised(each, problem.size) for each in next_line(state))
    facts = {
        **now._asdict(),
        "n": len(data.y),
        "mean": denoised(data.X.mean(), data.X.std()),
        "sd": data.X.std(),
        "feature": data.features[0],
        "line": _line_in_x(problem, now.w, now.b),
        "rate": rate,
        "new_w": new_w,
        "new_b": new_b,
    }
    # An edited update() may do another sum than the one that is written out.
    usual = now.w - rate * now.grad_w, now.b - rate * now.grad_b
    as_written = math.dist(usual, (new_w, new_b)) <= 1e-9 * (problem.size + math.hypot(*usual))
    return [
        Equation(TEXT(f"stages.{stage}.title"), TEXT(f"stages.{stage}.text", **facts))
        for stage in ("predict", "measure", "gradients", "update" if as_written else "own_update")
    ]


def history(state: Training) -> Table:
    columns = [TEXT(f"readouts.{name}") for name in Row._fields]
    title, last = TEXT("tabs.table_title"), state.now.iteration
    return Table(title, columns, state.rows, highlight=last, save_as="iterations.csv")
