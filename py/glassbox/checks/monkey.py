"""Seeded random input that a learner could really give, for the contract checks."""

import random
from collections.abc import Iterator
from typing import Any

from glassbox.data.dataset import DataError
from glassbox.engine.frame import Input, inputs_of
from glassbox.kit.events import (
    Back,
    Command,
    Drag,
    Enter,
    Hover,
    Pick,
    Press,
    Remove,
    Reset,
    RestoreData,
    Set,
    Step,
    Stroke,
    Tap,
    Type,
)
from glassbox.kit.marks import spread
from glassbox.kit.run import Run
from glassbox.kit.scene import Axis, Button, Field, Panel, Scene
from glassbox.kit.settings import Settings
from glassbox.kit.specs import Value
from glassbox.kit.typed import TextBox

TEXTS = (
    "",
    " ",
    "a",
    "the cat sat on the mat",
    "Two lines,\n\tand a tab.\n",
    "<img src=x> {0} $x^2$ 50% \\",
    "مرحبا بالعالم 你好，世界 नमस्ते e\u0301 👩🏽‍🔬",
    "w" * 300,
)


def extremes(entry: Input) -> list[Value]:
    """Both ends of a range, or every option."""
    if entry.widget == "checkbox":
        return [False, True]
    if entry.widget == "select":
        return [value for value, _ in entry.options]
    return [] if entry.widget == "text" else [entry.low, entry.high]


def _within(axis: Axis, chance: random.Random) -> float:
    return chance.choice([axis.low, axis.high, *(chance.uniform(axis.low, axis.high),) * 6])


def _on_panel(panel: Panel, chance: random.Random) -> Iterator[Command]:
    x, y = _within(panel.x, chance), _within(panel.y, chance)
    if panel.pen:
        more = range(chance.choice([0, 1, 12]))
        across = [x, *(_within(panel.x, chance) for _ in more)]
        up = [y, *(_within(panel.y, chance) for _ in more)]
        yield Stroke(panel.id, across, up, done=chance.random() < 0.7)
    elif panel.tap:
        yield Tap(panel.id, x, y)
    if panel.tokens and panel.tokens.pick and len(panel.tokens.text):
        index = chance.randrange(len(panel.tokens.text))
        yield Pick(panel.id, index)
        if panel.tokens.hover:
            yield Hover(panel.id, chance.choice([index, None]))
    for crowd in panel.crowds:
        xs, ys = spread(crowd.x, crowd.y)
        if not len(xs):
            continue
        index = chance.randrange(len(xs))
        yield Pick(crowd.id, index)
        if crowd.drag != "no":
            to_x = float(xs[index]) if crowd.drag == "y" else x
            to_y = float(ys[index]) if crowd.drag == "x" else y
            yield Drag(crowd.id, index, to_x, to_y, done=chance.random() < 0.7)
        if crowd.hover:
            yield Hover(crowd.id, chance.choice([index, None]))
        if crowd.removable:
            yield Remove(crowd.id, index)


def direct_commands(run: Run[Any], seed: int) -> list[Command]:
    """One use of each thing in the scene: its panels, crowds, buttons, fields and text boxes."""
    return on_screen(run.scene, run.settings, random.Random(seed))


def on_screen(scene: Scene, settings: Settings, chance: random.Random) -> list[Command]:
    direct = [command for panel in scene.panels for command in _on_panel(panel, chance)]
    for control in scene.controls:
        if isinstance(control, Button) and control.enabled and settings.is_open(control.changes):
            direct.append(Press(control.id))
        elif isinstance(control, Field):
            direct.append(Enter(control.id, chance.choice([control.low, control.high])))
        elif isinstance(control, TextBox):
            direct.append(Type(control.name, chance.choice(TEXTS)[: control.limit]))
    return direct


def offered(run: Run[Any], chance: random.Random) -> Command:
    """One thing that the page now lets a learner do."""
    direct = on_screen(run.scene, run.settings, chance)
    inputs = [entry for entry in inputs_of(run.settings, run.sim.text) if not entry.locked]
    sets: list[Command] = [Set(entry.name, value) for entry in inputs for value in extremes(entry)]
    steps: list[Command] = [Step(unit) for unit in run.sim.units]
    going_back: list[Command] = [Back(), Back(), Back(), Reset(), RestoreData()]
    kinds = [direct, direct, direct, steps, steps, steps, sets, going_back]
    return chance.choice(chance.choice([kind for kind in kinds if kind]))


def wander(run: Run[Any], seed: int, count: int) -> Iterator[tuple[Command, Run[Any]]]:
    """Each random command with the run that follows it."""
    chance = random.Random(seed)
    for _ in range(count):
        command = offered(run, chance)
        try:
            run = run.send(command)
        except DataError:
            continue  # Refused with a message, as when too few rows would be left to train on.
        yield command, run
