"""A learner's way through a tour. Like a run, it is immutable, and its log rebuilds it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, TypeAlias

import numpy as np

from glassbox.kit import events
from glassbox.kit.events import Command, Drag, Play, Step, Tap, command_from
from glassbox.kit.run import Run, logged, supersedes
from glassbox.kit.sim import Sim
from glassbox.kit.tour import Beat, Choose, Place, Point, Tour

MARKER = "tour-marker"
"""The id of the crowd that a `Place` adds."""
BETWEEN_COMMANDS, LEAST_PAUSE = 0.6, 0.08

Direction: TypeAlias = Literal["open", "next", "back", "again", "guess", "show", "tick", "finish"]
Stage: TypeAlias = Literal["task", "guess", "showing", "stuck", "done"]


@dataclass(frozen=True)
class Move:
    """Of the solution, "show" starts it, "tick" takes it on, and "finish" does all the rest."""

    move: Direction
    choice: str = ""


Log: TypeAlias = tuple[tuple[Command | Move, int], ...]


def control_of(command: Command, sim: Sim[Any]) -> set[str]:
    """The names of the controls that can give this command."""
    match command:
        case Step(unit):
            return {"play", "step" if unit in ("", *sim.units[:1]) else f"unit:{unit}"}
        case Play():
            return {"play"}
        case events.Set(name):
            return {f"setting:{name}"}
        case events.Press(name):
            return {f"button:{name}"}
        case events.Enter(name):
            return {f"field:{name}"}
        case events.Type(name):
            return {f"box:{name}"}
        case Tap(name) | events.Stroke(name):
            return {f"surface:{name}"}
        case Drag(name) | events.Pick(name) | events.Hover(name) | events.Remove(name):
            return {f"crowd:{name}", f"surface:{name}"}
    return set()


@cache
def toured(sim: Sim[Any]) -> Sim[Any]:
    """The sim as its tour shows it."""
    return replace(sim, view=sim.tour.view) if sim.tour and sim.tour.view else sim


@dataclass(frozen=True, eq=False)
class Touring:
    tour: Tour[Any]
    run: Run[Any]
    number: int = 1
    log: Log = ()
    began: "Touring | None" = None
    """This beat as it began, once something has happened in it."""
    previous: "Touring | None" = None
    """The beat before, as it was left."""
    achieved: "Touring | None" = None
    """Where the task was last done, if the learner has played on from there."""
    guess: str | Point | None = None
    """Empty if the learner asked to be shown without guessing."""
    marker: Point | None = None
    script: tuple[Command, ...] = ()
    """What is still to be shown of the solution."""

    @staticmethod
    def open(sim: Sim[Any]) -> "Touring":
        if sim.tour is None:
            raise ValueError("This sim has no tour.")
        return Touring(sim.tour, Run.of(toured(sim), **sim.tour.settings))._prepared()

    @staticmethod
    def rebuilt(sim: Sim[Any], log: list[tuple[Mapping[str, Any], int]]) -> "Touring":
        touring = Touring.open(sim)
        for message, count in log:
            is_move = message["kind"] == "Move"
            move = Move(message["move"], message.get("choice", "")) if is_move else None
            touring = touring.send(*[move or command_from(message)] * count)
        return touring

    @property
    def beat(self) -> Beat[Any]:
        return self.tour.beats[self.number - 1]

    @property
    def entry(self) -> "Touring":
        return self.began or self

    @property
    def states(self) -> tuple[Any, Any]:
        return self.entry.run.state, self.run.state

    @cached_property
    def is_done(self) -> bool:
        with np.errstate(all="ignore"):
            return bool(self.beat.done and self.beat.done(*self.states))

    @property
    def stage(self) -> Stage:
        if self.script:
            return "showing"
        if self.beat.guess:
            return "guess" if self.guess is None else "done"
        if self.is_done or not self.beat.controls:
            return "done"
        ended = self.began and self.run.sim.units and not self.run.can_step
        return "stuck" if ended and {"step", "play"} & set(self.beat.controls) else "task"

    @property
    def passed(self) -> "Touring | None":
        """Where Next goes on from, if it may. A task that was done once stays done."""
        return self if self.stage == "done" else self.achieved

    @property
    def answer(self) -> str | Point:
        """Of a guess, once the solution has run."""
        return self.beat.guess.answer(*self.states) if self.beat.guess else ""

    @property
    def miss(self) -> float:
        """Of a marker. Along one axis it has a sign."""
        place, guess, answer = self.beat.guess, self.guess, self.answer
        if not isinstance(place, Place) or not isinstance(guess, tuple) or isinstance(answer, str):
            return 0
        across, up = guess[0] - answer[0], guess[1] - answer[1]
        return {"x": across, "y": up, "xy": math.hypot(across, up)}[place.drag]

    @property
    def mistake(self) -> str:
        """The key of the reply to a wrong guess, or empty."""
        asked = self.beat.guess
        if isinstance(asked, Place) and abs(self.miss) > asked.within:
            return "far" if asked.drag == "xy" else "high" if self.miss > 0 else "low"
        return str(self.guess) if isinstance(asked, Choose) and self.guess != self.answer else ""

    @property
    def pause(self) -> float:
        """Seconds until the next tick."""
        playing = self.script[:1] == (Play(),)
        return max(LEAST_PAUSE, 1 / self.beat.per_second) if playing else BETWEEN_COMMANDS

    def send(self, *commands: Command | Move) -> "Touring":
        """Whatever the beat does not offer just now is passed over, as after a double click."""
        touring = self
        for command in commands:
            moved = touring._move(command) if isinstance(command, Move) else touring._use(command)
            touring = moved or touring
        return touring

    def playing(self, unit: str = "") -> Iterator["Touring"]:
        """After each further step, until the run stops or the beat is newly done."""
        touring = self
        while touring.is_done <= self.is_done:
            touring, last = touring.send(Step(unit or self.beat.unit)), touring
            if touring is last:
                return
            yield touring

    def _after(self, command: Command | Move, **changes: Any) -> "Touring":
        log = self.log[:-1] if self.log and supersedes(command, self.log[-1][0]) else self.log
        return replace(self, log=logged(log, command), began=self.entry, **changes)

    def _use(self, command: Command) -> "Touring | None":
        place = self.beat.guess
        if isinstance(place, Place) and self.stage == "guess" and isinstance(command, Drag | Tap):
            x, y = self.marker or place.start(self.run.state)
            marker = command.x if "x" in place.drag else x, command.y if "y" in place.drag else y
            return self._after(command, marker=marker)
        if self.script or control_of(command, self.run.sim).isdisjoint(self.beat.controls):
            return None
        if isinstance(command, Play):
            return [self, *self.playing()][-1]
        run = self.run.send(command)
        at_rest = self.is_done and getattr(self.log[-1][0], "done", True) if self.began else False
        achieved = replace(self, achieved=None) if at_rest else self.achieved
        return None if run is self.run else self._after(command, run=run, achieved=achieved)

    def _move(self, move: Move) -> "Touring | None":
        asked, stage = self.beat.guess, self.stage
        match move.move:
            case "next" if self.passed and self.number < len(self.tour.beats):
                left = self.passed
                log = logged(left.log, move)
                return Touring(self.tour, left.run, self.number + 1, log, previous=left)._prepared()
            case "back":
                return self.previous
            case "again":
                return self.entry
            case "guess" if stage == "guess":
                placed = isinstance(asked, Place) and (self.marker or asked.start(self.run.state))
                return self._after(move, guess=placed or move.choice, script=(*self.beat.solution,))
            case "show" if stage not in ("showing", "done"):
                return self.entry._after(move, guess="", script=(*self.beat.solution,))
            case "tick" if self.script:
                return self._ticked()
            case "finish":
                return self._finished()
        return None

    def _prepared(self) -> "Touring":
        run, settings = self.run, self.beat.settings
        if settings is not None:
            run = Run.of(run.sim, **{**self.tour.settings, **settings})
        return replace(self, run=run.send(*self.beat.prepare))

    def _ticked(self) -> "Touring":
        command, ticked = self.script[0], self._after(Move("tick"))
        if not isinstance(command, Play):
            return replace(ticked, run=self.run.send(command), script=self.script[1:])
        for _ in range(round(self.beat.per_second * self.pause)):
            ticked = replace(ticked, run=ticked.run.send(Step(self.beat.unit)))
            if ticked.is_done or not ticked.run.can_step:
                return replace(ticked, script=self.script[1:])
        return ticked

    def _finished(self) -> "Touring":
        touring = self
        while touring.script:
            touring = touring._ticked()
        return touring
