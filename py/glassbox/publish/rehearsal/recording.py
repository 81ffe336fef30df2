"""The first moves of free play, which answer before Python is ready, recorded from the real sim."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from glassbox.engine.discovery import load_sim
from glassbox.engine.frame import Frame, frame_of
from glassbox.engine.wire import Packet
from glassbox.kit.cache import cached
from glassbox.kit.events import Back, Command, Pick, Press, Reset, Set, Step
from glassbox.kit.run import Run, supersedes
from glassbox.kit.scene import Button
from glassbox.publish.rehearsal.tape import Tape

MOST_BYTES = 90_000
MOST_STEPS = 200
MOST_MOVES, MOVES_BESIDE_STEPS = 100, 12
"""Other frames, in a sim without Step and in one with it. They get the bytes that steps leave."""
MOST_NOTCHES = 21
MOST_ITEMS = 8
"""Of a crowd whose picks are recorded. In a larger one, no item is likely to be the first."""


def _slides(frame: Frame, first: Sequence[str]) -> list[Set]:
    """Of the first slider in view, unless `first` names one; the nearest notches first."""
    sliders = [i for i in frame.inputs if i.widget == "range" and i.place != "more"]
    if not sliders:
        return []
    slider = min(sliders, key=lambda slider: slider.name not in first)
    notches = np.arange(slider.low, slider.high + slider.step / 2, slider.step).round(10).tolist()
    notches.sort(key=lambda notch: abs(notch - float(slider.value)))
    return [Set(slider.name, notch) for notch in notches[:MOST_NOTCHES]]


def _presses(frame: Frame) -> list[Press]:
    return [Press(b.id) for b in frame.scene.actions if isinstance(b, Button) and b.enabled]


def _picks(frame: Frame) -> Iterator[Pick]:
    for crowd in (crowd for panel in frame.scene.main for crowd in panel.crowds):
        items = np.broadcast(crowd.x, crowd.y).size
        if crowd.drag in ("no", "drop") and items <= MOST_ITEMS:
            yield from (Pick(crowd.id, index) for index in range(items))


def _frame(run: Run[Any]) -> Frame:
    return frame_of(run, run.settings, False)


def _identity(run: Run[Any]) -> Hashable:
    return *run.opening.values.values(), run.now.log


def _is_its_journal(run: Run[Any]) -> bool:
    """Python takes over from the journal, so Back must not lead across a restart."""
    return not run.opening.edits and all(m.restarts == run.now.restarts for m in run.past)


def _as_replayed(run: Run[Any], command: Command) -> Run[Any]:
    """A replay hears only the last move of a slide, which may be no move at all."""
    if run.before_last and supersedes(command, run.now.log[-1][0]):
        run = replace(run, now=run.before_last, before_last=None)
    return run.send(command)


def record(slug: str) -> tuple[bytes, bytes]:
    """The reply to opening the default run, and a tape of the moves that may follow."""
    sim = load_sim(slug)
    sim = replace(sim, start=cached(sim.start))  # Reset is tried after every step.
    tape = Tape(Run.of(sim), _frame, _identity, MOST_STEPS, MOST_BYTES)

    def join(start: int, command: Command) -> bool:
        after = _as_replayed(tape.places[start], command)
        return _is_its_journal(after) and tape.join(start, command, after)

    def attempt(start: int, *moves: Command) -> None:
        for move in moves:
            with suppress(Exception):  # It then waits for Python, which says what went wrong.
                join(start, move)

    stepped = 0
    while tape.places[stepped].can_step and join(stepped, Step()):
        stepped += 1

    tape.frames_left = MOVES_BESIDE_STEPS if sim.units else MOST_MOVES
    for index, frame in enumerate(tape.frames):  # The list grows, so the nearest places come first.
        if not 0 < index <= stepped:
            attempt(index, *_presses(frame) if tape.has_room else ())
            attempt(index, *_slides(frame, sim.controls))
            attempt(index, *_picks(frame) if tape.has_room else ())
        attempt(index, Back(), Reset(), *([] if frame.can_step else [Step()]))
    packet = Packet()
    return packet.pack({"patch": packet.whole(tape.frames[0])}), bytes(tape)
