"""Balls that roll down a landscape, step by step. The sim and its notebook both run this file."""

from math import hypot, nan
from typing import NamedTuple

from glassbox.ml import gradient_descent as descent
from glassbox.ml import landscapes

FLOWN_OFF = 100


class Ball(NamedTuple):
    optimizer: str
    step: int
    x: descent.Coordinate
    y: descent.Coordinate
    loss: float
    grad_x: float
    grad_y: float
    stopped: str = ""
    """Why it rolls no more: "flown" or "settled"."""

    @property
    def steepness(self) -> float:
        return hypot(self.grad_x, self.grad_y)

    @property
    def speed(self) -> float:
        return hypot(self.x.v, self.y.v)


class Riders(NamedTuple):
    landscape: landscapes.Landscape
    balls: dict[str, Ball]
    """One for each optimizer that takes part."""
    step: int = 0


def start(landscape: str, x: float, y: float, optimizers: tuple[str, ...]) -> Riders:
    ground = getattr(landscapes, landscape)
    place = descent.Coordinate(x), descent.Coordinate(y)
    return Riders(ground, {name: Ball(name, 0, *place, *ground(x, y)) for name in optimizers})


def step(riders: Riders, rate: float, momentum: float) -> Riders:
    landscape, balls, steps = riders
    rolled = {name: roll(ball, landscape, rate, momentum) for name, ball in balls.items()}
    return Riders(landscape, rolled, steps + 1)


def roll(ball: Ball, landscape: landscapes.Landscape, eta: float, mu: float) -> Ball:
    optimizer, t, x, y, _, grad_x, grad_y, stopped = ball
    if stopped:
        return ball
    x = descent.roll(x, grad_x, optimizer, eta, mu, t + 1)
    y = descent.roll(y, grad_y, optimizer, eta, mu, t + 1)
    distance = hypot(x.p, y.p)
    # Only edited code can throw the ball so far that the powers in a loss would overflow.
    loss, grad_x, grad_y = landscape(x.p, y.p) if distance < 1e30 else (nan, nan, nan)
    if not abs(loss + grad_x + grad_y + x.v + y.v) < 1e200:
        return ball._replace(step=t + 1, stopped="flown")
    if distance > FLOWN_OFF:
        stopped = "flown"
    elif descent.is_settled(grad_x, grad_y, x.v, y.v):
        stopped = "settled"
    return Ball(optimizer, t + 1, x, y, loss, grad_x, grad_y, stopped)
