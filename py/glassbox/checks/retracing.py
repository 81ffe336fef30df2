"""Checks and recordings follow many ways through the same steps, and need take each only once."""

import pickle
from dataclasses import replace
from typing import Any

from glassbox.kit.events import Event
from glassbox.kit.sim import Sim
from glassbox.kit.weight import bytes_only_in

MOST_BYTES = 200_000_000


def retracing(sim: Sim[Any]) -> Sim[Any]:
    """The same sim. Given the very same state and an equal event again, it looks up the result."""
    known: dict[tuple[int, bytes], tuple[Any, Any]] = {}
    room = MOST_BYTES

    def update(state: Any, event: Event) -> Any:
        nonlocal room
        key = id(state), pickle.dumps(event)
        if key in known:
            return known[key][1]
        following = sim.update(state, event)
        if room > 0:
            known[key] = state, following  # While the state is kept, no other has its id.
            room -= bytes_only_in(following, state)
        return following

    return replace(sim, update=update)
