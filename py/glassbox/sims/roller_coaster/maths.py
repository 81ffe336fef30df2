"""The Maths tab: the next step, worked out."""

import math

from glassbox.kit import Equation, denoised
from glassbox.ml import gradient_descent as descent

from .model import TEXT, Ride

NEGLIGIBLE = 1e-9
FLAT = 1e-4
"""Where √s is smaller than this, the tiny number added to it shows in the result."""


def shown(**numbers: float) -> dict[str, float]:
    """The numbers of one sum. They fade to 0 together, so that it still adds up."""
    if max(map(abs, numbers.values())) < NEGLIGIBLE:
        return dict.fromkeys(numbers, 0.0)
    return {name: denoised(value, 1) for name, value in numbers.items()}


def _push(
    state: Ride, axis: str, old: descent.Coordinate, new: descent.Coordinate, g: float
) -> str:
    """The working is shown only if it gives the velocity that the code gave."""
    rule, t = state.track.optimizer, state.step + 1
    eta, mu = state.settings.number("learning_rate"), state.settings.number("momentum")
    m, s = (new.m / (1 - 0.9**t), new.s / (1 - 0.999**t)) if rule == "adam" else (g, new.s)
    if rule in ("rmsprop", "adam"):
        root = math.sqrt(abs(s))
        worked, line = -eta * m / (root + 1e-8), "flat" if root < FLAT else "line"
    else:
        worked, line = (mu * old.v if rule == "momentum" else 0) - eta * g, "line"
    agrees = math.isclose(worked, new.v, rel_tol=1e-6, abs_tol=1e-12)
    facts = {"eta": eta, "mu": mu, **shown(g=g, old=old.v, v=new.v, m=m)}
    s = s if denoised(math.sqrt(abs(s)), 1) else 0.0
    return TEXT(f"maths.{rule}.{line}" if agrees else "maths.edited_push", axis=axis, s=s, **facts)


def _move(axis: str, old: descent.Coordinate, new: descent.Coordinate) -> str:
    agrees = math.isclose(old.p + new.v, new.p, rel_tol=1e-6, abs_tol=1e-12)
    facts = shown(p=old.p, v=new.v, new=new.p)
    return TEXT("maths.move" if agrees else "maths.edited_move", axis=axis, **facts)


def equations(state: Ride) -> list[Equation]:
    ball, coming = state.ball, state.track.at(state.step + 1)
    here = TEXT("maths.gradient", **shown(grad_x=ball.grad_x), **shown(grad_y=ball.grad_y))
    stages = [Equation(TEXT("maths.gradient_title"), here)]
    if state.ending:
        rest = TEXT("maths.rest", **shown(steepness=ball.steepness, speed=ball.speed))
        stages.append(Equation(TEXT("maths.rest_title", still=descent.STILL), rest))
    else:
        axes = ("x", ball.x, coming.x, ball.grad_x), ("y", ball.y, coming.y, ball.grad_y)
        pushes = "\n".join(_push(state, axis, old, new, g) for axis, old, new, g in axes)
        moves = "\n".join(_move(axis, old, new) for axis, old, new, _ in axes)
        stages.append(Equation(TEXT(f"maths.{state.track.optimizer}.title"), pushes))
        stages.append(Equation(TEXT("maths.move_title"), moves))
    formula = TEXT(f"maths.landscapes.{state.settings.word('landscape')}")
    return [*stages, Equation(TEXT("maths.landscape_title"), formula)]
