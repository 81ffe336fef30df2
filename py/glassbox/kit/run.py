"""The one loop. The page, the command line, the tests and the answer keys all go through it."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Generic, TypeVar

import numpy as np

from glassbox.kit.added import without_added
from glassbox.kit.events import (
    Back,
    Command,
    Drag,
    Event,
    Hover,
    Pick,
    Play,
    Reset,
    RestoreData,
    Set,
    Step,
    Stroke,
    Type,
)
from glassbox.kit.scene import Scene, Tab
from glassbox.kit.settings import Settings
from glassbox.kit.sim import ENDINGS, UNDER_WAY, Level, S, Sim
from glassbox.kit.specs import SettingError, Value
from glassbox.kit.text import KIT_TEXT
from glassbox.kit.typed import as_text, common_ends
from glassbox.kit.weight import bytes_only_in

E = TypeVar("E")
BACK_LIMIT = 200
"""How many times in a row Back can be pressed."""
BACK_BYTES = 8 * 2**20
"""What the states behind Back may take up. The latest is kept whatever its size."""
WEIGH_EVERY = 97
"""Steps in a row weigh much the same. A prime does not fall in with a sim's own rhythm."""


@dataclass(frozen=True)
class Moment(Generic[S]):
    state: S
    opening: Settings
    restarts: int = 0
    """How many restarts came before it. Back can lead across one."""
    log: tuple[tuple[Event, int], ...] = ()
    """The events since the opening, each with how many times in a row it came."""
    won: bool = False
    forfeited: bool = False
    hover: Hover | None = None
    behind: int = 0
    """The bytes of all the moments that have led to it, each without what the next one shares."""


