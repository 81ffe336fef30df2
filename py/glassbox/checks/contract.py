"""What every sim must do. The tests run these on the built-in sims; `glassbox check` on any.

A check raises ContractError if it fails, and NotApplicableError if it has nothing to check.
"""

from collections.abc import Callable
from typing import Any

from glassbox.checks import code, keeping, levels, loop, tours, truth
from glassbox.kit.sim import Sim

CHECKS: tuple[Callable[[Sim[Any]], None], ...] = (
    *loop.CHECKS,
    *truth.CHECKS,
    *levels.CHECKS,
    *tours.CHECKS,
    *keeping.CHECKS,
    *code.CHECKS,
)
