"""Run by the benchmark inside a sim's own worker, with the Python and numpy that it has."""

import importlib
import json
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from glassbox.data.table import Table
from glassbox.engine.discovery import load_sim
from glassbox.engine.host import Host
from glassbox.kit.rows import OWN
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim

STEP = json.dumps({"do": "send", "commands": [{"kind": "Step"}]})
SHOW = json.dumps({"do": "send", "commands": []})


def bare_epochs_per_second(seconds: float) -> float:
    """The training loop of building-blocks, with no losses, history or picture."""
    loop = importlib.import_module("glassbox.sims.building_blocks.loop")
    state = Run.of(load_sim("building-blocks")).state
    net, recipe = state.net, state.recipe
    start, epochs = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        net = loop.train(net, recipe)
        epochs += 1
    return epochs / (time.perf_counter() - start)


def digit_steps_per_second(seconds: float) -> float:
    """The training loop of digit-reader, with no tests or picture."""
    loop = importlib.import_module("glassbox.sims.digit_reader.loop")
    state = Run.of(load_sim("digit-reader")).state
    training, rate = state.now, state.settings.number("learning_rate")
    start, steps = time.perf_counter(), 0
    while time.perf_counter() - start < seconds:
        training = loop.step(training if steps % training.task.steps else state.now, rate, 0)
        steps += 1
    return steps / (time.perf_counter() - start)


def _seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _simulated_file(rows: int) -> bytes:
    a, b, noise = np.random.default_rng(0).normal(size=(3, rows))
    value = a + b / 2 + noise / 2
    lines = [
        f"{x:.4f},{y:.4f},{v:.4f},{'yes' if v > 0 else 'no'}"
        for x, y, v in zip(a, b, value, strict=True)
    ]
    return "\n".join(["a,b,value,label", *lines]).encode()


def _simulated_messages(rows: int) -> bytes:
    """Twelve made-up words each, of which a few are far commoner than the rest."""
    numbers = np.random.default_rng(0).zipf(1.3, size=(rows, 12)) % 5000
    lines = [
        f"{' '.join(f'w{number}' for number in row)},{'yes' if row[0] % 2 else 'no'}"
        for row in numbers
    ]
    return "\n".join(["message,label", *lines]).encode()


def simulated_table(sim: Sim[Any], rows: int) -> bytes:
    return (_simulated_messages if Run.of(sim).settings.data.texts else _simulated_file)(rows)


def run_on(sim: Sim[Any], table: Table) -> Run[Any]:
    form = replace(sim.form, rows=sim.rows and sim.rows.with_own(table))
    return Run.open(sim, form.read({"dataset": OWN}))


def seconds_for_rows(slug: str, rows: int) -> list[float]:
    """To read a file of that many rows; and to start on it and take three steps, with scenes."""
    from glassbox.openbox.reader.files import read_table

    sim = load_sim(slug)
    read = partial(read_table, simulated_table(sim, rows), "rows.csv")
    reading, table = _seconds(read), read()

    def start_and_step() -> None:
        host = Host(sim, strict=True)
        host.run = run_on(sim, table)
        for request in [SHOW, *[STEP] * (3 if sim.units else 0)]:
            host.handle(request)

    return [reading, _seconds(start_and_step)]