@dataclass(frozen=True, eq=False)
class Run(Generic[S]):
    """A run so far. It is immutable, so an error half-way through an event loses nothing."""

    sim: Sim[S]
    level: Level[S] | None
    """None in free play."""
    now: Moment[S]
    """`now.won` says whether the level has been won."""
    past: tuple[Moment[S], ...] = ()
    before_last: Moment[S] | None = None
    """Where the last event started from, so that the next move of the same drag can replace it."""

    @staticmethod
    def open(sim: Sim[S], settings: Settings, level: Level[S] | None = None) -> "Run[S]":
        with np.errstate(all="ignore"):
            state = sim.start(settings)
            for event in level.prepare if level else ():
                state = state if isinstance(event, Type) else _updated(sim, state, event)
        return Run(sim, level, Moment(state, settings))

    @staticmethod
    def of(sim: Sim[S], **settings: Value) -> "Run[S]":
        """Free play with these settings."""
        return Run.open(sim, sim.form.read(settings))

    @staticmethod
    def of_level(sim: Sim[S], number: int) -> "Run[S]":
        """The entry state of a level, counted from 1."""
        level = sim.levels[number - 1]
        locked = frozenset(
            name
            for name, spec in sim.form.specs.items()
            if name not in level.open and spec.effect != "display"
        )
        form = replace(sim.form, rows=without_added(sim.rows), in_level=True, locked=locked)
        settings = replace(form.read(level.settings), typed=_prepared_texts(level))
        return Run.open(sim, settings, level)

    @property
    def state(self) -> S:
        """The sim's own state."""
        return self.now.state

    @property
    def settings(self) -> Settings:
        """As they are now."""
        return self.state.settings

    @property
    def opening(self) -> Settings:
        """The settings that it started with."""
        return self.now.opening

    @property
    def by_hand(self) -> bool:
        """Whether it holds more than steps and settings would give again."""
        return any(not isinstance(event, Step | Set | Type) for event, _ in self.now.log)

    @property
    def was_typed_in(self) -> bool:
        """Whether a text box has held anything but what the sim or the level put there."""
        given = {**self.opening.form.texts, **(_prepared_texts(self.level) if self.level else {})}
        opened_on_own = any(text != given.get(box) for box, text in self.opening.typed.items())
        return opened_on_own or any(isinstance(event, Type) for event, _ in self.now.log)

    @property
    def can_step(self) -> bool:
        """Whether Step and Play would do anything."""
        allowed = self.level is None or self.level.steps
        return allowed and bool(self.sim.units) and self.state.status in UNDER_WAY

    @property
    def loss(self) -> str:
        """Why the level is lost, or nothing."""
        level, status = self.level, self.state.status
        if level is None or self.now.won:
            return ""
        if level.lost and (reason := level.lost(self.state)):
            return reason
        stepped = any(isinstance(event, Step) for event, _ in self.now.log)
        ended = stepped and status not in UNDER_WAY if self.sim.units else status in ENDINGS
        if not (self.now.forfeited or (ended and not level.goes_on)):
            return ""
        cause = "limit" if self.now.forfeited else "ended"
        own = f"levels.{level.name}.{cause}"
        return self.sim.text(own if self.sim.text.find(own) else f"lost.{cause}", **level.facts)

    @property
    def lapse(self) -> str | None:
        """After a win: None while the goal is still met, or else the level's reason, if any."""
        with np.errstate(all="ignore"):
            if self.level is None or self.level.won(self.state):
                return None
            return self.level.lost(self.state) if self.level.lost else ""

    @cached_property
    def scene(self) -> Scene:
        """With every tab worked out."""
        return self.scene_with(*(tab.id for tab in self._viewed.tabs))

    def scene_with(self, *tabs_in_view: str) -> Scene:
        def worked_out(tab: Tab) -> Tab:
            if not callable(tab.blocks):
                return tab
            with np.errstate(all="ignore"):
                return replace(tab, blocks=tab.blocks() if tab.id in tabs_in_view else None)

        return replace(self._viewed, tabs=tuple(map(worked_out, self._viewed.tabs)))

    @cached_property
    def _viewed(self) -> Scene:
        with np.errstate(all="ignore"):
            scene, level = self.sim.view(self.state), self.level
            if level is None:
                # Reset keeps edited rows, so it may seem to have done nothing.
                kept = self.opening.edits is not None and not self.now.log
                return replace(scene, hint=KIT_TEXT("edits.kept")) if kept else scene
            # A hint for free play may name a fixed setting, or pull against the goal.
            advice = level.advice(self.state) if level.advice and not self.now.forfeited else ""
        hint = advice or self.sim.text(f"levels.{level.name}.hint", **level.facts)
        return replace(scene, hint=hint)

    def send(self, *commands: Command) -> "Run[S]":
        """The run after these commands, as in `run.send(Set("seed", 2), Play())`."""
        run = self
        for command in commands:
            run = run._take(command)
        return run

    def steps(self, count: int) -> "Run[S]":
        """The run after so many presses of Step, or at its end if that comes first."""
        return self.send(*[Step()] * count)

    def playing(self, unit: str = "") -> Iterator["Run[S]"]:
        """The run after each further step, until it stops or the level is newly won."""
        run = self
        while run.can_step and run.now.won == self.now.won:
            run = run._take(Step(unit))
            yield run

    def _take(self, command: Command) -> "Run[S]":
        match command:
            case Step(unit):
                return self._record(Step(unit or self.sim.units[0])) if self.can_step else self
            case Play():
                run = self
                for run in self.playing(self.sim.paces[-1].unit):  # noqa: B007 (the last is wanted)
                    pass
                return run
            case Back():
                return self._back()
            case Reset():
                return self._restart(self.settings, self.by_hand)
            case RestoreData():
                return self._restart(self.settings.with_data(None), self.by_hand)
            case Set(name, value):
                return self._set(name, value)
            case Type():
                return self._type(command)
            case Hover():
                state = self.sim.update(self.state, command)
                return replace(self, now=replace(self.now, state=state, hover=command))
            case _:
                return self._record(command)

    def _set(self, name: str, value: Value) -> "Run[S]":
        if not self.settings.is_open(name):
            raise SettingError(KIT_TEXT("refused.locked", name=name))
        form = self.settings.form
        settings = form.read({name: value}, before=self.settings)
        if settings.values == self.settings.values:
            return self
        if form.specs[name].effect == "restart":
            return self._restart(settings, bool(self.now.log))
        return self._record(Set(name, settings.values[name]))

    def _type(self, event: Type) -> "Run[S]":
        box = next((box for box in self.sim.boxes if box.name == event.box), None)
        if box is None:
            raise SettingError(KIT_TEXT("refused.no_box", name=event.box))
        old = self.settings.text(box.name)
        text = old[: event.head] + as_text(event.text) + old[len(old) - event.tail :]
        if len(text) > box.limit:
            raise SettingError(KIT_TEXT("refused.too_long", count=len(text), limit=box.limit))
        if box.effect == "live":
            return self._record(Type(box.name, text))
        if text == old:
            return self
        # Back must not take typing away, so it cannot lead to a run on another text.
        return replace(self._restart(self.settings.with_text(box.name, text), False), past=())

    def _restart(self, settings: Settings, worth_keeping: bool) -> "Run[S]":
        """Back leads to the run that this replaces if that held work, or to the last that did."""
        now = self.now
        fresh = Run.open(self.sim, settings, self.level)
        if worth_keeping or settings.edits is not self.settings.edits:
            behind = now.behind + bytes_only_in(now.state, fresh.state)
            past = self._past_with(now, behind)
        else:
            past = tuple(moment for moment in self.past if moment.restarts < now.restarts)
            behind = (*self.past, now)[len(past)].behind
        moment = replace(fresh.now, restarts=now.restarts + 1, behind=behind)
        return replace(fresh, now=moment, past=past)

    def _past_with(self, moment: Moment[S], behind: int) -> tuple[Moment[S], ...]:
        first = max(0, len(self.past) + 1 - BACK_LIMIT)
        if self.past and behind - self.past[first].behind > BACK_BYTES:
            first = bisect_left(self.past, behind - BACK_BYTES, first, key=attrgetter("behind"))
        return (*self.past[first:], moment) if self.sim.undo else ()

    def _weight(self, times: int, following: S) -> int:
        """Of the present state, once an event has followed it for that many times in a row."""
        # States change most early on, so each power of two is weighed as well.
        if self.past and times.bit_count() > 1 and times % WEIGH_EVERY:
            return self.now.behind - self.past[-1].behind
        return bytes_only_in(self.state, following) if self.sim.undo else 0

    def _record(self, event: Event) -> "Run[S]":
        base, past, behind = self.now, self.past, self.now.behind
        if self.before_last and supersedes(event, self.now.log[-1][0]):
            base = self.before_last
        with np.errstate(all="ignore"):
            state = _updated(self.sim, base.state, event)
        if state is self.state:
            return self
        only_chooses = isinstance(event, Pick) and state.settings is base.state.settings
        if isinstance(event, Type):
            event = _as_edit(event, base.state.settings.text(event.box))
        log = logged(base.log, event)
        if base is self.now and not (only_chooses or isinstance(event, Set | Type)):
            behind += self._weight(log[-1][1], state)
            past = self._past_with(base, behind)
        won, forfeited = self.now.won, base.forfeited
        if self.level and not won:
            if self.level.limit and isinstance(event, Step):
                forfeited = forfeited or not self.level.limit(state)
            won = not forfeited and bool(self.level.won(state))
        now = Moment(state, base.opening, base.restarts, log, won, forfeited, base.hover, behind)
        return Run(self.sim, self.level, now, past, base)

    def _back(self) -> "Run[S]":
        """Undo a step, an edit or a restart. Live sliders and typed text stay as they are."""
        if not self.past:
            return self
        moment = self.past[-1]
        run = Run(self.sim, self.level, moment, self.past[:-1])
        if moment.hover:
            run = run.send(replace(moment.hover, index=None))
        since = self.now.log[len(moment.log) :] if moment.restarts == self.now.restarts else ()
        typed = {event.box for event, _ in since if isinstance(event, Type)}
        return run.send(
            *(event for event, _ in since if isinstance(event, Set)),
            *(
                Type(box, text)
                for box, text in self.settings.typed.items()
                if text != moment.state.settings.text(box)
                and (box in typed or moment.restarts != self.now.restarts)
            ),
        )


