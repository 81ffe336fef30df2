"""The scene: pictures, equations and sentences."""

import math

import numpy as np

from glassbox import kit

from . import loop, plots
from .equations import equations
from .model import MOST_STEPS, Tug, can_add
from .points import TEXT, best_line

CLOSE = 1.05
"""An error within this multiple of the least possible counts as a bull's-eye."""
TABLE_ROWS = 20


def view(state: Tug) -> kit.Scene:
    points, measure, readouts, moment = (
        state.points,
        state.measure,
        _readouts(state),
        _moment(state),
    )
    words = TEXT.given(readouts, error=state.error, before=state.before, most=MOST_STEPS)
    words = words.given(released=state.released_error)
    if not points.trouble:
        best, least = best_line(points, measure)
        words = words.given(least=least, best_slope=kit.denoised(best.slope, state.stage.steep))
        words = words.given(gap=state.record / least - 1 if state.record and least else None)
    own = f"with_{measure}.{moment}"
    buttons = [words.button(id, enabled=can_add(state)) for id in ("add", "outlier")]
    return kit.Scene(
        **words.moment(own if TEXT.find(f"status.{own}") else moment, _hint(state, moment)),
        main=[plots.rope_panel(state)],
        chart=plots.score_panel(state),
        readouts=readouts,
        actions=buttons if state.settings.word("loose") == "all" else (),
        tabs=[
            words.tab("maths", equations(state, words, readouts["r2"])),
            words.tab("bowl", lambda: [plots.bowl_panel(state)]),
            words.tab("table", lambda: [_band_table(state)]),
        ],
        function="swing" if state.steps else "forces",
    )


def _readouts(state: Tug) -> dict[str, float | None]:
    """With zero for whatever is only rounding error."""
    points, tall = state.points, state.stage.tall
    sizes = {"slope": state.stage.steep, "intercept": tall, "sse": tall**2, "sae": tall, "r2": 1}
    exact = loop.measure(state.rope, points.x, points.y, state.measure)
    readouts = {name: value and kit.denoised(value, sizes[name]) for name, value in exact.items()}
    return {**readouts, "r2": None} if points.level else readouts


def _moment(state: Tug) -> str:
    """What is going on, as the name of its sentence."""
    if state.least is None and state.status in ("idle", "converged", "capped"):
        return "under_least"
    if state.status == "converged":
        if state.points.level:
            return "level_settled"
        return f"settled_{state.measure}" if state.least else "exact"
    if state.status != "idle":
        return state.status
    if state.points.level:
        return "level"
    if state.last == "error":
        return state.measure
    if state.last != "rope":
        return state.last
    # In a level, the goal says what is good.
    if state.error <= CLOSE * (state.least or 0) and not state.settings.in_level:
        return "close"
    if math.isclose(state.error, state.before):
        return "same"
    return "better" if state.error < state.before else "worse"


def _hint(state: Tug, moment: str) -> str:
    loose = state.settings.word("loose")
    if moment in ("better", "worse") and state.settings.flag("arrows"):
        pulls = plots.end_pulls(state)
        end = int(np.argmax(np.abs(pulls)))
        return f"pull.{('left', 'right')[end]}_{'up' if pulls[end] > 0 else 'down'}"
    if TEXT.find(f"hint.{loose}.{moment}"):
        return f"{loose}.{moment}"
    arched = state.settings.word("dataset") == "heatwave" and state.settings.edits is None
    if arched and moment.startswith("settled"):
        return "arch"
    least = state.least or 0
    near_miss = moment == "settled_squared" and least < (state.record or 0) < 2 * least
    return "record" if near_miss else moment


def _band_table(state: Tug) -> kit.Table:
    x, y, *_ = state.points
    r = np.array([kit.denoised(each, state.stage.tall) for each in state.residuals.tolist()])
    cells = np.column_stack([x, y, y - r, r, r**2])
    if len(r) <= TABLE_ROWS:
        return TEXT.table("bands", cells.tolist(), state.selected, save_as="residuals.csv")
    longest = cells[np.argsort(-np.abs(r), kind="stable")[:TABLE_ROWS]].tolist()
    return TEXT.given(count=TABLE_ROWS).table("longest", longest, save_as="residuals.csv")
