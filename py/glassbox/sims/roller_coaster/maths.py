"""The Maths tab: the next step, worked out."""

import math

from glassbox import kit
from glassbox.ml import gradient_descent as descent
from glassbox.ml.gradient_descent import Coordinate

from .model import Ride, sliders
from .parks import TEXT

NEGLIGIBLE = 1e-9
FLAT = 1e-4
"""Where √s is smaller than this, the tiny number added to it shows in the result."""


def shown(**numbers: float) -> dict[str, float]:
    """The numbers of one sum. They fade to 0 together, so that it still adds up."""
    if max(map(abs, numbers.values())) < NEGLIGIBLE:
        return dict.fromkeys(numbers, 0.0)
    return {name: kit.denoised(value, 1) for name, value in numbers.items()}


def _push(state: Ride, axis: str, old: Coordinate, new: Coordinate, g: float) -> str:
    """The working is shown only if it gives the velocity that the code gave."""
    rule, t, (eta, mu) = state.track.optimizer, state.step + 1, sliders(state.settings)
    m, s = (new.m / (1 - 0.9**t), new.s / (1 - 0.999**t)) if rule == "adam" else (g, new.s)
    if rule in ("rmsprop", "adam"):
        root = math.sqrt(abs(s))
        worked, line = -eta * m / (root + 1e-8), "flat" if root < FLAT else "line"
    else:
        worked, line = (mu * old.v if rule == "momentum" else 0) - eta * g, "line"
    key = f"{rule}.{line}" if kit.agree(new.v, worked, scale=1e-3) else "edited_push"
    facts = shown(g=g, old=old.v, v=new.v, m=m)
    s = s if kit.denoised(math.sqrt(abs(s)), 1) else 0.0
    return TEXT(f"equations.{key}", axis=axis, eta=eta, mu=mu, s=s, **facts)


def _move(axis: str, old: Coordinate, new: Coordinate) -> str:
    key = "move.line" if kit.agree(new.p, old.p + new.v, scale=1e-3) else "edited_move"
    return TEXT(f"equations.{key}", axis=axis, **shown(p=old.p, v=new.v, new=new.p))


def equations(state: Ride) -> list[kit.Equation]:
    ball, coming, name = (
        state.ball,
        state.track.at(state.step + 1),
        state.settings.word("landscape"),
    )
    slope = TEXT.given(shown(grad_x=ball.grad_x), shown(grad_y=ball.grad_y)).equation("gradient")
    formula = kit.Equation(TEXT("equations.landscape.title"), TEXT(f"equations.landscape.{name}"))
    if state.ending:
        words = TEXT.given(shown(steepness=ball.steepness, speed=ball.speed), still=descent.STILL)
        return [slope, words.equation("rest"), formula]
    axes = ("x", ball.x, coming.x, ball.grad_x), ("y", ball.y, coming.y, ball.grad_y)
    pushes = "\n".join(_push(state, axis, old, new, g) for axis, old, new, g in axes)
    moves = "\n".join(_move(axis, old, new) for axis, old, new, _ in axes)
    push = kit.Equation(TEXT(f"equations.{ball.optimizer}.title"), pushes)
    return [slope, push, kit.Equation(TEXT("equations.move.title"), moves), formula]
