"""Train on a few rows at a time: find the gradient g on one batch, step downhill, repeat.

theta, g and is_weight each hold one number for every weight and bias.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]
MU = 0.9  # μ: the share of its velocity that momentum keeps.
BETA_1, BETA_2 = 0.9, 0.999  # How long Adam's two running averages remember.


class Recipe(NamedTuple):
    eta: float  # η, the learning rate.
    batch_size: int
    optimizer: str
    regularization: str
    lam: float  # λ, the strength of the regularization.


class Memory(NamedTuple):
    """What an optimizer carries from one batch to the next."""

    velocity: Any = 0.0  # Momentum's last step.
    m: Any = 0.0  # Adam's average of g,
    v: Any = 0.0  # its average of g²,
    t: int = 0  # and how many batches it has seen.


def shuffled(rows: int, seed: int, epoch: int) -> Numbers:
    """The order of the rows: new in every epoch, and the same in every run."""
    return np.random.default_rng([seed, epoch]).permutation(rows)


def penalty_slope(theta: Numbers, recipe: Recipe) -> Numbers:
    """The gradient of the L1 penalty λ·Σ|w|, or of the L2 penalty ½λ·Σw²."""
    if recipe.regularization == "l1":
        return recipe.lam * np.sign(theta)
    return recipe.lam * theta


def update(theta: Numbers, g: Numbers, memory: Memory, recipe: Recipe) -> tuple[Numbers, Memory]:
    """One step against the gradient."""
    if recipe.optimizer == "momentum":
        velocity = MU * memory.velocity - recipe.eta * g
        return theta + velocity, Memory(velocity=velocity)
    if recipe.optimizer == "adam":
        t = memory.t + 1
        m = BETA_1 * memory.m + (1 - BETA_1) * g
        v = BETA_2 * memory.v + (1 - BETA_2) * g * g
        # Both averages start at 0, so early on they are scaled up to make up for it.
        m_hat = m / (1 - BETA_1**t)
        v_hat = v / (1 - BETA_2**t)
        step = recipe.eta * m_hat / (np.sqrt(v_hat) + 1e-8)  # The 1e-8 avoids dividing by 0.
        return theta - step, Memory(m=m, v=v, t=t)
    return theta - recipe.eta * g, memory


def train_epoch(
    theta: Numbers,
    memory: Memory,
    X: Numbers,
    y: Numbers,
    gradient: Callable[[Numbers, Numbers, Numbers], Numbers],
    is_weight: Numbers,
    recipe: Recipe,
) -> tuple[Numbers, Memory]:
    """One pass through the rows, in the order given. The penalty spares the biases."""
    for first in range(0, len(y), recipe.batch_size):
        end = first + recipe.batch_size
        g = gradient(theta, X[first:end], y[first:end])
        if recipe.regularization != "none":
            g = g + is_weight * penalty_slope(theta, recipe)
        theta, memory = update(theta, g, memory, recipe)
    return theta, memory
