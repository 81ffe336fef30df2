"""The Maths tab. A formula is shown only while the code, which may be edited, does its sum."""

import numpy as np

from glassbox import kit
from glassbox.ml import elastic_line as line

from .model import Tug
from .points import error_of, flat_error


def equations(state: Tug, words: kit.Text, r2: float | None) -> list[kit.Equation]:
    (x, y, *_), data, rope = state.points, state.settings.data, state.rope
    r, tall, measure = state.residuals, state.stage.tall, state.measure
    words = words.given(feature=data.features[0], target=data.target)
    straight = kit.agree(y - r, rope.height + rope.slope * (x - rope.centre), tall)
    shown = [words.equation("line" if straight else "own_line")]
    if state.selected is not None:
        height, gap = y[state.selected], kit.denoised(r[state.selected], tall)
        band = words.given(
            y=height, y_hat=height - gap, r=gap, square=kit.denoised(gap**2, tall**2)
        )
        shown.append(band.equation("point"))
    summed = kit.agree(state.error, r @ state.pulls, tall**2 if measure == "squared" else tall)
    shown += [words.equation(measure if summed else f"own_{measure}"), _pull(state, words)]
    flat, sse = flat_error(state.points, "squared"), error_of(rope, state.points, "squared")
    name = "no_r2" if r2 is None else "r2" if kit.agree(flat * (1 - r2), sse, tall**2) else "own_r2"
    shown.append(words.given(flat=flat).equation(name))
    if len(data.y_test):
        missed = data.y_test - line.predict(rope, data.X_test[:, 0])
        error = kit.denoised(line.squared_error(missed), tall**2)
        name = "held_out" if kit.agree(error, missed @ missed, tall**2) else "own_held_out"
        shown.append(words.given(count=len(missed), held_out=error).equation(name))
    return shown


def _pull(state: Tug, words: kit.Text) -> kit.Equation:
    if state.measure == "absolute" and state.status == "converged":
        return words.equation("absolute_rest")
    (x, _, centre, *_), pulls, reach = state.points, state.pulls, state.stage.wide / 4
    lift, turn = line.forces(pulls, x, centre)
    written = pulls.sum(), float(pulls @ (x - centre)) / reach
    if not kit.agree((lift, turn / reach), written, np.abs(pulls).sum()):
        return words.given(lift=lift, turn=turn).equation("own_pull")
    if state.measure == "absolute":
        return words.given(lift=round(lift), turn=turn).equation("absolute_pull")
    # What is left of the forces on a settled rope is rounding dust, which would only distract.
    dust = 1e-5 * len(x) * state.stage.tall
    lift, turn = 0 if abs(lift) < dust else lift, 0 if abs(turn) < dust * reach else turn
    return words.given(lift=lift, turn=turn).equation("squared_pull")
