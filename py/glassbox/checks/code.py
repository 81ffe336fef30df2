"""Checks of what the Code view offers. They need the full library, as that view does."""

from typing import Any

from glassbox.checks.requiring import (
    NotApplicableError,
    only_if,
    require,
)
from glassbox.kit.sim import Sim


def exercise_catches_typical_mistakes(sim: Sim[Any]) -> None:
    # Not in the browser's start-up pack, on which the other checks can run.
    from glassbox.openbox import exercise as exercises

    if (exercise := sim.exercise) is None:
        raise NotApplicableError("it has no exercise")
    module = exercises.exercise_module(sim, exercise)
    source = exercises.original_source(module)

    def passes(attempt: str) -> bool:
        namespace: dict[str, Any] = {"__name__": module.__name__}
        exec(attempt, namespace)
        functions = exercise.function, namespace[exercise.function.__name__]
        results = ((exercises.called(f, case) for f in functions) for case in exercise.cases)
        return all(exercises.agrees(*pair) for pair in results)

    require(passes(source), "The real body fails its own exercise")
    require(not passes(exercises.blanked(source, exercise)), "A blank body passes the exercise")
    for mistake in exercise.mistakes:
        require(not passes(exercises.mistaken(source, exercise, mistake)), f"{mistake} passes")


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


CHECKS = (exercise_catches_typical_mistakes, every_function_shown_matters)
