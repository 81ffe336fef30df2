"""Checks of what the Code view offers. They need the full library, as that view does."""

from typing import Any

from glassbox.checks.requiring import (
    NotApplicableError,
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


CHECKS = (exercise_catches_typical_mistakes,)
