"""Letting go of the rope. The sim and its notebook both run this file."""

from typing import NamedTuple

from glassbox.ml import elastic_line as line
from glassbox.ml.elastic_line import Column, Rope


class Motion(NamedTuple):
    released: Rope
    rope: Rope
    steps: int


def let_go(rope: Rope) -> Motion:
    return Motion(released=rope, rope=rope, steps=0)


def step(motion: Motion, X: Column, y: Column, error: str) -> Motion:
    rope = line.swing(motion.rope, X[:, 0], y, error, motion.steps)
    return Motion(motion.released, rope, motion.steps + 1)


def measure(rope: Rope, x: Column, y: Column, error: str) -> dict[str, float | None]:
    """The readouts."""
    r = y - line.predict(rope, x)
    numbers = {
        "slope": rope.slope,
        "intercept": rope.height - rope.slope * rope.centre,
        "sse": line.squared_error(r),
        "r2": line.r_squared(r, y) if len(y) and y.min() < y.max() else None,
    }
    if error == "absolute":
        numbers["sae"] = line.absolute_error(r)
    return numbers
