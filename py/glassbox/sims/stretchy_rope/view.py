"""The scene: pictures, equations and sentences."""

import math

import numpy as np

from glassbox.kit import Block, Button, Equation, Scene, Tab, Table, denoised
from glassbox.ml import elastic_line as line

from . import plots
from .model import MOST_STEPS, Tug, can_add
from .points import TEXT, best_line, error_of

CLOSE = 1.05
"""An error within this multiple of the least possible counts as a bull's-eye."""
TABLE_ROWS = 20


def view(state: Tug) -> Scene:
    readouts = readouts_of(state)
    buttons = [Button(b, TEXT(f"buttons.{b}"), enabled=can_add(state)) for b in ("add", "outlier")]
    return Scene(
        main=(plots.rope_panel(state),),
        chart=plots.score_panel(state),
        readouts=readouts,
        status=_status(state, readouts),
        hint=_hint(state),
        actions=buttons if state.settings.word("loose") == "all" else (),
        tabs=(
            Tab("maths", TEXT("tabs.maths"), _equations(state, readouts)),
            Tab("bowl", TEXT("tabs.bowl"), lambda: (plots.bowl_panel(state),)),
            Tab("table", TEXT("tabs.table"), lambda: (band_table(state),)),
        ),
        function="swing" if state.steps else "forces",
    )


def readouts_of(state: Tug) -> dict[str, float | None]:
    rope, r, points = state.rope, state.residuals, state.points
    readouts = {
        "slope": state.slope,
        "intercept": denoised(rope.height - rope.slope * rope.centre, points.tall),
        "sse": error_of(rope, points, "squared"),
        "r2": None if points.level else denoised(line.r_squared(r, points.y), 1),
    }
    return {**readouts, "sae": state.error} if state.measure == "absolute" else readouts


def _moment(state: Tug) -> str:
    """What is going on, as the name of its sentence."""
    if state.least is None and state.status in ("idle", "converged", "capped"):
        return "under_least"
    if state.status == "converged":
        if state.points.level:
            return "level_settled"
        exact = not best_line(state.points, state.measure).error
        return "exact" if exact else f"settled_{state.measure}"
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


def _status(state: Tug, readouts: dict[str, float | None]) -> str:
    points = state.points
    best = None if points.trouble else best_line(points, state.measure)
    moment = _moment(state)
    own = f"status.with_{state.measure}.{moment}"
    return TEXT(
        own if TEXT.find(own) else f"status.{moment}",
        **readouts,
        error=state.error,
        before=state.before,
        released=error_of(state.released, points, state.measure),
        least=best and best.error,
        best_slope=best and denoised(best.rope.slope, state.stage.steep),
        most=MOST_STEPS,
    )


def _hint(state: Tug) -> str:
    moment, loose = _moment(state), state.settings.word("loose")
    if loose == "one" and moment in ("nothing", "point", "settled_squared"):
        return TEXT(f"hint.one.{moment}")
    if moment in ("better", "worse") and state.settings.flag("arrows"):
        pulls = plots.end_pulls(state)
        end = int(np.argmax(np.abs(pulls)))
        return TEXT(f"hint.pull.{('left', 'right')[end]}_{'up' if pulls[end] > 0 else 'down'}")
    if loose == "pinned" and (sentence := TEXT.find(f"hint.pinned.{moment}")):
        return str(sentence)
    if moment == "settled_squared" and state.record is not None:
        least = best_line(state.points, state.measure).error
        if least < state.record < 2 * least:
            return TEXT("hint.record", gap=state.record / least - 1)
    return TEXT(f"hint.{moment}")


def _equations(state: Tug, readouts: dict[str, float | None]) -> list[Block]:
    points, data, r, measure = state.points, state.settings.data, state.residuals, state.measure
    pulls = np.sign(r) if measure == "absolute" else r
    lift, turn = line.forces(pulls, points.x, points.centre)
    # What is left of the forces on a settled rope is rounding dust, which would only distract.
    dust = 1e-5 * len(r) * state.stage.tall * (measure == "squared")
    facts = {
        **readouts,
        "feature": data.features[0],
        "target": data.target,
        "error": state.error,
        "lift": 0 if abs(lift) < dust else round(lift) if measure == "absolute" else lift,
        "turn": 0 if abs(turn) < dust * np.ptp(state.stage.posts) / 4 else turn,
    }
    parts = ["line", measure, f"{measure}_pull", "no_r2" if points.level else "r2"]
    if measure == "absolute" and state.status == "converged":
        parts[2] = "absolute_rest"
    flat, sse, r2 = plots.flat_error(points, "squared"), readouts["sse"] or 0, readouts["r2"]
    facts["flat"] = flat
    if r2 is not None and not math.isclose(flat * (1 - r2), sse, rel_tol=1e-6, abs_tol=1e-6 * flat):
        parts[3] = "own_r2"  # An edited r_squared() does another sum than the one written out.
    if state.selected is not None:
        y, gap = points.y[state.selected], denoised(r[state.selected], points.tall)
        facts |= {"y": y, "y_hat": y - gap, "r": gap, "square": denoised(gap**2, points.tall**2)}
        parts.insert(1, "point")
    if len(data.y_test):
        missed = data.y_test - line.predict(state.rope, data.X_test[:, 0])
        facts |= {
            "count": len(missed),
            "held_out": denoised(line.squared_error(missed), points.tall**2),
        }
        parts.append("held_out")
    return [Equation(TEXT(f"maths.{p}.title"), TEXT(f"maths.{p}.text", **facts)) for p in parts]


def band_table(state: Tug) -> Table:
    points = state.points
    r = np.array([denoised(each, points.tall) for each in state.residuals.tolist()])
    many = len(r) > TABLE_ROWS
    rows = np.argsort(-np.abs(r), kind="stable")[:TABLE_ROWS] if many else slice(None)
    cells = np.column_stack([points.x, points.y, points.y - r, r, r**2])[rows].tolist()
    columns = "x", "y", "ŷ", "r", "r²"
    title = TEXT("tabs.longest", count=TABLE_ROWS) if many else TEXT("tabs.bands")
    highlight = None if many else state.selected
    return Table(title, columns, cells, highlight=highlight, save_as="residuals.csv")
