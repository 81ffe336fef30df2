"""Checks that a tour leads a newcomer in, whichever way the newcomer takes through it."""

import json
import random
import re
from collections.abc import Iterator
from typing import Any

from glassbox.checks.arithmetic import faults
from glassbox.checks.monkey import extremes, on_screen
from glassbox.checks.requiring import NotApplicableError, require, require_readable
from glassbox.checks.retracing import retracing
from glassbox.engine.frame import Frame
from glassbox.engine.tour_frame import control_name, in_view, tour_frame
from glassbox.engine.touring import MARKER, Move, Touring, control_of
from glassbox.engine.wire import Packet, encoded
from glassbox.kit.events import Command, Drag, Play, Set, Step
from glassbox.kit.sim import Sim
from glassbox.kit.tour import Place, Tour
from glassbox.words.markup import BODY, OPEN, plain

BEATS = range(5, 9)
MOST_CHARACTERS, MOST_IN_A_CHOICE = 140, 26
"""What a phone's card holds, with room for a translation that is longer."""
MOST_SECONDS = 12
STRAYS, STRAY_COMMANDS = 4, 5


def _tour_of(sim: Sim[Any]) -> Tour[Any]:
    if sim.tour is None:
        raise NotApplicableError("it has no tour")
    return sim.tour


def a_tour_brings_one_thing_at_a_time(sim: Sim[Any]) -> None:
    tour = _tour_of(sim)
    beats, met = tour.beats, set(tour.shows)
    require(len(beats) in BEATS, f"A tour has 5 to 8 beats, and this one has {len(beats)}")
    require(len({beat.name for beat in beats}) == len(beats), "Two beats have one name")
    require(sum(bool(beat.guess) for beat in beats) >= 2, "A tour asks for at least two guesses")
    only_read = [beat for beat in beats if not (beat.guess or beat.controls)]
    require(beats[-1] in only_read, "The last beat is only read")
    require(len(only_read) <= 2, "Besides the last, at most one beat is only read")
    for beat in beats:
        where = f"The beat '{beat.name}'"
        require(not (beat.guess and beat.controls), f"{where} has a guess, so it has no controls")
        if beat.controls:
            require(beat.done and beat.solution, f"{where} needs `done` and a solution")
            for command in beat.solution:
                offered = control_of(command, sim) & set(beat.controls)
                require(offered, f"{where} offers no control for {command}")
        new = {*beat.brings, *beat.reveals, *beat.controls} - met
        things = sorted(name for name in new if not name.startswith("mark:"))
        require(len(things) <= 1, f"{where} brings in more than one thing: {', '.join(things)}")
        met |= new


def _shown(touring: Touring) -> Frame:
    """The frame, once it has been found fit to show."""
    frame, parts = tour_frame(touring, touring.run.settings), in_view(touring)
    scene, where = frame.scene, f"the beat '{touring.beat.name}' ({touring.stage})"
    require_readable(scene, touring.run.sim, where)
    require(1 <= len(scene.main) <= 2, f"There are {len(scene.main)} panels in {where}")
    said = plain(scene.status)
    for fault in faults(scene.status):
        require(False, f"{fault}: {said}")
    sentences = len(re.findall(r"[.!?]”?(?: |$)", said)) - bool(frame.tour and frame.tour.verdict)
    require(sentences <= 2, f"More than two sentences in {where}: {said}")
    require(len(said) <= MOST_CHARACTERS, f"Over {MOST_CHARACTERS} characters in {where}: {said}")
    for _, label in frame.tour.choices if frame.tour else ():
        require(len(plain(label)) <= MOST_IN_A_CHOICE, f"Too long for a button: {label}")
    for term in re.findall(f"{OPEN}term:([^{BODY}]*)", scene.status):
        require(_is_met(term, touring), f"In {where}, no beat has brought in 'word:{term}'")
    if touring is touring.entry and touring.beat.controls:
        offered = {
            *(name for name in parts if name in ("step", "play") or name.startswith("unit:")),
            *map(control_name, scene.actions),
            *(f"setting:{entry.name}" for entry in frame.inputs),
            *(f"crowd:{crowd.id}" for panel in scene.main for crowd in panel.crowds),
            *(f"surface:{panel.id}" for panel in scene.main),
        }
        require(offered & set(touring.beat.controls), f"No control is on screen in {where}")
    return frame


def _is_met(term: str, touring: Touring) -> bool:
    """A control, a readout or a panel brings its own name with it."""
    beats, text = touring.tour.beats[: touring.number], touring.run.sim.text
    names = [n for beat in beats for n in (*beat.brings, *beat.reveals, *beat.controls)]
    paths = {"setting": "settings.{}", "readout": "readouts.{}", "panel": "panels.{}.title"}
    labels = []
    for kind, _, name in (part.partition(":") for part in (*touring.tour.shows, *names)):
        path = paths.get(kind, "none").format(name)
        labels += [text.find(f"tour.{path}") or text.find(f"{path}.label") or text.find(path)]
    return f"word:{term}" in names or term.lower() in plain(str(labels)).lower()


