"""The Code view's requests: show the source, run the learner's version, check the exercise."""

import ast
from typing import Any

import numpy as np

from glassbox.engine.host import Host
from glassbox.kit.cache import forget_all
from glassbox.kit.run import Run
from glassbox.openbox import exercise as exercises
from glassbox.openbox.editing.explain import explain
from glassbox.openbox.editing.swap import Edit, install, installed, namespace_of


def files(host: Host) -> dict[str, Any]:
    sim, task = host.sim, None
    if sim.exercise:
        module = exercises.exercise_module(sim, sim.exercise)
        task = {
            "module": module.__name__,
            "function": sim.exercise.function.__name__,
            "task": sim.text("exercise.task"),
            "source": exercises.blanked(exercises.shown_source(sim, module), sim.exercise),
        }
    sources = {module.__name__: exercises.shown_source(sim, module) for module in sim.algorithms}
    return {"sources": sources, "exercise": task}


def run(host: Host, sources: dict[str, str]) -> None:
    """Restart on these sources. If that fails, the code that was running stays."""
    modules = {module.__name__: module for module in host.sim.algorithms}
    edits = [Edit(host.sim, modules[name], source) for name, source in sources.items()]
    edits = [edit for edit in edits if edit.source != edit.original]
    before = installed()
    _explaining(host, edits)
    try:
        install(edits)
        forget_all()
        restarted = Run.open(host.sim, host.run.settings, host.run.level)
        restarted.scene  # noqa: B018 (a view that fails must fail here, while it can be undone)
    except BaseException:
        install(before)
        forget_all()
        raise
    host.run, host.parked = restarted, None
    host.sources = {
        edit.module.__name__: exercises.completed(host.sim, edit.module, edit.source)
        for edit in edits
    }


def check(host: Host, source: str) -> list[dict[str, Any]]:
    """Each case of the exercise, with what the learner's function makes of it."""
    exercise = host.sim.exercise
    if exercise is None:
        return []
    edit = Edit(host.sim, exercises.exercise_module(host.sim, exercise), source)
    _explaining(host, [edit])
    name = exercise.function.__name__
    real, theirs = namespace_of(edit.module, edit.original)[name], edit.unguarded()[name]
    definition = exercises.definition_of(edit.original, exercise)
    parameters = [a.arg for a in ast.walk(definition.args) if isinstance(a, ast.arg)]
    results = []
    for case in exercise.cases:
        expected, actual = (exercises.called(function, case) for function in (real, theirs))
        given = (f"{name} = {_shown(value)}" for name, value in zip(parameters, case, strict=False))
        results.append(
            {
                "input": "\n".join(given),
                "expected": _shown(expected),
                "actual": _shown(actual),
                "passed": bool(exercises.agrees(expected, actual)),
            }
        )
    return results


def _explaining(host: Host, tried: list[Edit]) -> None:
    """Errors can come from the code being tried, or later from the code that stayed."""
    host.explain = lambda error: explain(error, [*tried, *installed()])


def _shown(value: Any, depth: int = 0) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = np.ravel(value)[:21].tolist() if value.size > 400 else value.tolist()
    if isinstance(value, float):
        return f"{value + 0:.6g}"
    if isinstance(value, tuple | list) and depth < 4:
        items = ", ".join(_shown(item, depth + 1) for item in value[:20]) + ", …" * (
            len(value) > 20
        )
        return (f"({items})" if isinstance(value, tuple) else f"[{items}]")[:400]
    if value is None:
        return "nothing"
    return str(getattr(value, "__name__", None) or repr(value))[:200]
