"""All of a worker's work as bytes, so that the page can end it and a later one carry on.

A checkpoint is small and may be old. This is made once, on request, and leaves nothing out.
"""

import pickle
from typing import Any, NamedTuple

from glassbox.engine.pickling import Pickling
from glassbox.engine.touring import Touring, toured
from glassbox.kit.run import Run
from glassbox.kit.settings import Form, Settings
from glassbox.kit.sim import Sim


class Work(NamedTuple):
    """The host's fields of these names."""

    run: Run[Any]
    free: Settings
    parked: Run[Any] | None
    touring: Touring | None
    tab: str
    shared: bool


def _with_parts(pickling: Pickling, sim: Sim[Any]) -> Pickling:
    shown = toured(sim)
    return pickling.knowing(sim, sim.form, shown, shown.form, sim.tour, *sim.levels)


def frozen(work: Work, sim: Sim[Any], free: Form, pickling: Pickling) -> bytes:
    """Empty unless it can be read back."""
    level = work.run.level and sim.levels.index(work.run.level) + 1
    data = pickle.dumps((level, _with_parts(pickling, sim).dumps(work)))
    return data if thawed(data, sim, free, pickling) else b""


def thawed(data: bytes, sim: Sim[Any], free: Form, pickling: Pickling) -> Work | None:
    """`free` is the form of free play."""
    level, saved = pickle.loads(data)
    forms = {False: free, True: Run.of_level(sim, level).settings.form if level else free}
    work: Work | None = _with_parts(pickling, sim).loads(saved, forms.__getitem__)
    return work
