"""One loop for a sim and its notebook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from glassbox.kit.cache import same

T = TypeVar("T")
P = ParamSpec("P")


class Call(NamedTuple):
    function: Callable[..., Any]
    args: tuple[object, ...]
    kwargs: Mapping[str, object]
    times: int = 1

    def repeats(self, other: "Call") -> bool:
        mine, theirs = ((c.function, c.args, tuple(c.kwargs.items())) for c in (self, other))
        return same(mine, theirs)


@dataclass(frozen=True, eq=False)
class Loop(Generic[T]):
    """A model in training, with the calls that led to it. An export writes those out as code.

    The functions come from a module that needs no kit, and their arguments are plain values.
    """

    now: T
    """What the last call returned."""
    calls: tuple[Call, ...]

    @staticmethod
    def of(start: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> "Loop[T]":
        """Begins with `start(*args, **kwargs)`."""
        return Loop(start(*args, **kwargs), (Call(start, args, kwargs),))

    def then(
        self, move: Callable[Concatenate[T, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> "Loop[T]":
        """Goes on to `move(self.now, *args, **kwargs)`."""
        call, (*earlier, last) = Call(move, args, kwargs), self.calls
        added = (last._replace(times=last.times + 1),) if call.repeats(last) else (last, call)
        return Loop(move(self.now, *args, **kwargs), (*earlier, *added))
