"""Fit a line by letting elastic bands pull on it.

x and y hold one number for every point. So does r, the residuals: how far each point lies
above the rope.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Column = NDArray[np.float64]

PUSH = 0.12  # How much speed one step of pulling adds. It is the learning rate.
KEPT = 0.7  # The share of its speed that the rope keeps. Friction takes the rest.


class Rope(NamedTuple):
    """The line ŷ = height + slope·(x − centre). The centre is the mean of x."""

    centre: float
    height: float
    slope: float
    rise: float = 0.0  # How fast the height is changing.
    spin: float = 0.0  # How fast the slope is changing.


def predict(rope: Rope, x: Column) -> Column:
    """ŷ: the height of the rope at each x."""
    return rope.height + rope.slope * (x - rope.centre)


def squared_error(r: Column) -> float:
    """SSE: the total area of the squares. It is also the energy stored in the bands."""
    return float(np.sum(r**2))


def absolute_error(r: Column) -> float:
    """The total length of the bands."""
    return float(np.sum(np.abs(r)))


def r_squared(r: Column, y: Column) -> float:
    """The share of a flat line's squared error that the rope gets rid of."""
    return 1 - squared_error(r) / squared_error(y - y.mean())


def forces(pulls: Column, x: Column, pivot: float) -> tuple[float, float]:
    """What all the bands do together: (lift, turn). A band far from the pivot has more leverage.

    When each pull is its residual, these are −½ × the gradient of the SSE.
    """
    lift = np.sum(pulls)
    turn = np.sum(pulls * (x - pivot))
    return float(lift), float(turn)


def swing(rope: Rope, x: Column, y: Column, error: str, step: int) -> Rope:
    """One moment of motion, `step` steps after the rope was let go."""
    r = y - predict(rope, x)
    k = np.ones(len(x))  # The stiffness of each band. It pulls with the force k·r.
    push = PUSH
    if error == "absolute":
        # A stiffness of 1/|r| makes all bands pull equally hard. The floor under |r| keeps a
        # band of no length from being infinitely stiff, and it sinks as the rope settles.
        floor = np.mean(np.abs(r)) * max(0.9**step, 1e-7)
        if floor == 0:  # The rope runs through every point, so nothing pulls anyway.
            floor = 1.0
        k = 1 / np.maximum(np.abs(r), floor)
        push = min(1, PUSH * (1 + step / 10))
    pivot = float(np.average(x, weights=k))
    lift, turn = forces(k * r, x, pivot)
    # Many stiff bands make the rope hard to lift, and widely spread ones make it hard to turn.
    tilt = turn / float(np.sum(k * (x - pivot) ** 2))
    climb = lift / float(np.sum(k)) + tilt * (rope.centre - pivot)
    rise = KEPT * rope.rise + push * climb
    spin = KEPT * rope.spin + push * tilt
    return Rope(rope.centre, rope.height + rise, rope.slope + spin, rise, spin)


def least_squares(x: Column, y: Column) -> Rope:
    """The line with the least SSE, by algebra. The rope gets there without knowing this."""
    dx = x - x.mean()
    slope = np.sum(dx * (y - y.mean())) / np.sum(dx**2)
    return Rope(float(x.mean()), float(y.mean()), float(slope))


def least_absolute(x: Column, y: Column) -> Rope:
    """The line with the least absolute error: close in on its slope by halving a range."""
    dx = x - x.mean()
    guess = least_squares(x, y)
    half = len(x) // 2
    middle_x = np.sort(x)[half]
    # A slope farther off than this would cost more than the whole error of the guess.
    reach = 2 * absolute_error(y - predict(guess, x)) / absolute_error(x - middle_x)
    slope = guess.slope
    for _ in range(36):
        # The best height leaves half of the points on each side. Which way do they turn the line?
        lowest_first = np.argsort(y - slope * dx)
        below, above = lowest_first[:half], lowest_first[-half:]
        reach = reach / 2
        turns_up = dx[above].sum() > dx[below].sum()
        slope = slope + reach if turns_up else slope - reach
    heights = np.sort(y - slope * dx)
    median = (heights[half] + heights[-1 - half]) / 2
    return Rope(guess.centre, float(median), slope)
