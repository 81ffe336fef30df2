"""The worker's side of the protocol: a JSON request in, a packet out. It knows no browser."""

import json
import operator
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

import numpy as np

from glassbox.data.dataset import DataError
from glassbox.data.files import NotFetched
from glassbox.engine import protocol
from glassbox.engine.checkpoints import Checkpoints, unhovered
from glassbox.engine.console import Console
from glassbox.engine.frame import Frame, frame_of
from glassbox.engine.hibernation import Work, frozen, thawed
from glassbox.engine.journal import Replay, log_of, opening_of
from glassbox.engine.links import journal_of
from glassbox.engine.stopwatch import Stopwatch
from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import Move, Touring
from glassbox.engine.wire import Packet
from glassbox.kit.run import Run
from glassbox.kit.settings import Form, Settings
from glassbox.kit.sim import Sim
from glassbox.kit.specs import Choice, Number, SettingError, shortened
from glassbox.kit.text import KIT_TEXT

HIDEABLE = ("tour", "levels", "speed", "guide", "code", "data", "save", "language")
"""What `hide=` takes besides the names of settings."""
_UNDONE = ("run", "free", "form", "tab", "parked", "touring", "shared", "_replay")
"""What a request that fails must leave as it was."""
SWELLING_BYTES = 64 * 2**20
"""Of memory taken since a learner's code first ran: about as much as a new worker needs."""
RESERVE_BYTES = 8 * 2**20


def _explain(error: BaseException) -> protocol.Problem:
    traceback.print_exception(error)
    return {"message": KIT_TEXT("problem.python", error=f"{type(error).__name__}: {error}")}


