"""The Code view's requests: show the source, run the learner's version, check the exercise."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from glassbox.engine.host import Host
from glassbox.kit.cache import forget_all
from glassbox.kit.exercise import Exercise
from glassbox.kit.run import Run
from glassbox.openbox import exercise as exercises
from glassbox.openbox.editing.exhaustion import watch_for_exhaustion
from glassbox.openbox.editing.explain import caution, explain
from glassbox.openbox.editing.patches import restorer
from glassbox.openbox.editing.swap import TEXT, Edit, install, installed
from glassbox.openbox.judging import Case, agrees, called, further_cases, shown_cases
from glassbox.words.markup import plain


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


def run(host: Host, sources: dict[str, str]) -> dict[str, str]:
    """Restart on these sources. If that fails, the code that was running stays."""
    modules = {module.__name__: module for module in host.sim.algorithms}
    edits = [Edit(host, modules[name], source) for name, source in sources.items()]
    edits = [edit for edit in edits if edit.source != edit.original]
    _explaining(host, edits)
    go_back = _set_aside(host)
    try:
        install(edits)
        restarted = Run.open(host.sim, host.run.settings, host.run.level)
        restarted.scene_with(host.tab)  # A view that fails must fail here, while it can be undone.
    except BaseException:
        go_back()
        raise
    host.run, host.parked = restarted, None
    host.sources = {
        edit.module.__name__: exercises.completed(host.sim, edit.module, edit.source)
        for edit in edits
    }
    return {"caution": caution(edits)}


def check(host: Host, source: str) -> dict[str, Any]:
    """The shown cases and, if they all pass, the smallest further one that does not."""
    exercise = host.sim.exercise
    if exercise is None:
        raise ValueError("This sim has no exercise.")
    edit = Edit(host, exercises.exercise_module(host.sim, exercise), source)
    _explaining(host, [edit])
    go_back = _set_aside(host)
    try:
        shown, further = shown_cases(exercise), further_cases(exercise, host.run)
        theirs = host.stopwatch.timed(edit.unguarded()[exercise.function.__name__])
        rows = [_row(exercise, case, called(theirs, case.arguments)) for case in shown]
        missed = (case for case in further if not case.is_met_by(theirs))
        if all(row["passed"] for row in rows) and (case := next(missed, None)):
            rows.insert(0, {**_failure(exercise, case, theirs, edit), "passed": False})
    finally:
        go_back()
    _explaining(host, [])
    passed = all(row["passed"] for row in rows)
    counts = {"shown": len(shown), "further": len(further)}
    return {"cases": rows, **counts, "caution": "" if passed else caution([edit])}


def _set_aside(host: Host) -> Callable[[], None]:
    """Puts the original code in place, and gives the way back to what was running."""
    running, repatch = installed(), restorer()
    install([])
    unpatch = host.unpatch = host.unpatch or restorer()
    unpatch()
    forget_all()

    def go_back() -> None:
        unpatch()
        install(running)
        repatch()
        forget_all()

    return go_back


def _row(exercise: Exercise, case: Case, actual: Any) -> dict[str, Any]:
    named = zip(inspect.signature(exercise.function).parameters, case.arguments, strict=False)
    return {
        "input": "\n".join(f"{name} = {_shown(value)}" for name, value in named),
        "expected": _shown(case.expected),
        "actual": _shown(actual),
        "passed": bool(agrees(case.expected, actual)),
    }


def _failure(
    exercise: Exercise, case: Case, theirs: Callable[..., Any], edit: Edit
) -> dict[str, Any]:
    """An error is shown beside its input, which the learner has not seen before."""
    try:
        return _row(exercise, case, called(theirs, case.arguments))
    except Exception as error:
        return {**_row(exercise, case, None), "actual": plain(explain(error, [edit])["message"])}


def _explaining(host: Host, tried: list[Edit]) -> None:
    """Errors can come from the code being tried, or later from the code that stayed."""
    host.explain = lambda error: explain(error, [*tried, *installed()])
    watch_for_exhaustion(host.reserve)


def _shown(value: Any, depth: int = 0) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = np.ravel(value)[:21].tolist() if value.size > 400 else value.tolist()
    if isinstance(value, float):
        return f"{value + 0:.7g}"
    if isinstance(value, tuple | list) and depth < 4:
        items = ", ".join(_shown(item, depth + 1) for item in value[:20]) + ", …" * (
            len(value) > 20
        )
        return (f"({items})" if isinstance(value, tuple) else f"[{items}]")[:400]
    if value is None:
        return TEXT("nothing")
    return str(getattr(value, "__name__", None) or repr(value))[:200]