def logged(log: tuple[tuple[E, int], ...], event: E) -> tuple[tuple[E, int], ...]:
    repeated = bool(log) and log[-1][0] == event
    return (*log[:-1], (event, log[-1][1] + 1)) if repeated else (*log, (event, 1))


def _prepared_texts(level: Level[S]) -> dict[str, str]:
    return {event.box: event.text for event in level.prepare if isinstance(event, Type)}


def _updated(sim: Sim[S], state: S, event: Event) -> S:
    if isinstance(event, Set):
        state = replace(state, settings=state.settings.changed(**{event.name: event.value}))
    elif isinstance(event, Type):
        state = replace(state, settings=state.settings.with_text(event.box, event.text))
    elif event == Step():
        event = Step(sim.units[0])
    return sim.update(state, event)


def _as_edit(event: Type, old: str) -> Type:
    head, tail = common_ends(old, event.text)
    return Type(event.box, event.text[head : len(event.text) - tail], head=head, tail=tail)


def supersedes(event: object, last: object) -> bool:
    """A slider, a held item, a pen or a text box sends a stream, of which only the last counts."""
    if isinstance(event, Set) and isinstance(last, Set):
        return event.name == last.name
    if isinstance(event, Drag) and isinstance(last, Drag):
        return not last.done and (event.crowd, event.index) == (last.crowd, last.index)
    if isinstance(event, Stroke) and isinstance(last, Stroke):
        so_far = len(last.x)
        return last == Stroke(event.panel, event.x[:so_far], event.y[:so_far], done=False)
    if isinstance(event, Type) and isinstance(last, Type):
        return event.box == last.box
    return False
