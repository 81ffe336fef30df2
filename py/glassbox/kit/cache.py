"""Remembering costly layers of a view, in a way that edited code can wipe."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_MEMORIES: list[deque[Any]] = []


def same(a: object, b: object) -> bool:
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    return isinstance(a, int | float | str) and type(a) is type(b) and a == b


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Remember the last few results. Use this in sims, never functools' caches.

    Numbers, strings and tuples of them match by value; anything else (arrays, data sets) only if
    it is the very same object. A mark returned from here is not compared or sent again.
    """
    memory: deque[tuple[object, R]] = deque(maxlen=4)
    _MEMORIES.append(memory)

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        key = (args, tuple(kwargs.items()))
        for known, result in memory:
            if same(known, key):
                return result
        result = function(*args, **kwargs)
        memory.appendleft((key, result))
        return result

    return remembering


def forget_all() -> None:
    for memory in _MEMORIES:
        memory.clear()
