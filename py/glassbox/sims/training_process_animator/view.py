"""The scene: pictures, equations and sentences."""

import numpy as np

from glassbox import kit
from glassbox.ml import linear_regression as linear

from . import plots
from .loop import Fit
from .model import TEXT, Descent, jumped_past, kind_of_step


def view(state: Descent) -> kit.Scene:
    now, best, moment = state.history.now, state.best, _moment(state)
    words = TEXT.given(now, before=state.history.before, best=best, rate=state.last_rate)
    words = words.given(line=_line_in_x(now), best_line=_line_in_x(best))
    return kit.Scene(
        **words.moment(_wording(state, moment), _hint(now, moment)),
        main=[plots.fit_panel(state)],
        chart=plots.error_panel(state),
        readouts=now._asdict(),
        tabs=[
            words.tab("stages", _stages(state, words)),
            words.tab("path", lambda: [plots.path_panel(state)]),
            words.tab("table", [iteration_table(state)]),
        ],
        function="update" if now.iteration else "gradients",
    )


def _line_in_x(fit: Fit) -> str:
    """With a digit more than usual, because an x such as a year magnifies the slope's rounding."""
    slope, intercept = kit.number(fit.slope, extra=1), kit.number(fit.intercept, "+", extra=1)
    return TEXT("equations.line", slope=slope, intercept=intercept).replace(" ", "\u00a0")


def _moment(state: Descent) -> str:
    """What is going on, as the name of its sentence."""
    match state.status:
        case "running":
            return kind_of_step(state)
        case "diverged" if not jumped_past(state.history.before, state.history.now):
            return "climbed"
        case "bouncing" if kind_of_step(state) != "mirrored":
            return "bouncing_down"
        case "capped" if kind_of_step(state) == "no_progress":
            return "stuck"
    return state.status


def _wording(state: Descent, moment: str) -> str:
    if moment == "idle" and state.history.now.validation_mse is not None:
        return "idle_validated"
    # The line through a table is an answer to quote.
    if moment == "converged" and state.settings.word("dataset") != "students":
        return "converged_table"
    return moment


def _hint(now: Fit, moment: str) -> str:
    if moment == "converged" and now.iteration == 1:
        return "at_once"
    if moment == "fine_tuning" and now.validation_mse is None:
        return "fine_tuning_unvalidated"
    return moment


def _stages(state: Descent, words: kit.Text) -> list[kit.Equation]:
    """A formula is shown only while the code, which the learner can edit, does the same sum."""
    (x, z, y, *_), now, size = state.training.now.rows, state.history.now, state.scale.size
    rate, mean, sd, n = state.settings.number("learning_rate"), x.mean(), x.std(), len(y)
    y_hat = linear.predict(now.w, now.b, z)
    w, b = linear.update(now.w, now.b, now.grad_w, now.grad_b, rate)
    misses, near = y_hat - y, size + abs(now.w) + abs(now.b)
    gradients = 2 / n * np.sum(misses * z), 2 / n * np.sum(misses)
    as_written = {
        "predict": kit.agree(z, (x - mean) / sd, 1) and kit.agree(y_hat, now.w * z + now.b, near),
        "measure": kit.agree(now.train_mse, misses @ misses / n, state.scale.spread**2),
        "gradients": kit.agree((now.grad_w, now.grad_b), gradients, near),
        "update": kit.agree((w, b), (now.w - rate * now.grad_w, now.b - rate * now.grad_b), near),
    }
    words = words.given(n=n, mean=kit.denoised(mean, sd), sd=sd, x=state.settings.data.features[0])
    words = words.given(rate=rate, new_w=kit.denoised(w, size), new_b=kit.denoised(b, size))
    return [words.equation(name if same else f"own_{name}") for name, same in as_written.items()]


def iteration_table(state: Descent) -> kit.Table:
    rows = [fit[:-2] for fit in state.history.records]  # All but the line in x.
    return TEXT.table("iterations", rows, highlight=state.history.step, save_as="iterations.csv")
