"""Checkpoints, which the page holds so that a new worker need not replay a long run.

The journal stays the truth: a checkpoint only saves the part of its log that it has been through.
It also carries what no journal has, the work that Back leads to and that waits behind a level.
"""

import pickle
from dataclasses import replace
from time import perf_counter
from typing import Any, TypeAlias

from glassbox.engine.journal import Replay, rest_of
from glassbox.engine.pickling import Pickling
from glassbox.kit.cache import same
from glassbox.kit.run import Moment, Run
from glassbox.kit.settings import Form, Settings

LEAST_SECONDS = 0.25
"""Of Python's work between two checkpoints, and so about what a small state leaves to replay."""
MOST_SHARE = 0.015
"""Of Python's time. A state that is slow to save is saved less often."""
BYTES_A_SECOND = 2**20
"""So is a large one, since each is copied several times on its way to the page."""
MOST_MOMENTS, MOST_BYTES = 20, 2**20
"""Of Back, within a run. The last moments of that many earlier runs are kept as well."""

Moments: TypeAlias = tuple[Moment[Any], ...]


def _earlier(run: Run[Any]) -> Moments:
    """Each run that Back leads to, as it was left."""
    last = {m.restarts: m for m in run.past if m.restarts != run.now.restarts}
    return tuple(last.values())[-MOST_MOMENTS:]


def _recent(run: Run[Any]) -> Moments:
    now = run.now
    own = (moment for moment in run.past[-MOST_MOMENTS:] if moment.restarts == now.restarts)
    return (*(moment for moment in own if now.behind - moment.behind <= MOST_BYTES), now)


def _opens_alike(a: Settings, b: Settings) -> bool:
    def facts(settings: Settings) -> object:
        edits, texts = settings.edits, [*map(settings.text, settings.form.texts)]
        return settings.values, texts, edits and (edits.X.tolist(), edits.y.tolist())

    return facts(a) == facts(b)


def unhovered(run: Run[Any]) -> Run[Any]:
    return run.send(replace(run.now.hover, index=None)) if run.now.hover else run


class Checkpoints:
    def __init__(self) -> None:
        self.pickling = Pickling()
        self._saved_run = self._saved_work = b""
        self._oldest: Moment[Any] | None = None
        """Of the saved run."""
        self._work: object = (None, ())
        self._unsaved, self._interval = 0.0, LEAST_SECONDS

    def due(self, run: Run[Any], parked: Run[Any] | None, worked: float, pure: bool) -> bytes:
        """A checkpoint if one is due after that many more seconds of work, or else nothing.

        Once a learner's code has run, no state is `pure`, and none is saved: the original code
        must not carry on from numbers that it did not make. What was saved before stays good.
        """
        parked, earlier = parked if run.level else None, _earlier(run)
        changed, self._work = not same((parked, earlier), self._work), (parked, earlier)
        self._unsaved += worked
        had = self._saved_run
        if changed:
            waiting = (*_earlier(parked), *_recent(parked)) if parked else ()
            self._saved_work = self.pickling.dumps((waiting, earlier)) if pure else b""
        if pure and (changed or self._unsaved > self._interval or self._has_left(run)):
            self._save(run)
        if not changed and self._saved_run == had:
            return b""
        return pickle.dumps((self._saved_run, self._saved_work))

    def _has_left(self, run: Run[Any]) -> bool:
        oldest = self._oldest
        if oldest is None:
            return False
        return oldest.opening is not run.opening or rest_of(run.now.log, oldest.log) is None

    def _save(self, run: Run[Any]) -> None:
        began, recent = perf_counter(), _recent(run)
        level = run.level and run.level.name
        self._saved_run = self.pickling.dumps((level, recent)) if run.now.log else b""
        self._oldest = recent[0] if self._saved_run else None
        self._unsaved = 0
        for_time = (perf_counter() - began) / MOST_SHARE
        self._interval = max(LEAST_SECONDS, for_time, len(self._saved_run) / BYTES_A_SECOND)

    def resume(
        self, checkpoint: bytes, whole: Replay, free: Form
    ) -> tuple[Replay, Run[Any] | None]:
        """The shortest way to the end of the log, and the free play that was parked."""
        opening, log = whole.run, whole.log

        def form(in_level: bool) -> Form:
            return opening.settings.form if in_level else free

        self._work = None  # So that the page gets this worker's own checkpoint next.
        saved_run, saved_work = pickle.loads(checkpoint) if checkpoint else (b"", b"")
        level, recent = self.pickling.loads(saved_run, form) or (None, ())
        waiting, earlier = self.pickling.loads(saved_work, form) or ((), ())
        parked = unhovered(Run(opening.sim, None, waiting[-1], waiting[:-1])) if waiting else None

        same_level = level == (opening.level and opening.level.name)
        if recent and same_level and _opens_alike(recent[0].opening, opening.opening):
            for index, moment in reversed(list(enumerate(recent))):
                if (rest := rest_of(log, moment.log)) is not None:
                    run = replace(opening, now=moment, past=(*earlier, *recent[:index]))
                    return Replay(unhovered(run), rest), parked
        if earlier:
            now = replace(opening.now, restarts=earlier[-1].restarts + 1, behind=earlier[-1].behind)
            opening = replace(opening, now=now, past=earlier)
        return Replay(opening, log), parked
