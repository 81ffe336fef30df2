"""Checks that goals can be reached, and that the advice on the way can be followed."""

import re
from itertools import islice
from typing import Any

from glassbox.checks.monkey import wander
from glassbox.checks.requiring import UNREADABLE, entries, only_if, require, require_showable
from glassbox.engine.frame import inputs_of
from glassbox.kit.events import Play
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim
from glassbox.words.markup import plain, praises

PATIENCE_SECONDS = 300


def levels_are_won_by_their_solutions(sim: Sim[Any]) -> None:
    only_if(sim.levels, "it has no levels")
    for number, level in enumerate(sim.levels, start=1):
        run = Run.of_level(sim, number)
        require(not level.won(run.state), f"Level {number} is already won on entry")
        for command in level.solution:
            require(not run.now.won, f"Level {number} is won before its solution ends")
            run = run.send(command)
            require_showable(run, f"{command} in level {number}")
        require(run.now.won, f"Level {number} is not won by its solution")


def a_lost_level_is_not_praised(sim: Sim[Any]) -> None:
    only_if(sim.levels, "it has no levels")
    for number, entry in enumerate(entries(sim)[1:], start=1):
        require(not entry.loss, f"Level {number} is lost on entry: {plain(entry.loss)}")
        runs = [run for _, run in wander(entry, seed=number, count=12)]
        for run in (*runs, runs[-1].send(Play())):
            require(not UNREADABLE.search(run.loss), f"Level {number} is lost with: {run.loss}")
            status = run.scene.status
            require(not (run.loss and praises(status)), f"Lost level {number}: {plain(status)}")


def hints_name_no_fixed_setting(sim: Sim[Any]) -> None:
    only_if(sim.levels, "it has no levels")
    for number, entry in enumerate(entries(sim)[1:], start=1):
        fixed = [plain(e.label) for e in inputs_of(entry.settings, sim.text) if e.locked]
        runs = (entry, *(run for _, run in wander(entry, seed=number, count=12)))
        for hint in {plain(run.scene.hint) for run in runs}:
            for label in fixed:
                named = re.search(rf"(?<!\w){re.escape(label)}(?!\w)", hint)
                require(not named, f"Level {number} fixes {label}, which this hint names: {hint}")


def what_a_phone_keeps_in_view_exists(sim: Sim[Any]) -> None:
    for run in entries(sim):
        scene, level = run.scene, run.level
        controls = [*sim.form.specs, *(getattr(control, "id", "") for control in scene.controls)]
        named = [("control", name, controls) for name in (level or sim).controls]
        if level:
            named += [("readout", name, [r.name for r in sim.readouts]) for name in level.judged]
            named += [("main panel", level.panel, ["", *(panel.id for panel in scene.main)])]
        where = f"Level {level.name}" if level else "Free play"
        for kind, name, known in named:
            require(name in known, f"{where} has no {kind} called {name}")


def play_ends_within_five_minutes(sim: Sim[Any]) -> None:
    only_if(sim.units, "it has no Play")
    opening, pace = Run.of(sim), sim.paces[sim.default_pace]
    most = int(PATIENCE_SECONDS * min(pace.per_second * opening.scene.pace_factor, 1000))
    beyond = islice(opening.playing(pace.unit), most, None)
    require(next(beyond, None) is None, f"At its default pace, Play goes on past {most} steps")


CHECKS = (
    levels_are_won_by_their_solutions,
    a_lost_level_is_not_praised,
    hints_name_no_fixed_setting,
    what_a_phone_keeps_in_view_exists,
    play_ends_within_five_minutes,
)
