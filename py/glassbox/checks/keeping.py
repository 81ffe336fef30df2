"""Checks that the learner's work, and the teacher's choices, stay."""

from dataclasses import replace
from typing import Any

from glassbox.checks.monkey import direct_commands, extremes, wander
from glassbox.checks.requiring import only_if, require
from glassbox.data.dataset import DataError
from glassbox.engine.frame import inputs_of
from glassbox.engine.wire import encoded
from glassbox.kit.events import Back, Command, Drag, Hover, Press, Reset, Set
from glassbox.kit.run import Run
from glassbox.kit.scene import Button
from glassbox.kit.sim import Sim


def back_brings_handwork_back(sim: Sim[Any]) -> None:
    only_if(sim.undo, "it has no Back")
    run = Run.of(sim)
    for command in direct_commands(run, seed=6):
        run = run if isinstance(command, Hover) else run.send(command)
    only_if(run.by_hand, "nothing in it is made by hand")
    specs = sim.form.specs
    restarts: list[Command] = [
        Set(entry.name, value)
        for entry in inputs_of(run.settings, sim.text)
        if specs[entry.name].effect == "restart"
        for value in extremes(entry)[-2:]
    ]
    for command in (Reset(), *restarts):
        try:
            after = run.send(command)
        except DataError:
            continue
        same = after is run or encoded(after.send(Back()).scene) == encoded(run.scene)
        require(same, f"Back does not bring back what {command} took away")


def hidden_settings_stay_as_they_are(sim: Sim[Any]) -> None:
    """A drag may still change one: hiding a slider leaves the handle that stands for it."""
    form = replace(sim.form, hidden=frozenset(sim.form.specs))
    opening = Run.open(sim, form.read({}))
    runs = (opening, *(run for _, run in wander(opening, seed=7, count=10)))
    tried = False
    for seed, run in enumerate(runs):
        gone = [Press(c.id) for c in run.scene.controls if isinstance(c, Button) and c.changes]
        for command in direct_commands(run, seed):
            if isinstance(command, Drag) or command in gone:
                continue
            tried, before, after = True, run.settings.values, run.send(command).settings.values
            for name in (name for name in before if after[name] != before[name]):
                cure = f'changes="{name}"' if isinstance(command, Press) else "is_offered"
                require(False, f"{command} changes {name} where it is hidden. Use {cure}.")
    only_if(tried, "it has no buttons, and nothing to pick")


CHECKS = (back_brings_handwork_back, hidden_settings_stay_as_they_are)
