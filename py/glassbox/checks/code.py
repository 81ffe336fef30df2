"""Checks of what the Code view offers. They need the full library, as that view does."""

import ast
import sys
from collections.abc import Callable
from itertools import count
from typing import Any

from glassbox.checks.requiring import NotApplicableError, only_if, require
from glassbox.kit.exercise import Exercise
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim

MOST_LINES = 1_000_000
"""A changed function that runs more lines than this in one call is taken to be endless."""


def _exercise(sim: Sim[Any]) -> Exercise:
    if sim.exercise is None:
        raise NotApplicableError("it has no exercise")
    return sim.exercise


def _answer(exercise: Exercise, definition: ast.FunctionDef) -> Callable[..., Any]:
    """The definition as a function of the exercise's module, which cannot run for ever."""
    names = vars(sys.modules[exercise.function.__module__]).copy()
    exec(compile(ast.Module([definition], []), "<answer>", "exec"), names)

    def bounded(*arguments: Any) -> Any:
        lines, before = count(), sys.gettrace()

        def trace(frame: Any, *_: object) -> Any:
            require(next(lines) < MOST_LINES, "It never ends")
            return trace if frame.f_globals is names else None

        sys.settrace(trace)
        try:
            return names[definition.name](*arguments)
        finally:
            sys.settrace(before)

    return bounded


def exercise_catches_typical_mistakes(sim: Sim[Any]) -> None:
    # openbox is not in the browser's start-up pack, on which the other checks can run.
    from glassbox.openbox import exercise as exercises
    from glassbox.openbox.judging import shown_cases

    exercise = _exercise(sim)
    source = exercises.original_source(exercises.exercise_module(sim, exercise))

    def passes(attempt: str) -> bool:
        answer = _answer(exercise, exercises.definition_of(attempt, exercise))
        return all(case.is_met_by(answer) for case in shown_cases(exercise))

    require(passes(source), "The real body fails its own exercise")
    require(not passes(exercises.blanked(source, exercise)), "A blank body passes the exercise")
    for mistake in exercise.mistakes:
        require(not passes(exercises.mistaken(source, exercise, mistake)), f"{mistake} passes")


def no_mutant_passes_the_exercise(sim: Sim[Any]) -> None:
    """Agreeing calls never prove a mutant right, so only `equivalents` excuses one."""
    from glassbox.checks.mutants import mutants
    from glassbox.openbox import exercise as exercises
    from glassbox.openbox.judging import further_cases, shown_cases

    exercise = _exercise(sim)
    only_if(exercise.random_case, "its exercise has no `random_case`")
    source = exercises.original_source(exercises.exercise_module(sim, exercise))
    real = exercises.definition_of(source, exercise)
    cases = [*shown_cases(exercise), *further_cases(exercise, Run.of(sim))]

    def passes(definition: ast.FunctionDef) -> bool:
        answer = _answer(exercise, definition)
        return all(case.is_met_by(answer) for case in cases)

    excused = set()
    for change in exercise.equivalents:
        equivalent = exercises.definition_of(exercises.mistaken(source, exercise, change), exercise)
        require(passes(equivalent), f"{change} is listed in `equivalents`, but fails")
        excused.add(ast.unparse(equivalent))
    survivors = {ast.unparse(mutant) for mutant in mutants(real) if passes(mutant)} - excused
    lines = {line for survivor in survivors for line in survivor.splitlines()}
    changed = "; ".join(sorted(map(str.strip, lines - set(ast.unparse(real).splitlines()))))
    advice = "Widen `random_case`, or list a change that is always right in `equivalents`"
    require(not survivors, f"The exercise is passed with: {changed}. {advice}")


def every_function_shown_matters(sim: Sim[Any]) -> None:
    """A change to any function in the Code view changes some scene, and no other is called."""
    from glassbox.checks.tampering import Tampering
    from glassbox.openbox.exercise import functions_in, shown_source

    only_if(sim.algorithms, "it shows no code")
    unused = {(function.__module__, function.__name__) for function in sim.unused}
    with Tampering(sim) as tampering:
        called = unused & tampering.callers.keys()
        require(not called, f"It calls {_listed(called)}, which `unused` hides")
        shown = {
            (module.__name__, name)
            for module in sim.algorithms
            for name in functions_in(shown_source(sim, module))
        }
        idle = shown - tampering.callers.keys()
        require(not idle, f"It never calls {_listed(idle)}. Call each, or list it in `unused`")
        ignored = {function for function in shown if not tampering.shows(function)}
        require(not ignored, f"No scene changes with the result of {_listed(ignored)}")


def _listed(functions: set[tuple[str, str]]) -> str:
    return ", ".join(sorted(name for _, name in functions))


CHECKS = (
    exercise_catches_typical_mistakes,
    no_mutant_passes_the_exercise,
    every_function_shown_matters,
)
