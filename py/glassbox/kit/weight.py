"""What keeping an old state costs in memory."""

import gc
import sys
from types import FunctionType, ModuleType

import numpy as np

_CODE = (type, ModuleType, FunctionType)


def bytes_only_in(old: object, new: object) -> int:
    """About how much `old` holds that `new` does not. What they share is never looked into."""
    total, seen = 0, set[int]()
    olds, news = {id(old): old}, {id(new): new}
    while olds:
        known = seen | olds.keys() & news.keys()
        seen.update(olds, news)
        total += sum(sys.getsizeof(olds[key]) for key in olds.keys() - known)
        olds, news = _parts(olds, known), _parts(news, known)
    return total


def _parts(objects: dict[int, object], known: set[int]) -> dict[int, object]:
    wholes = [objects[key] for key in objects.keys() - known]
    parts = gc.get_referents(*(whole for whole in wholes if not isinstance(whole, _CODE)))
    # A view weighs next to nothing itself, but keeps all of its base alive.
    parts += (w.base for w in wholes if isinstance(w, np.ndarray) and w.base is not None)
    return dict(zip(map(id, parts), parts, strict=True))
