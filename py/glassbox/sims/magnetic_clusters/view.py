"""The scene: pictures, equations and sentences."""

import math

import numpy as np

from glassbox.kit import Block, Button, Equation, Note, Scene, Tab, Table, denoised, number
from glassbox.ml import k_means

from . import plots, rivals
from .model import MOST_STEPS, TABLES, TEXT, Clustering, can_add, can_redraw

LOPSIDED = 5
"""Unscaled, a feature with this many times the other's spread decides nearly every distance."""
MIXED = 0.9
"""Below this purity, the clusters are plainly not the true groups."""


def _moment(state: Clustering, empty: list[int], purity: float | None) -> str:
    """What just happened, as the name of its sentence."""
    if state.status in ("capped", "diverged"):
        return state.status
    if empty and (state.step or state.by_hand):
        return "empty_end" if state.status == "converged" else "empty"
    if state.status == "converged":
        mixed = purity is not None and purity < MIXED
        if not mixed and 0 < len(state.space.data.classes) < len(state.magnets):
            return "pieces"
        verdict = rivals.verdict(state)
        return "mixed" if mixed and verdict != "stuck" else verdict
    if state.step == 0:
        parked = state.settings.word("init") == "row"
        return "placed" if state.by_hand else "parked" if parked else "idle"
    if state.step == 1:
        return "first"
    if math.isclose(state.inertia, state.inertias[-2]):
        return "tied" if state.step % 2 else "stayed"
    if state.inertia > state.inertias[-2]:
        return "rose"
    return "assigned" if state.step % 2 else "moved"


def _hint(state: Clustering, moment: str) -> str:
    settings, data = state.settings, state.space.data
    if settings.word("dataset") in TABLES and not settings.flag("standardize"):
        spread = data.X.std(axis=0)
        if spread.max() > LOPSIDED * spread.min():
            return TEXT("hint.lopsided", feature=data.features[spread.argmax()])
    if moment in ("empty", "empty_end") and state.inertia == 0:
        return TEXT("hint.spare")
    return TEXT(f"hint.{moment}")


def view(state: Clustering) -> Scene:
    empty, purity = np.flatnonzero(state.sizes == 0).tolist(), state.purity
    moment, shares = _moment(state, empty, purity), _shares(state)
    readouts = {
        "step": state.step,
        "inertia": state.inertia,
        "switched": state.switched,
        "empty": len(empty),
        **({"purity": purity} if state.space.data.classes else {}),
    }
    facts = {
        **readouts,
        "before": state.inertias[max(state.step - 1, 0)],
        "best": rivals.rival(state),
        "tries": rivals.tries(state.space),
        "k": len(state.magnets),
        "magnet": empty[0] + 1 if empty else 0,
        "groups": len(state.space.data.classes),
        "most": MOST_STEPS,
    }
    return Scene(
        main=(plots.field_panel(state),),
        chart=plots.inertia_panel(state),
        readouts=readouts,
        status=TEXT(f"status.{moment}", **facts),
        hint=_hint(state, moment),
        actions=(
            Button("redraw", TEXT("buttons.redraw"), enabled=can_redraw(state), changes="attempt"),
            Button("add", TEXT("buttons.add"), enabled=can_add(state), changes="k"),
        ),
        tabs=(
            Tab("stages", TEXT("tabs.stages"), _stages(state, shares)),
            Tab("elbow", TEXT("tabs.elbow"), lambda: _elbow(state)),
            Tab("clusters", TEXT("tabs.clusters"), (_clusters(state, shares),)),
        ),
        function="move" if state.step and state.step % 2 == 0 else "assign",
    )


def _elbow(state: Clustering) -> list[Block]:
    note = TEXT("tabs.elbow_note", tries=rivals.tries(state.space))
    return [plots.elbow_panel(state), Note(note)]


def _shares(state: Clustering) -> list[float]:
    """The inertia of each cluster by itself."""
    return [
        state.space.inertia(state.labels, state.magnets, state.labels == j) if size else 0.0
        for j, size in enumerate(state.sizes)
    ]


def _move_text(state: Clustering) -> str:
    """Where `move` sends the largest cluster's magnet, with the working if that is the mean."""
    space, largest = state.space, int(state.sizes.argmax())
    points = space.data.X[state.labels == largest]
    sums, reach = points.sum(axis=0), np.abs(points).max(axis=0)
    place = space.original(k_means.move(space.X, state.labels, state.magnets)[largest])
    is_mean = np.allclose(place, sums / len(points), rtol=0, atol=1e-9 * (reach + space.scale))
    x, y = map(denoised, place, reach + np.abs(space.centre))
    sum_x, sum_y = map(denoised, sums, reach)
    facts = {"number": largest + 1, "size": len(points), "sum_x": sum_x, "sum_y": sum_y}
    return TEXT("stages.move.text" if is_mean else "stages.move.edited", x=x, y=y, **facts)


def _stages(state: Clustering, shares: list[float]) -> list[Block]:
    sizes, step = state.sizes.tolist(), state.step
    units = "sd" if state.settings.flag("standardize") else "raw"
    adds_up = math.isclose(sum(shares), state.inertia, rel_tol=1e-6)
    terms = " + ".join(map(number, shares))
    return [
        Equation(
            TEXT("stages.assign.title"),
            TEXT("stages.assign.text", sizes=" + ".join(map(str, sizes)), rows=sum(sizes)),
            active=step % 2 == 1,
        ),
        Equation(
            TEXT("stages.move.title"),
            _move_text(state),
            active=step > 0 and step % 2 == 0,
        ),
        Equation(
            TEXT(f"stages.inertia.{units}"),
            TEXT(
                f"stages.inertia.{'text' if adds_up else 'edited'}",
                terms=terms,
                inertia=state.inertia,
            ),
        ),
    ]


def _clusters(state: Clustering, shares: list[float]) -> Table:
    space = state.space
    columns = TEXT("tabs.magnet"), *space.data.features, TEXT("tabs.size"), TEXT("readouts.inertia")
    numbers = range(1, len(state.magnets) + 1)
    x, y = space.original(state.magnets).T.tolist()
    rows = list(zip(numbers, x, y, state.sizes.tolist(), shares, strict=True))
    return Table(TEXT("tabs.clusters_title"), columns, rows, save_as="clusters.csv")
