"""Shipped in the standard library, for the patches of publish/runtime/patches.py."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


class Later:
    """Stands for a module, and imports it when something in it is first asked for."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(import_module(self._name), attribute)


def dataclass_method(owner: type, builder: Any, name: str, source: str) -> Callable[..., Any]:
    """Compiled at its first call, which for most never comes. `__init__` needs its signature."""

    @cache
    def real() -> Any:
        maker = f"def make({','.join(builder.locals)}):\n{source}\n return {name}"
        scope: dict[str, Any] = {}
        exec(maker, builder.globals, scope)
        return scope["make"](**builder.locals)

    def stand_in(*args: object) -> object:
        if vars(owner).get(name) is stand_in:
            setattr(owner, name, real())
        return real()(*args)

    stand_in.__name__ = name
    return real() if name == "__init__" else stand_in
