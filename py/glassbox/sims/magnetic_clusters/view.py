"""The scene: pictures, equations and sentences."""

import math

import numpy as np

from glassbox import kit
from glassbox.ml import k_means

from . import plots, rivals
from .model import MOST_STEPS, Clustering
from .space import TEXT

LOPSIDED = 5
"""Unscaled, a feature with this many times the other's spread decides nearly every distance."""
MIXED = 0.9
"""Below this purity, the clusters are plainly not the true groups."""


def _moment(state: Clustering, purity: float | None) -> str:
    """What just happened, as the name of its sentence."""
    now, before = state.now, state.history.before
    if state.status in ("capped", "diverged"):
        return state.status
    if 0 in now.sizes and (now.step or state.by_hand):
        return "empty_end" if state.status == "converged" else "empty"
    if state.status == "converged":
        mixed = purity is not None and purity < MIXED
        if not mixed and 0 < len(state.space.data.classes) < state.k:
            return "pieces"
        verdict = rivals.verdict(state)
        if not mixed and state.k == 1 and kit.agree(now.magnets[0], now.X.mean(axis=0), 1):
            return "alone"
        return "mixed" if mixed and verdict != "stuck" else verdict
    if now.step == 0:
        parked = state.settings.word("init") == "row"
        return "placed" if state.by_hand else "parked" if parked else "idle"
    if now.step == 1:
        return "first"
    if math.isclose(now.inertia, before.inertia):
        return "tied" if now.step % 2 else "stayed"
    if now.inertia > before.inertia:
        return "rose"
    return "assigned" if now.step % 2 else "moved"


def _hint(state: Clustering, moment: str) -> str:
    space, unscaled = state.space, not state.settings.flag("standardize")
    if space.is_table and unscaled and space.sd.max() > LOPSIDED * space.sd.min():
        return "lopsided"
    return "spare" if moment in ("empty", "empty_end") and state.now.inertia == 0 else moment


def view(state: Clustering) -> kit.Scene:
    space, now, readouts, sizes = state.space, state.now, state.readouts, state.now.sizes
    shares, moved = _shares(state), now.step > 0 and now.step % 2 == 0
    moment = _moment(state, readouts.get("purity"))
    # A poor ending can still win a level, and must not sound like a defeat there.
    excused = state.settings.in_level and moment in ("stuck", "empty_end")
    words = TEXT.given(
        readouts,
        data=space.data,
        widest=space.data.features[space.sd.argmax()],
        before=state.history.before.inertia,
        best=rivals.rival(state),
        tries=rivals.tries(space),
        k=state.k,
        emptiest=sizes.index(min(sizes)) + 1,
        groups=len(space.data.classes),
        most=MOST_STEPS,
        rows=len(now.X),
        sizes=" + ".join(map(kit.number, sizes)),
        shares=" + ".join(map(kit.number, shares)),
    )
    units = "sd" if state.settings.flag("standardize") else "raw"
    assign, total = ("assign", "sum") if state.k > 1 else ("assign_alone", "alone")
    total = total if kit.agree(now.inertia, sum(shares)) else "edited"
    stages = (
        words.equation(assign, active=now.step % 2 == 1),
        kit.Equation(words("equations.move.title"), _move_text(state), active=moved),
        kit.Equation(words(f"equations.inertia.{units}"), words(f"equations.inertia.{total}")),
    )
    places = space.original(now.magnets).tolist()
    rows = [(j + 1, *places[j], sizes[j], shares[j]) for j in range(state.k)]
    return kit.Scene(
        main=(plots.field_panel(state),),
        chart=plots.inertia_panel(state),
        readouts=readouts,
        **words.moment(f"settled.{moment}" if excused else moment, _hint(state, moment)),
        actions=(
            words.button("redraw", enabled=state.can_redraw, changes="attempt"),
            words.button("add", enabled=state.allows(state.k + 1), changes="k"),
        ),
        tabs=(
            words.tab("stages", stages),
            words.tab("elbow", lambda: [plots.elbow_panel(state), kit.Note(words("notes.elbow"))]),
            words.tab("clusters", [words.table("clusters", rows, save_as="clusters.csv")]),
        ),
        function="move" if moved else "assign",
    )


def _shares(state: Clustering) -> list[float]:
    """The inertia of each cluster by itself."""
    X, magnets, labels, *_ = state.now
    members = (labels == j for j in range(state.k))
    shares = (k_means.inertia(X[own], labels[own], magnets) if own.any() else 0 for own in members)
    return [kit.denoised(share, state.space.scatter) for share in shares]


def _move_text(state: Clustering) -> str:
    """Where `move` sends the largest cluster's magnet, with the working if that is the mean."""
    space, now, largest = state.space, state.now, int(np.argmax(state.now.sizes))
    points = space.data.X[now.labels == largest]
    sums, reach = points.sum(axis=0), np.abs(points).max(axis=0)
    place = space.original(k_means.move(now.X, now.labels, now.magnets)[largest])
    is_mean = (np.abs(place - sums / len(points)) <= 1e-9 * (reach + space.scale)).all()
    x, y = map(kit.denoised, place, reach + np.abs(space.centre))
    words = TEXT.given(number=largest + 1, size=len(points), sums=[*map(kit.denoised, sums, reach)])
    return words("equations.move.text" if is_mean else "equations.move.edited", x=x, y=y)
