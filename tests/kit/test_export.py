"""Every sim's export runs on numpy and matplotlib alone and gives the readouts on screen."""

import importlib
import sys
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from exports import assert_same_readouts, code_of_notebook, execute

from glassbox.checks.monkey import extremes, wander
from glassbox.engine.discovery import load_sim
from glassbox.engine.frame import inputs_of
from glassbox.kit.events import Play, Set, Step
from glassbox.kit.run import Run
from glassbox.openbox.exercise import original_source
from glassbox.openbox.export.algorithms import Algorithms, wrapped
from glassbox.openbox.export.cells import cells_of
from glassbox.openbox.export.formats import as_notebook, as_script
from glassbox.openbox.export.literals import literal

MOST_STEPS = 300


def assert_reproduced(run, **options):
    names = execute([as_script(cells_of(run, {}))], **options)
    assert_same_readouts(names["readouts"], run.scene.readouts)


def live_changes(run):
    """Another value for each setting that can change in mid-run."""
    for entry in inputs_of(run.settings, run.sim.text):
        if run.settings.form.specs[entry.name].effect == "live":
            others = [value for value in extremes(entry) if str(value) != str(entry.value)]
            yield from (Set(entry.name, value) for value in others[:1])


def test_the_opening_is_reproduced(sim):
    assert_reproduced(Run.of(sim), paint=True)


def test_the_notebook_reproduces_a_run_with_changes_on_the_way(sim):
    run = Run.of(sim).send(Step(), Step(), *map(Step, sim.units))
    for change in live_changes(run):
        run = run.send(change, Step())
    run = run.steps(6)
    names = execute(code_of_notebook(as_notebook(cells_of(run, {}))), sklearn=True, paint=True)
    assert_same_readouts(names["readouts"], run.scene.readouts)


@pytest.mark.parametrize("level", range(1, 6))
def test_a_solved_level_is_reproduced(sim, level):
    """A long solution is followed only through its first steps."""
    run = Run.of_level(sim, level)
    for command in sim.levels[level - 1].solution:
        if isinstance(command, Play):
            steps = islice(run.playing(sim.paces[-1].unit), MOST_STEPS)
            run = [run, *steps][-1]
        else:
            run = run.send(command)
    assert_reproduced(run)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 12))]
)
def test_whatever_a_learner_did_is_reproduced(sim, seed):
    *_, (_, run) = wander(Run.of(sim), seed, count=20)
    assert_reproduced(run)


def test_edited_code_and_changed_settings_are_in_the_export():
    sim = load_sim("training-process-animator")
    (module,) = sim.algorithms
    edit = original_source(module).replace("w - eta * grad_w", "w + eta * grad_w")
    run = Run.of(sim).send(Step(), Set("learning_rate", 0.3))
    edit = "from __future__ import annotations\n" + edit
    script = as_script(cells_of(run, {module.__name__: edit}))
    assert "with your edits" in script
    assert "After step 1, learning_rate was changed to 0.3." in script
    assert execute([script])["readouts"]["w"] == -run.scene.readouts["w"]


def test_algorithms_that_import_each_other_need_no_package(tmp_path, monkeypatch):
    (tmp_path / "leaf.py").write_text(
        "def double(x):\n    return 2 * x\ndef quadruple(x):\n    return double(double(x))\n"
    )
    (tmp_path / "root.py").write_text(
        "from . import leaf\nfrom .leaf import double as twice\n"
        "def double(x):\n    return leaf.double(twice(x))\n"
    )
    package = importlib.import_module("glassbox.ml")
    monkeypatch.setattr(package, "__path__", [*package.__path__, str(tmp_path)])
    bodies = Algorithms([importlib.import_module("glassbox.ml.root")], {}).bodies
    for name in ("leaf", "root"):
        del sys.modules[f"glassbox.ml.{name}"]
        delattr(package, name)
    names = {"SimpleNamespace": SimpleNamespace}
    exec("\n".join(wrapped(*file) for file in bodies.items()), names)
    assert (names["root"].double(1), names["leaf"].quadruple(1)) == (4, 4)


def test_a_learners_globals_stars_and_long_strings_survive_the_export():
    sim = load_sim("training-process-animator")
    (module,) = sim.algorithms
    mine = 'from math import *\ncalls, NOTE = 0, """a\nb"""\n'
    mine += "def count():\n    global calls\n    calls += 1\n    return sqrt(calls)\n"
    script = as_script(cells_of(Run.of(sim), {module.__name__: original_source(module) + mine}))
    exported = execute([script])["linear_regression"]
    assert (exported.count(), exported.NOTE) == (1, "a\nb")


@pytest.mark.parametrize(
    "value",
    [
        np.random.default_rng(0).normal(size=(40, 9)),
        np.empty((0, 3)),
        np.empty(0, dtype=int),
        np.array([True, False]),
        (np.arange(100),),
        {"a": [(1,), None, -np.inf, np.nan, np.float64(0.1)], 2: "'''\n\u2028\\"},
    ],
)
def test_literals_give_their_value_back(value):
    back = eval(literal(value), {"np": np})
    np.testing.assert_equal(back, value)
    assert type(back) is type(value)
    assert getattr(back, "dtype", None) == getattr(value, "dtype", None)


@pytest.mark.parametrize("steps", [8, 20])
def test_an_epoch_that_slow_mode_took_in_parts_is_reproduced(steps):
    assert_reproduced(Run.of(load_sim("building-blocks"), slow=True).steps(steps))


def test_a_number_in_a_loop_is_not_taken_for_a_variable_that_equals_it():
    run = Run.of(load_sim("logistic-regression-steps")).send(Step("epoch"))
    script = as_script(cells_of(run, {}))
    assert "patient = 20" in script
    assert "rows=20)" in script
