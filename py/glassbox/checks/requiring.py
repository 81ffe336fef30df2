"""What the checks have in common."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from glassbox.engine.frame import frame_of
from glassbox.engine.wire import encoded
from glassbox.kit.run import Run
from glassbox.kit.settings import Settings
from glassbox.kit.sim import ENDINGS, UNDER_WAY, Sim
from glassbox.words.markup import BODY, CLOSE, OPEN

UNREADABLE = re.compile(r"\b(nan|NaN|inf|None)\b|np\.float|</\w+>|\[\[")


class ContractError(AssertionError):
    pass


class NotApplicableError(Exception):
    """A check found nothing to check in this sim, which is not the same as passing."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise ContractError(complaint)


def only_if(applies: object, reason: str) -> None:
    if not applies:
        raise NotApplicableError(reason)


def leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Settings):
        value = (value.values, value.loaded, value.edits)
    if hasattr(value, "__dataclass_fields__"):
        value = {name: getattr(value, name) for name in value.__dataclass_fields__}
    if isinstance(value, Mapping | tuple | list):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from leaves(item, f"{path}.{key}")
    else:
        yield path, value


def require_showable(run: Run[Any], after: object) -> None:
    """Nothing in the scene is undefined, unreadable or undeclared."""
    sim, scene = run.sim, run.scene
    for path, leaf in leaves(scene, "scene"):
        where = f"{path} after {after}"
        if isinstance(leaf, float | np.ndarray | np.floating):
            require(np.isfinite(leaf).all(), f"{where} is not finite")
        elif isinstance(leaf, str):
            require(not UNREADABLE.search(leaf), f"{where} reads: {leaf}")
            require(leaf.count(OPEN) == leaf.count(CLOSE), f"{where} has an unclosed tag")
            for term in re.findall(f"{OPEN}term:([^{BODY}]*)", leaf):
                require(sim.text.find(f"terms.{term}"), f"{where}: no definition of '{term}'")
    for panel in scene.panels:
        for axis in (panel.x, panel.y):
            in_order = (0 if axis.log else -math.inf) < axis.low < axis.high
            require(in_order, f"Panel '{panel.id}' has {axis} after {after}")
    declared = {readout.name for readout in sim.readouts}
    require(scene.readouts.keys() <= declared, f"Undeclared readouts after {after}")
    status = run.state.status
    require(status in (*UNDER_WAY, *ENDINGS, *sim.statuses), f"Undeclared status '{status}'")
    require(scene.status and scene.hint, f"No status sentence or no hint after {after}")
    known = not scene.function or any(hasattr(m, scene.function) for m in sim.algorithms)
    require(known, f"No algorithm has a function '{scene.function}'")
    encoded(frame_of(run, run.settings, edited_code=False))


def entries(sim: Sim[Any]) -> list[Run[Any]]:
    return [Run.of(sim), *(Run.of_level(sim, n + 1) for n in range(len(sim.levels)))]
