"""The state of a ride. Each ball's whole track is worked out ahead, and a step moves along it."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Drag,
    Event,
    Extent,
    Set,
    Settings,
    State,
    Step,
    Tap,
    Text,
    Values,
    cached,
    charts,
    denoised,
)
from glassbox.ml import gradient_descent as descent
from glassbox.ml import landscapes

TEXT = Text(__file__)
OPTIMIZERS = ("plain", "momentum", "rmsprop", "adam")
FLOWN_OFF = 100
SAME_DEPTH = 0.01
GLIMPSE = 300
"""While the start is held, all the tracks together look only this many steps ahead."""
STATUSES = {"flown": "diverged", "oscillating": "capped", "creeping": "capped"}
"""By ending. The other endings (global, local, saddle and peak) are all "converged"."""


class Park(NamedTuple):
    """How a landscape is shown and ridden."""

    area: Extent
    start: tuple[float, float]
    most_steps: int = 500


PARKS = {
    "hills": Park((-4, 4, -4, 4), (2.5, 3.0)),
    "bowl": Park((-4, 4, -4, 4), (-3.0, 2.5)),
    "ravine": Park((-4, 4, -4, 4), (-3.5, 2.0)),
    "rosenbrock": Park((-2, 2, -1, 3), (-1.2, 2.0), most_steps=1500),
    "saddle": Park((-4, 4, -4, 4), (-3.0, 0.0)),
}


class Spot(NamedTuple):
    x: float
    y: float
    loss: float
    kind: str
    """"global", "local", "saddle" or "peak"."""


class Ball(NamedTuple):
    step: int
    x: descent.Coordinate
    y: descent.Coordinate
    loss: float
    grad_x: float
    grad_y: float

    @property
    def steepness(self) -> float:
        return math.hypot(self.grad_x, self.grad_y)

    @property
    def speed(self) -> float:
        return math.hypot(self.x.v, self.y.v)


class Track(NamedTuple):
    """One ball from its start to its end, if the sliders stay as they are."""

    optimizer: str
    balls: tuple[Ball, ...]
    x: Array
    y: Array
    loss: Array
    ending: str
    """"unknown" for a track that was cut short, to keep up with a drag."""

    @property
    def last(self) -> int:
        return len(self.balls) - 1

    def at(self, step: int) -> Ball:
        return self.balls[min(step, self.last)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Ride(State):
    tracks: tuple[Track, ...]
    step: int = 0
    sliders: tuple[tuple[float, float], ...] = ()
    """The learning rate and the momentum of each step so far."""

    @property
    def track(self) -> Track:
        """The one that the readouts follow."""
        return next(t for t in self.tracks if t.optimizer == self.settings.word("optimizer"))

    @property
    def ball(self) -> Ball:
        return self.track.at(self.step)

    @property
    def ending(self) -> str:
        return self.track.ending if self.step >= self.track.last else ""


def rates(values: Values) -> tuple[float, float, float]:
    """The lowest rate (and the slider's step), the highest, and the default."""
    if values["landscape"] != "rosenbrock":
        return 0.005, 0.8, 0.1
    # Its walls throw a ball off at rates that would barely move the two that rescale the gradient.
    rescaled = values["optimizer"] in ("rmsprop", "adam") and not values["race"]
    return (0.001, 0.2, 0.1) if rescaled else (0.0001, 0.005, 0.001)


def ground(name: str) -> landscapes.Landscape:
    landscape: landscapes.Landscape = getattr(landscapes, name)
    return landscape


@cached
def flat_spots(name: str) -> tuple[Spot, ...]:
    """Every minimum, saddle and peak on the map, lowest first."""
    landscape, (left, right, bottom, top) = ground(name), PARKS[name].area
    found: list[Spot] = []
    for guess in charts.grid(PARKS[name].area, 13).tolist():
        spot = landscapes.flat_spot_near(landscape, *guess)
        on_map = spot and left <= spot[0] <= right and bottom <= spot[1] <= top
        if spot and on_map and all(math.dist(spot, known[:2]) > 1e-3 for known in found):
            found.append(
                Spot(*spot, landscape(*spot)[0], landscapes.kind_of_flat(landscape, *spot))
            )
    found = sorted((spot for spot in found if math.isfinite(spot.loss)), key=lambda s: s.loss)
    return tuple(spot._replace(kind=_ranked(spot.kind, spot.loss, found[0].loss)) for spot in found)


def _ranked(kind: str, loss: float, least: float) -> str:
    if kind != "minimum":
        return kind
    return "global" if loss < least + SAME_DEPTH else "local"


def least_loss(name: str) -> float:
    return denoised(min((spot.loss for spot in flat_spots(name)), default=0.0), 1)


def is_oscillating(balls: tuple[Ball, ...]) -> bool:
    """The ball ends up far less distant than the length of its moves would carry it."""
    first, last = balls[0], balls[-1]
    progress = math.hypot(last.x.p - first.x.p, last.y.p - first.y.p)
    return progress < 0.3 * sum(ball.speed for ball in balls[1:])


def _sliders(settings: Settings) -> tuple[float, float]:
    return settings.number("learning_rate"), settings.number("momentum")


def _laid(
    settings: Settings, optimizer: str, so_far: tuple[Ball, ...], until: int | None = None
) -> Track:
    name, (eta, mu) = settings.word("landscape"), _sliders(settings)
    landscape, balls, ending = ground(name), list(so_far), ""
    _, x, y, loss, grad_x, grad_y = balls[-1]
    for step in range(len(balls), (until or PARKS[name].most_steps) + 1):
        x = descent.roll(x, grad_x, optimizer, eta, mu, step)
        y = descent.roll(y, grad_y, optimizer, eta, mu, step)
        distance = math.hypot(x.p, y.p)
        # Only edited code can throw the ball so far that the powers in a loss would overflow.
        loss, grad_x, grad_y = landscape(x.p, y.p) if distance < 1e30 else (math.nan,) * 3
        if not abs(loss + grad_x + grad_y + x.v + y.v) < 1e200:
            balls.append(balls[-1]._replace(step=step))
            ending = "flown"
            break
        balls.append(Ball(step, x, y, loss, grad_x, grad_y))
        if distance > FLOWN_OFF:
            ending = "flown"
            break
        if descent.is_settled(grad_x, grad_y, x.v, y.v):
            ending = _ranked(landscapes.kind_of_flat(landscape, x.p, y.p), loss, least_loss(name))
            break
    if until and not ending:
        ending = "unknown"
    ending = ending or ("oscillating" if is_oscillating(tuple(balls[-80:])) else "creeping")
    xs, ys = np.array([ball.x.p for ball in balls]), np.array([ball.y.p for ball in balls])
    return Track(optimizer, tuple(balls), xs, ys, np.array([ball.loss for ball in balls]), ending)


def start(settings: Settings, held: bool = False) -> Ride:
    x, y = settings.number("start_x"), settings.number("start_y")
    terrain = np.nan_to_num(ground(settings.word("landscape"))(x, y), posinf=0, neginf=0).tolist()
    ball = Ball(0, descent.Coordinate(x), descent.Coordinate(y), *terrain)
    riders = OPTIMIZERS if settings.flag("race") else (settings.word("optimizer"),)
    until = GLIMPSE // len(riders) if held else None
    return Ride(settings=settings, tracks=tuple(_laid(settings, o, (ball,), until) for o in riders))


def can_tap(settings: Settings) -> bool:
    return settings.is_offered("start_x") and settings.is_offered("start_y")


def update(state: Ride, event: Event) -> Ride:
    settings = state.settings
    match event:
        case Step() if any(track.ending == "unknown" for track in state.tracks):
            return update(start(settings), event)
        case Step():
            step = state.step + 1
            sliders = (*state.sliders, _sliders(settings))
            return replace(state, step=step, sliders=sliders, status=_status(state.tracks, step))
        case Set("learning_rate" | "momentum"):
            tracks = tuple(
                _laid(settings, t.optimizer, t.balls[: state.step + 1])
                if state.step < t.last
                else t
                for t in state.tracks
            )
            return replace(state, tracks=tracks)
        case Tap() if not can_tap(settings):
            return state
        case Drag(x=x, y=y) | Tap(x=x, y=y) if settings.is_open("start_x"):
            held = isinstance(event, Drag) and not event.done
            return start(settings.changed(start_x=round(x, 2), start_y=round(y, 2)), held)
    return state


def _status(tracks: tuple[Track, ...], step: int) -> str:
    if any(step < track.last for track in tracks):
        return "running"
    return "finished" if len(tracks) > 1 else STATUSES.get(tracks[0].ending, "converged")


def kind_of_step(track: Track, step: int) -> str:
    """What the last step did, as the name of its sentence."""
    before, ball = track.balls[step - 1 : step + 1]
    if step >= 6 and is_oscillating(track.balls[step - 6 : step + 1]):
        return "bouncing"
    if math.isclose(ball.loss, before.loss, abs_tol=1e-12):
        return "level"
    if ball.loss > before.loss:
        pushed = ball.x.v * before.grad_x + ball.y.v * before.grad_y < 0
        if pushed:
            return "overshoot"
        return "coasting" if track.optimizer in ("momentum", "adam") else "uphill"
    if ball.steepness < 0.3:
        return "gentle"
    return "slow" if ball.speed < 0.03 else "downhill"
