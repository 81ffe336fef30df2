"""Checks that a sim's loop is pure, and safe under any input."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from glassbox.checks.monkey import extremes, wander
from glassbox.checks.requiring import (
    UNREADABLE,
    entries,
    leaves,
    only_if,
    require,
    require_showable,
)
from glassbox.data.dataset import DataError
from glassbox.engine.frame import frame_of, inputs_of
from glassbox.engine.host import Host
from glassbox.engine.outline import outline_of
from glassbox.engine.wire import Packet, encoded
from glassbox.kit.cache import forget_all
from glassbox.kit.events import Hover, Play, Remove, Reset, Set
from glassbox.kit.marks import spread
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim


def _fingerprint(state: object) -> list[object]:
    parts = leaves(state, "")
    return [leaf.tobytes() if isinstance(leaf, np.ndarray) else repr(leaf) for _, leaf in parts]


def words_are_complete(sim: Sim[Any]) -> None:
    for path, leaf in leaves(outline_of(sim), "outline"):
        require(not isinstance(leaf, str) or not UNREADABLE.search(leaf), f"{path} reads: {leaf}")


def same_seed_gives_same_scenes(sim: Sim[Any]) -> None:
    def scenes() -> list[bytes]:
        forget_all()
        return [encoded(run.scene) for _, run in wander(Run.of(sim), seed=1, count=25)]

    require(scenes() == scenes(), "The same events gave different scenes")


def update_leaves_its_input_alone(sim: Sim[Any]) -> None:
    state = Run.of(sim)
    before, fingerprint = state.state, _fingerprint(state.state)
    for command, run in wander(state, seed=2, count=30):
        require(_fingerprint(before) == fingerprint, f"{command} changed the state it was given")
        before, fingerprint = run.state, _fingerprint(run.state)


def reset_gives_the_opening_scene(sim: Sim[Any]) -> None:
    *_, (_, run) = wander(Run.of(sim), seed=3, count=25)
    again = run.send(Reset())
    forget_all()
    settings = sim.form.read(run.settings.values).with_data(run.settings.edits)
    fresh = Run.open(sim, replace(settings, typed=run.settings.typed))
    require(encoded(again.scene) == encoded(fresh.scene), "Reset is not the opening scene")
    first = again.steps(5)
    second = first.send(Reset()).steps(5)
    require(encoded(first.scene) == encoded(second.scene), "Five steps differ after Reset")


def random_input_is_safe(sim: Sim[Any]) -> None:
    for seed, entry in enumerate([Run.of(sim), *entries(sim)]):
        require_showable(entry, "entry")
        for command, run in wander(entry, seed, count=20 if entry.level else 60):
            require_showable(run, command)


def extreme_settings_are_safe(sim: Sim[Any]) -> None:
    opening = Run.of(sim)
    only_if(sim.form.specs, "it has no settings")
    for entry in inputs_of(opening.settings, sim.text):
        for value in extremes(entry):
            try:
                run = opening.send(Set(entry.name, value))
            except DataError:
                continue
            require_showable(run, Set(entry.name, value))
            require_showable(run.steps(3), f"three steps at {entry.name}={value}")


def highest_learning_rate_ends_with_a_reason(sim: Sim[Any]) -> None:
    opening = Run.of(sim)
    rates = [e for e in inputs_of(opening.settings, sim.text) if e.name == "learning_rate"]
    only_if(rates, "it has no learning_rate")
    run = opening.send(Set("learning_rate", extremes(rates[0])[-1]), Play())
    require_showable(run, "playing at the highest learning rate")
    require(run.send(Reset()).can_step, "Reset does not free the run")


def awkward_points_are_named_states(sim: Sim[Any]) -> None:
    """For sims whose points can be removed: all on one x, then deleted down to none."""
    run = Run.of(sim)
    removable = (c for panel in run.scene.panels for c in panel.crowds if c.removable)
    edited = (run.send(Remove(crowd.id, 0)).settings.edits for crowd in removable)
    only_if(any(edited), "its rows cannot be removed")
    data = run.settings.data
    X = data.X.copy()
    X[:, 0] = X[0, 0]
    stacked = Run.open(sim, run.settings.with_data(data.with_rows(X, data.y)))
    require_showable(stacked, "putting all points on one x")
    require_showable(stacked.steps(3), "stepping with all points on one x")
    for _ in range(len(data.y) + 20):
        crowds = (c for panel in run.scene.panels for c in panel.crowds if c.removable)
        crowd = next((c for c in crowds if len(spread(c.x, c.y)[0])), None)
        if crowd is None:
            break
        run = run.send(Remove(crowd.id, 0))
        if len(run.settings.data.y) < 4:
            require_showable(run, f"removing all but {len(run.settings.data.y)} points")
            require_showable(run.steps(3), f"stepping on {len(run.settings.data.y)} points")


def journal_rebuilds_the_run(sim: Sim[Any]) -> None:
    for entry in entries(sim)[:2]:
        commands = [c for c, _ in wander(entry, seed=4, count=30) if not isinstance(c, Hover)]
        run = entry.send(*commands)
        journal = Packet().whole(frame_of(run, run.settings, edited_code=False).journal)
        host = Host(sim, strict=True)
        host.free = run.settings
        host.handle(json.dumps({"do": "resume", "journal": journal}))
        same = encoded(host.run.scene) == encoded(run.scene)
        require(same, "Replaying the event log gave another scene")


CHECKS = (
    words_are_complete,
    same_seed_gives_same_scenes,
    update_leaves_its_input_alone,
    reset_gives_the_opening_scene,
    random_input_is_safe,
    extreme_settings_are_safe,
    highest_learning_rate_ends_with_a_reason,
    awkward_points_are_named_states,
    journal_rebuilds_the_run,
)
