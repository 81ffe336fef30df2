"""What every build tries, so that a plain fault is told before the slow work begins."""

from typing import Any

from glassbox.checks.inspection import inspected
from glassbox.checks.requiring import require_showable
from glassbox.kit.run import Run
from glassbox.kit.sim import Sim


def try_opening(sim: Sim[Any]) -> None:
    watched = inspected(sim)
    opening = Run.of(watched)
    levels = (Run.of_level(watched, number + 1) for number in range(len(sim.levels)))
    for run in (opening, opening.steps(1), *levels):
        require_showable(run, "opening it")
