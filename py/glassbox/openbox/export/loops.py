"""A kit.Loop as the code that repeats it."""

import sys
from collections.abc import Mapping
from types import FunctionType, ModuleType
from typing import Any

from glassbox.kit.loop import Call, Loop
from glassbox.openbox.export.algorithms import short_name
from glassbox.openbox.export.literals import WIDTH, literal


def modules_of(loop: Loop[Any]) -> list[ModuleType]:
    return [sys.modules[call.function.__module__] for call in loop.calls]


def code_of(name: str, loop: Loop[Any], known: Mapping[str, object]) -> str:
    """Leaves the last value in `name`, and all in `history`. `known` has earlier variables."""
    first, *later = loop.calls
    lines = [f"{name} = {_called(first, [], known)}", f"history = [{name}]"]
    for call in later:
        move = [*f"{name} = {_called(call, [name], known)}".split("\n"), f"history.append({name})"]
        repeated = [f"for _ in range({call.times}):", *(f"    {line}" for line in move)]
        lines += repeated if call.times > 1 else move
    return "\n".join(lines)


def _called(call: Call, first: list[str], known: Mapping[str, object]) -> str:
    parts = [*first, *(_argument(value, known) for value in call.args)]
    parts += [f"{key}={_argument(value, known)}" for key, value in call.kwargs.items()]
    inline, name = ", ".join(parts), _named(call.function)
    if len(name + inline) < WIDTH - 20 and "\n" not in inline:
        return f"{name}({inline})"
    return "\n    ".join([f"{name}(", *",\n".join(parts).split("\n")]) + ",\n)"


def _named(defined: Any) -> str:
    return f"{short_name(defined.__module__)}.{defined.__name__}"


def _argument(value: Any, known: Mapping[str, object]) -> str:
    if isinstance(value, FunctionType):
        return _named(value)
    if hasattr(value, "_asdict"):
        return _called(Call(type(value), (), value._asdict()), [], known)
    if isinstance(value, int | float | str | None):  # Equal ones can be one object by chance.
        return literal(value)
    return next((name for name, array in known.items() if array is value), None) or literal(value)
