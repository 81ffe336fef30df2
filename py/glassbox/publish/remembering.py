"""Two ways not to do work twice: within one build, and from one build to the next."""

import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

from glassbox.supplies.cache import cached, digest

Args = TypeVarTuple("Args")
R = TypeVar("R")

_builds: list[dict[object, Any]] = []


@contextmanager
def one_build() -> Iterator[None]:
    _builds.append({})
    try:
        yield
    finally:
        _builds.pop()


def once_a_build(look: Callable[[*Args], R]) -> Callable[[*Args], R]:
    """For a look at the sources. Do not change what it returns.

    A file may be saved during a build, and a result must not be cached under the name of a
    version that it was not made from.
    """

    @wraps(look)
    def as_first_seen(*args: *Args) -> R:
        seen = _builds[-1] if _builds else {}
        if (look, args) not in seen:
            seen[look, args] = look(*args)
        return cast(R, seen[look, args])

    return as_first_seen


def result_named(name: str, compute: Callable[[], R]) -> R:
    """From the cache. The name must be a digest of everything that decides the result."""
    entry = cached(f"results/{name}", lambda path: path.write_bytes(pickle.dumps(compute())))
    return cast(R, pickle.loads(entry.read_bytes()))


def in_cache(function: Callable[[*Args], R]) -> Callable[[*Args], R]:
    """For a function that uses only its arguments, its own file and the standard library."""
    recipe = digest(sys.version, function.__name__, Path(inspect.getfile(function)).read_bytes())

    @wraps(function)
    def looked_up(*args: *Args) -> R:
        return result_named(digest(recipe, pickle.dumps(args)), lambda: function(*args))

    return looked_up
