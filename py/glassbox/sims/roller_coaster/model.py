"""The state of a ride. Each ball's whole track is worked out ahead, for the dotted line."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox import kit
from glassbox.ml import landscapes

from . import loop
from .loop import Ball
from .parks import PARKS, kind_of, least_loss

OPTIMIZERS = ("plain", "momentum", "rmsprop", "adam")
GLIMPSE = 300
"""While the start is held, all the tracks together look only this many steps ahead."""
STATUSES = {"flown": "diverged", "oscillating": "capped", "creeping": "capped"}
"""By ending. The other endings (global, local, saddle and peak) are all "converged"."""


class Track(NamedTuple):
    """One ball from its start to its end, if the sliders stay as they are."""

    optimizer: str
    balls: list[Ball]
    x: kit.Array
    y: kit.Array
    loss: kit.Array
    last: int
    ending: str
    """"unknown" for a track that was cut short, to keep up with a drag."""

    def at(self, step: int) -> Ball:
        return self.balls[min(step, self.last)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Ride(kit.State):
    riding: kit.Loop[loop.Riders]
    tracks: tuple[Track, ...]

    @property
    def step(self) -> int:
        return self.riding.now.step

    @property
    def racing(self) -> bool:
        return len(self.tracks) > 1

    @property
    def track(self) -> Track:
        """The one that the readouts follow."""
        return self.tracks[OPTIMIZERS.index(self.settings.word("optimizer")) if self.racing else 0]

    @property
    def ball(self) -> Ball:
        return self.riding.now.balls[self.settings.word("optimizer")]

    @property
    def ending(self) -> str:
        return self.track.ending if self.step >= self.track.last else ""


def is_oscillating(balls: list[Ball]) -> bool:
    """The ball ends up far less distant than the length of its moves would carry it."""
    first, last = balls[0], balls[-1]
    progress = math.hypot(last.x.p - first.x.p, last.y.p - first.y.p)
    return progress < 0.3 * sum(ball.speed for ball in balls[1:])


def laid(name: str, so_far: list[Ball], eta: float, mu: float, until: int = 0) -> Track:
    landscape, balls, ball = getattr(landscapes, name), so_far.copy(), so_far[-1]
    for _ in range(ball.step, until or PARKS[name].most_steps):
        if ball.stopped:
            break
        balls.append(ball := loop.roll(ball, landscape, eta, mu))
    restless = "oscillating" if is_oscillating(balls[-80:]) else "creeping"
    ending = ball.stopped or ("unknown" if until else restless)
    if ending == "settled":
        ending = kind_of(name, ball.x.p, ball.y.p, ball.loss, least_loss(name))
    x, y, loss = np.array([[b.x.p for b in balls], [b.y.p for b in balls], [b.loss for b in balls]])
    return Track(ball.optimizer, balls, x, y, loss, ball.step, ending)


def sliders(settings: kit.Settings) -> tuple[float, float]:
    return settings.number("learning_rate"), settings.number("momentum")


def start(settings: kit.Settings, held: bool = False) -> Ride:
    name, x, y = settings.word("landscape"), settings.number("start_x"), settings.number("start_y")
    optimizers = OPTIMIZERS if settings.flag("race") else (settings.word("optimizer"),)
    riding = kit.Loop.of(loop.start, name, x=x, y=y, optimizers=optimizers)
    until = GLIMPSE // len(optimizers) if held else 0
    tracks = (laid(name, [ball], *sliders(settings), until) for ball in riding.now.balls.values())
    return Ride(settings=settings, riding=riding, tracks=tuple(tracks))


def can_tap(settings: kit.Settings) -> bool:
    return settings.is_offered("start_x") and settings.is_offered("start_y")


def update(state: Ride, event: kit.Event) -> Ride:
    settings, (eta, mu) = state.settings, sliders(state.settings)
    match event:
        case kit.Step() if any(track.ending == "unknown" for track in state.tracks):
            return update(start(settings), event)
        case kit.Step():
            riding = state.riding.then(loop.step, rate=eta, momentum=mu)
            ended = "finished" if state.racing else STATUSES.get(state.track.ending, "converged")
            rolling = any(riding.now.step < track.last for track in state.tracks)
            return replace(state, riding=riding, status="running" if rolling else ended)
        case kit.Set("learning_rate" | "momentum"):
            pasts = (track.balls[: state.step + 1] for track in state.tracks)
            tracks = tuple(laid(settings.word("landscape"), past, eta, mu) for past in pasts)
            return replace(state, tracks=tracks)
        case kit.Tap() if not can_tap(settings):
            return state
        case kit.Drag(x=x, y=y) | kit.Tap(x=x, y=y) if settings.is_open("start_x"):
            held = isinstance(event, kit.Drag) and not event.done
            return start(settings.changed(start_x=round(x, 2), start_y=round(y, 2)), held)
    return state
