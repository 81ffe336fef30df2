"""Slips in a sim that Python lets pass, and that would only show as a wrong or empty page."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from glassbox import kit
from glassbox.checks.annotations import Misfit, described, misfits, parts_in
from glassbox.kit.cache import forget_all
from glassbox.kit.specs import SettingError

TUPLES = ("settings", "readouts", "boxes", "units", "levels", "algorithms", "paces", "statuses")
POSITIONS = ("x", "y", "x0", "y0", "x1", "y1")
GRIDS = {
    kit.Heat: "rows, columns",
    kit.Contours: "rows, columns",
    kit.Tiles: "tiles, rows, columns",
}


class Call(NamedTuple):
    file: Path
    lines: range


class MistakeError(Exception):
    """`clues` are pieces of the source to look for, within the `call` at fault if it is known."""

    def __init__(self, message: str, *clues: str, call: Call | None = None) -> None:
        super().__init__(message)
        self.clues, self.call = clues, call


def inspected(sim: kit.Sim[Any]) -> kit.Sim[Any]:
    """The same sim, with its declaration checked now and all that it returns checked later."""
    for name in TUPLES:
        if not isinstance(getattr(sim, name), tuple | list):
            raise MistakeError(f"{name} must be a tuple. With one item, write (item,).", f"{name}=")
    for part in (*sim.settings, *sim.readouts):
        for misfit in misfits(part, menus_only=True):
            raise MistakeError(misfit.complaint, *_clues(misfit))
    for name, value in sim.form.read({}).values.items():
        try:
            sim.form.read({name: value})
        except SettingError as refusal:
            raise MistakeError(f"The default is not allowed: {refusal}", f'("{name}",') from None
    return replace(
        sim,
        start=_returning(kit.State, sim.start),
        update=_returning(kit.State, sim.update),
        view=partial(_checked_scene, sim),
    )


def _returning(kind: type, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def checked(*args: Any) -> Any:
        result = function(*args)
        if not isinstance(result, kind):
            name, actual = function.__name__, type(result).__name__
            message = f"{name} must always return a {kind.__name__}, but returned {actual}."
            raise MistakeError(message, f"def {name}(")
        return result

    return checked


def _checked_scene(sim: kit.Sim[Any], state: kit.State) -> kit.Scene:
    def when_in_view(tab: kit.Tab) -> kit.Tab:
        if not callable(blocks := tab.blocks):
            return tab
        return replace(
            tab, blocks=lambda: _checked(sim, lambda: replace(tab, blocks=blocks())).blocks
        )

    scene: kit.Scene = _checked(sim, lambda: _returning(kit.Scene, sim.view)(state))
    return replace(scene, tabs=[when_in_view(tab) for tab in scene.tabs])


def _checked(sim: kit.Sim[Any], make: Callable[[], Any]) -> Any:
    made = make()
    if not (first := next(_faults(sim, made), None)):
        return made
    # A view is pure, so it can run again, slowly, to show which line made the part.
    again, calls = _traced(make, sim.text.folder)
    misfit = next(_faults(sim, again), first)
    call = calls.get(id(misfit.part))
    if call and not hasattr(misfit.part, misfit.field):  # A readout's key may stand further up.
        call = call._replace(lines=range(call.lines[-1], 0, -1))
        raise MistakeError(misfit.complaint, f'"{misfit.field}":', "readouts=", call=call)
    raise MistakeError(misfit.complaint, *_clues(misfit), call=call)


def _traced(make: Callable[[], Any], folder: Path) -> tuple[Any, dict[int, Call]]:
    """What `make` gives, and for the id of each new object the call in `folder` that made it."""
    calls, kept = {}, []

    def note(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or frame.f_code.co_name != "__init__":
            return
        kept.append(frame.f_locals.get("self"))  # Or another object could be given its id.
        caller = frame.f_back
        while caller and not Path(caller.f_code.co_filename).is_relative_to(folder):
            caller = caller.f_back
        if caller:
            info = inspect.getframeinfo(caller, context=0)
            last = (info.positions and info.positions.end_lineno) or info.lineno
            calls[id(kept[-1])] = Call(Path(info.filename), range(info.lineno, last + 1))

    forget_all()
    before = sys.getprofile()
    sys.setprofile(note)
    try:
        return make(), calls
    finally:
        sys.setprofile(before)


def _clues(misfit: Misfit) -> list[str]:
    name, value = misfit.field, getattr(misfit.part, misfit.field, None)
    exact = [f'{name}="{value}"'] if isinstance(value, str) else []
    return [*exact, f"{name}=", f"{type(misfit.part).__name__}("]


def _faults(sim: kit.Sim[Any], made: object) -> Iterator[Misfit]:
    if isinstance(made, kit.Scene) and isinstance(made.readouts, Mapping):
        yield from _wrong_readouts(sim, made)
    for part in parts_in(made):
        yield from misfits(part)
        yield from _wrong_sizes(part)


def _wrong_readouts(sim: kit.Sim[Any], scene: kit.Scene) -> Iterator[Misfit]:
    """The page would show a dash."""
    for readout in sim.readouts:
        value: Any = scene.readouts.get(readout.name)
        is_number = np.ndim(value) == 0 and np.asarray(value).dtype.kind in "iuf"
        if readout.style != "words" and value is not None and not is_number:
            complaint = f"The readout {readout.name} is {described(value)}, but needs a number."
            cure = ' For words, declare it with style="words".' * isinstance(value, str)
            yield Misfit(scene, readout.name, complaint + cure)


def _wrong_sizes(part: Any) -> Iterator[Misfit]:
    kind = type(part).__name__
    if isinstance(part, kit.Scene) and not part.main:
        yield Misfit(part, "main", "main in Scene needs a Panel, as in main=[panel].")
    if wanted := GRIDS.get(type(part)):
        name = "values" if isinstance(part, kit.Contours) else "shade"
        shape = (part.values if name == "values" else part.shade.levels).shape
        if len(shape) < len(wanted.split()):
            yield Misfit(part, name, f"{name} in {kind} has the shape {shape}, not ({wanted}).")
    if isinstance(part, kit.Dots | kit.Segments | kit.Boxes | kit.Area | kit.Labels | kit.Crowd):
        sizes = {name: np.size(getattr(part, name)) for name in POSITIONS if hasattr(part, name)}
        if len(set(sizes.values()) - {1}) > 1:
            counts = ", ".join(f"{name} has {size}" for name, size in sizes.items())
            yield Misfit(part, "x", f"{kind} needs equally many of each, but {counts}.")
