"""Slips in a sim that Python lets pass, and that would only show as a wrong or empty page."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from functools import cache, wraps
from typing import Any, Literal, get_args, get_origin

import numpy as np

from glassbox.kit import Area, Boxes, Crowd, Dots, Labels, Panel, Scene, Segments, Shade, Sim, State
from glassbox.kit.specs import SettingError

POSITIONS = ("x", "y", "x0", "y0", "x1", "y1")


class MistakeError(Exception):
    """`clue` is a piece of the source to look for."""

    def __init__(self, message: str, clue: str) -> None:
        super().__init__(message)
        self.clue = clue


def inspected(sim: Sim[Any]) -> Sim[Any]:
    """The same sim, with its declaration checked now and all that it returns checked later."""
    for name in ("settings", "readouts", "units", "levels", "algorithms", "paces", "statuses"):
        if not isinstance(getattr(sim, name), tuple | list):
            raise MistakeError(f"{name} must be a tuple. With one item, write (item,).", f"{name}=")
    for part in (*sim.settings, *sim.readouts):
        _check_words(part)
    for name, value in sim.form.read({}).values.items():
        try:
            sim.form.read({name: value})
        except SettingError as refusal:
            raise MistakeError(f"The default is not allowed: {refusal}", f'("{name}",') from None
    return replace(
        sim,
        start=_returning(State, sim.start),
        update=_returning(State, sim.update),
        view=_returning(Scene, sim.view),
    )


def _returning(kind: type, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def checked(*args: Any) -> Any:
        result = function(*args)
        if not isinstance(result, kind):
            name, actual = function.__name__, type(result).__name__
            message = f"{name} must always return a {kind.__name__}, but returned {actual}."
            raise MistakeError(message, f"def {name}(")
        if isinstance(result, Scene):
            _check_scene(result)
        return result

    return checked


def _check_scene(scene: Scene) -> None:
    if isinstance(scene.main, Panel):
        raise MistakeError("main must be a list of panels, as in main=[panel].", "main=")
    for panel in scene.panels:
        for part in (panel.x, panel.y, *panel.marks, *panel.crowds):
            _check_words(part)
            if isinstance(part, Dots | Segments | Boxes | Area | Labels | Crowd):
                _check_lengths(part)


def _check_lengths(part: object) -> None:
    sizes = {name: int(np.size(getattr(part, name))) for name in POSITIONS if hasattr(part, name)}
    if len(set(sizes.values()) - {1}) > 1:
        kind = type(part).__name__
        counts = ", ".join(f"{name} has {size}" for name, size in sizes.items())
        raise MistakeError(f"{kind} needs equally many of each, but {counts}.", f"{kind}(")


def _check_words(part: object) -> None:
    kind: type = type(part)
    for name, allowed in _menus(kind).items():
        value = getattr(part, name)
        if not isinstance(value, Shade | None) and value not in allowed:
            message = f"{name}={value!r} in {kind.__name__} is not one of {', '.join(allowed)}."
            raise MistakeError(message, f'{name}="{value}"')


@cache
def _menus(kind: type) -> dict[str, list[str]]:
    """The fields that take one of a few words, with those words."""

    def words(annotation: object) -> Iterator[str]:
        for argument in get_args(annotation):
            yield from [argument] if get_origin(annotation) is Literal else words(argument)

    menus = {f.name: list(words(f.type)) for f in (fields(kind) if is_dataclass(kind) else ())}
    return {name: allowed for name, allowed in menus.items() if allowed}