class Host:
    """Holds one sim's run and answers the shell."""

    run: Run[Any]
    free: Settings
    """The settings of free play, which wait here while a level is open."""

    def __init__(
        self,
        sim: Sim[Any],
        service: Callable[[str], object] | None = None,
        *,
        strict: bool = False,
        checkpoints: bool = False,
        report: Callable[[bool | float], None] = lambda _: None,
        memory: Callable[[], int] = lambda: 0,
    ) -> None:
        self.sim = sim
        self.service = service
        """Gives, by name, what answers an "ask": its functions take this host first."""
        self.strict = strict
        """Let errors through with their tracebacks, as a build or a test wants."""
        self.form: Form = sim.form
        """Of free play. The learner's own table gives it one more source of rows."""
        self.notes: list[str] = []
        self.sources: dict[str, str] = {}
        """The learner's source for each edited module that is running, by module name."""
        self.touched = False
        """Code of the learner's has run in this Python, so some of it may still be in force."""
        self.unpatch: Callable[[], None] | None = None
        """Puts all modules back as they were before that."""
        self.reserve: list[object] = []
        """Memory held back from a learner's code, so that there is room to say that it ran out."""
        self.stopwatch = Stopwatch(report)
        self.progress: Callable[[float], None] = report
        """Tells the page the share of a long request that is done."""
        self.explain: Callable[[BaseException], protocol.Problem] = _explain
        self.tab = ""
        """The tab in view, if it is one that is worked out only then."""
        self.parked: Run[Any] | None = None
        """Free play with something hand-made in it, while a level is open."""
        self.touring: Touring | None = None
        """While there is one, it gets the input, and `run` waits."""
        self.shared = False
        """The run came from a link, and stays so until a level is entered afresh."""
        self._shown: Frame | None = None
        self._replay: Replay | None = None
        self._checkpoints = Checkpoints() if checkpoints else None
        self._memory = memory
        """Gives the bytes by which the worker's memory has grown. It never shrinks."""
        self._untouched: tuple[Work | None, int] = None, 0
        """The work and the memory, before any code of the learner's ran."""

    def handle(self, request: str, attachment: bytes = b"") -> bytes:
        """A request that fails is answered too, and leaves the run as it was.

        Only one that needs a data file raises, so that it can be made again once that is here.
        """
        before, packet, console = dict(vars(self)), Packet(), Console()
        reply: protocol.Reply = {"notes": [], "printed": ""}
        self.notes, began = [], time.perf_counter()
        asked, exhausted = None, False
        try:
            with redirect_stdout(console), redirect_stderr(console):
                asked = protocol.request_from(json.loads(request))
                if self.touched or isinstance(asked, protocol.AskRequest):
                    self.reserve[:] = [np.empty(RESERVE_BYTES, np.uint8)]
                reply["answer"] = packet.whole(self._answer(asked, attachment))
                self.free = self.free if self.run.level else self.run.settings
                frame = self._frame()
            if self.touched and not (self._shown and self._shown.won):
                frame = replace(frame, won=False)
            if self._checkpoints and not self._replay:
                worked = time.perf_counter() - began
                if due := self._checkpoints.due(self.run, self.parked, worked, not self.touched):
                    reply["checkpoint"] = packet.whole(np.frombuffer(due, np.uint8))
            reply["patch"] = packet.patch(self._shown, frame)
            self._shown = frame
        except BaseException as error:  # A learner's code can raise anything, SystemExit too.
            self.reserve.clear()
            vars(self).update({k: before[k] for k in _UNDONE if k in before})
            if self.strict or isinstance(error, NotFetched):
                raise
            self._replay, exhausted = None, isinstance(error, MemoryError)
            reply = {"notes": [], "printed": ""}
            if isinstance(error, SettingError | DataError):
                reply["refusal"] = str(error)
            else:
                reply["problem"] = self.explain(error)
        finally:
            self.stopwatch.rest()
        if self.touched:
            self._tell_of_edits(reply, exhausted)
        elif "patch" in reply:
            self._untouched = self._work, self._memory()
        ending = "spent" in reply or isinstance(asked, protocol.SleepRequest)
        if ending and (data := self._frozen()):
            reply["frozen"] = packet.whole(np.frombuffer(data, np.uint8))
        return packet.pack({**reply, "notes": self.notes, "printed": console.text})

    def _tell_of_edits(self, reply: protocol.Reply, exhausted: bool) -> None:
        reply["touched"] = True
        if self._memory() - self._untouched[1] > SWELLING_BYTES:
            reply["swollen"] = True
            if exhausted or not self.sources:
                reply["spent"] = True
            if exhausted and self.sources:
                problem = reply["problem"]
                problem["message"] = KIT_TEXT("problem.replaced", problem=problem["message"])

    @property
    def _work(self) -> Work:
        return Work(*(getattr(self, name) for name in Work._fields))

    def _frozen(self) -> bytes:
        """The original code must not carry on from numbers that a learner's code may have made."""
        work, pure = self._work, self._untouched[0]
        if not (self._checkpoints and pure and all(map(operator.is_, work, pure))):
            return b""
        return frozen(work, self.sim, self.form, self._checkpoints.pickling)

    def _wake(self, data: bytes) -> bool:
        work = self._checkpoints and thawed(data, self.sim, self.form, self._checkpoints.pickling)
        if work:
            vars(self).update(work._asdict(), run=unhovered(work.run))
        return bool(work)

    def _frame(self) -> Frame:
        if self.touring:
            return tour_frame(self.touring, self.free)
        return frame_of(self.run, self.free, bool(self.sources), self.tab, self.shared)

    def _answer(self, request: protocol.Request, attachment: bytes) -> object:
        match request:
            case protocol.OpenRequest(query=query):
                self._open(dict(query))
            case protocol.ResumeRequest(journal={"in_tour": True} as journal):
                self.free = replace(self.free, typed=journal["free_texts"])
                self.run, self.touring = self._entry(0), Touring.rebuilt(self.sim, journal["log"])
            case protocol.ResumeRequest(journal=journal, seconds=seconds):
                self._resume(journal, attachment)
                return self._replay_for(seconds)
            case protocol.LinkRequest(run=run, seconds=seconds):
                self._resume(journal_of(run, self.sim), b"")
                return self._replay_for(seconds)
            case protocol.ReplayRequest(seconds=seconds, stop=stop):
                return self._replay_for(seconds, stop)
            case protocol.SleepRequest():
                pass
            case protocol.WakeRequest():
                return self._wake(attachment)
            case protocol.LevelRequest(level=level):
                self._enter(level)
            case protocol.TourRequest(move="open"):
                self.touring = Touring.open(self.sim)
            case protocol.TourRequest(move=move, choice=choice):
                self.touring = self.touring and self.touring.send(Move(move, choice))
            case protocol.SendRequest(commands=commands) if self.touring:
                self.touring = self.touring.send(*commands)
            case protocol.SendRequest(commands=commands):
                self.run = self.run.send(*commands)
            case protocol.TabRequest(tab=tab):
                self.tab = tab
            case protocol.PlayRequest(unit=unit, count=count, seconds=seconds):
                self._play(unit, count, seconds)
            case protocol.AskRequest(service=service, name=name, args=args) if self.service:
                extra = {"attachment": attachment} if attachment else {}
                return getattr(self.service(service), name)(self, **args, **extra)
            case _:
                raise ValueError(f"Unknown request: {shortened(request)}")
        return None

    def _open(self, query: dict[str, str]) -> None:
        page = Form(
            (
                Number("level", low=0, high=len(self.sim.levels), step=1, default=0),
                Choice("theme", options=("light", "dark"), default="light"),
                *[Choice("tour", options=("0", "1", "once"), default="0")] * bool(self.sim.tour),
            ),
            rows=None,
        )
        asked = {name: query.pop(name) for name in page.specs if name in query}
        level = page.read(asked, notes=self.notes).integer("level")
        hidden = [name for name in map(str.strip, query.pop("hide", "").split(",")) if name]
        self.form = replace(self.form, hidden=frozenset(hidden))
        for name in hidden:
            if name not in (*self.form.specs, *HIDEABLE):
                self.notes.append(KIT_TEXT("refused.unknown", name=shortened(name)))
        self.free = self.form.read_link(query, self.notes)
        self.run = self._entry(level)

    def _entry(self, level: int) -> Run[Any]:
        return Run.of_level(self.sim, level) if level else Run.open(self.sim, self.free)

    def _enter(self, level: int) -> None:
        self.touring, self.shared = None, False
        if not self.run.level:
            self.parked = self.run if self.run.by_hand else None
        self.run = self.parked if self.parked and not level else self._entry(level)

    def _resume(self, journal: Mapping[str, Any], checkpoint: bytes) -> None:
        self.run, log = opening_of(journal, self.sim, self.form), log_of(journal)
        self.shared = journal["shared"]
        if self.run.level:
            self.free = replace(self.free, typed=journal.get("free_texts", {}))
        self._replay = Replay(self.run, log)
        if self._checkpoints:
            self._replay, self.parked = self._checkpoints.resume(
                checkpoint, self._replay, self.form
            )

    def _replay_for(self, seconds: float, stop: bool = False) -> float | None:
        """The share that is done, until the run has been rebuilt or `stop` ends it part-way."""
        if self._replay is None:
            raise ValueError("No replay is under way.")
        self._replay = self._replay if stop else self._replay.after(seconds)
        if self._replay.share < 1 and not stop:
            return self._replay.share
        self.run, self._replay = self._replay.run, None
        return None

    def _play(self, unit: str, count: int, seconds: float) -> None:
        """Up to `count` steps, but no longer than the shell can wait for its next picture."""
        deadline = time.perf_counter() + seconds
        for done, now in enumerate((self.touring or self.run).playing(unit), start=1):
            if isinstance(now, Touring):
                self.touring = now
            elif isinstance(now, Run):
                self.run = now
            if done >= count or time.perf_counter() > deadline:
                break
