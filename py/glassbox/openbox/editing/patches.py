"""Undoes what edited code did to other modules, as in `np.sum = 0`.

It cannot reach everything, such as a class's attributes. Only a new worker does that.
"""

import sys
from collections.abc import Callable
from types import ModuleType

_ABSENT = object()


def restorer() -> Callable[[], None]:
    """A function that gives every module's public names the values that they have now."""
    # `sys` is left alone, because each request redirects its streams.
    modules = [m for m in list(sys.modules.values()) if type(m) is ModuleType and m is not sys]
    saved = [(vars(module), vars(module).copy()) for module in modules]

    def restore() -> None:  # It calls no builtin, since those may have been replaced too.
        for names, before in saved:
            for name, value in before.items():
                if names.get(name, _ABSENT) is not value and not name.startswith("_"):
                    names[name] = value

    return restore