def _played_out(touring: Touring) -> Touring:
    seconds, name = 0.0, touring.beat.name
    while touring.stage == "showing":
        seconds, touring = seconds + touring.pause, touring.send(Move("tick"))
        require(seconds <= MOST_SECONDS, f"Showing '{name}' takes over {MOST_SECONDS} seconds")
    require(touring.stage == "done", f"The beat '{name}' is not done by its solution")
    return touring


def _guesses(entry: Touring, solved: Touring) -> Iterator[tuple[Command | Move, ...]]:
    place, answer = entry.beat.guess, solved.answer
    if isinstance(place, Place) and isinstance(answer, tuple):
        panel = next(panel for panel in _shown(solved).scene.main if panel.id == place.panel)
        x, y = panel.x, panel.y
        inside = x.low <= answer[0] <= x.high and y.low <= answer[1] <= y.high
        require(inside, f"The answer of '{entry.beat.name}' lies outside its panel")
        unmoved = _played_out(entry.send(Move("guess")))
        require(unmoved.mistake, f"The marker of '{entry.beat.name}' starts at the answer")
        for point in (answer, (x.low, y.low), (x.high, y.high)):
            yield Drag(MARKER, 0, *point), Move("guess")
    elif place and (card := _shown(entry).tour):
        keys = [key for key, _ in card.choices]
        require(answer in keys, f"The answer of '{entry.beat.name}', {answer}, is not a choice")
        yield from ((Move("guess", key),) for key in keys)


def _strayed(touring: Touring, chance: random.Random) -> Touring:
    """After some random use of what the beat offers."""
    for _ in range(chance.randint(1, STRAY_COMMANDS) * bool(touring.beat.controls)):
        frame, sim = _shown(touring), touring.run.sim
        commands: list[Command] = [
            *on_screen(frame.scene, touring.run.settings, chance),
            *(Set(entry.name, value) for entry in frame.inputs for value in extremes(entry)),
            *map(Step, sim.units),
            *[Play()] * bool(sim.units),
        ]
        offered = [c for c in commands if control_of(c, sim) & set(touring.beat.controls)]
        touring = touring.send(chance.choice(offered)) if offered else touring
    return touring


def _beats(
    entry: Touring, chance: random.Random | None = None
) -> Iterator[tuple[Touring, Touring]]:
    """Each beat as it begins and as its solution leaves it."""
    for beat in entry.tour.beats:
        is_open = entry.stage != "done" or not beat.controls
        require(is_open, f"The beat '{beat.name}' is done as it begins")
        solved = _played_out(entry.send(Move("show")))
        yield entry, solved
        own = _strayed(entry, chance) if chance else entry
        own = _strayed(solved, chance) if chance and own.stage != "done" else own
        _shown(own)
        entry = (own if own.stage == "done" else solved).send(Move("next"))


def a_tour_can_be_finished_from_anywhere(sim: Sim[Any]) -> None:
    _tour_of(sim)
    opening = Touring.open(retracing(sim))
    for chance in (None, *map(random.Random, range(STRAYS))):
        for entry, solved in _beats(opening, chance):
            _shown(entry)
            _shown(solved)


def each_wrong_guess_has_its_own_reply(sim: Sim[Any]) -> None:
    _tour_of(sim)
    opening = Touring.open(retracing(sim))
    for chance in (None, random.Random(STRAYS)):
        for entry, solved in _beats(opening, chance):
            if not entry.beat.guess:
                continue
            ends = [_played_out(entry.send(*guess)) for guess in _guesses(entry, solved)]
            replies = {end.mistake: _shown(end).scene.status for end in ends}
            distinct = "" in replies and len(set(replies.values())) == len(replies) > 1
            require(distinct, f"The beat '{entry.beat.name}' needs one reply for each way to err")


def a_tour_is_rebuilt_from_its_log(sim: Sim[Any]) -> None:
    _tour_of(sim)
    *_, (last, _) = _beats(Touring.open(sim), random.Random(0))
    rebuilt = Touring.rebuilt(sim, json.loads(json.dumps(Packet().whole(last.log))))
    same = encoded(_shown(rebuilt).scene) == encoded(_shown(last).scene)
    require(same, "The tour's log leads to another picture")


CHECKS = (
    a_tour_brings_one_thing_at_a_time,
    a_tour_can_be_finished_from_anywhere,
    each_wrong_guess_has_its_own_reply,
    a_tour_is_rebuilt_from_its_log,
)
