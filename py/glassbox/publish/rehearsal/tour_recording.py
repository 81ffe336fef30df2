"""The first beats of a tour, recorded with every choice that a button offers in them."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from glassbox.checks.retracing import retracing
from glassbox.engine.discovery import load_sim
from glassbox.engine.frame import Frame, frame_of
from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import Move, Touring
from glassbox.engine.wire import Packet
from glassbox.kit.events import Press, Step
from glassbox.kit.run import Run
from glassbox.kit.scene import Button
from glassbox.publish.rehearsal.tape import Tape

MOST_BYTES = 60_000
MOST_FRAMES = 120
MOST_BEATS = 4


def _presses(touring: Touring, frame: Frame) -> Iterator[Move | Step | Press]:
    """Not those that lead away from the beat's end, which would multiply all that follows."""
    yield from (Move("next"), Move("show"), Move("tick"), Move("finish"))
    if touring.stage == "guess" and frame.tour:
        yield from (Move("guess", key) for key, _ in frame.tour.choices)
    if touring.stage == "task":
        yield from map(Step, ["", *touring.run.sim.units, touring.beat.unit])
        yield from (Press(b.id) for b in frame.scene.actions if isinstance(b, Button))


def _identity(touring: Touring) -> Hashable:
    """The same for two ways to one place, such as past a right guess and a wrong one."""
    run, before = touring.run, touring.previous and _identity(replace(touring.previous, guess=None))
    guess = touring.guess if touring.beat.guess else None
    return before, run.now.log, *run.settings.values.values(), guess, touring.script


def record_tour(slug: str) -> tuple[bytes, bytes]:
    """Frame 0, as a patch to the opening of free play; and a tape. The frames have no log."""
    sim = retracing(load_sim(slug))
    free = sim.form.read({})

    def without_log(touring: Touring) -> Frame:
        frame = tour_frame(touring, free)
        return replace(frame, journal=replace(frame.journal, log=()))

    tape = Tape(Touring.open(sim), without_log, _identity, MOST_FRAMES, MOST_BYTES)
    for index, touring in enumerate(tape.places):  # The list grows, so the nearest come first.
        for command in _presses(touring, tape.frames[index]):
            after = touring.send(command)
            if after is not touring and after.number <= MOST_BEATS:
                tape.join(index, command, after)
    packet, opening = Packet(), frame_of(Run.open(sim, free), free, False)
    return packet.pack({"patch": packet.patch(opening, tape.frames[0])}), bytes(tape)
