"""What other starts reach. It takes many runs, so only an ending and the Elbow tab ask."""

import numpy as np

from glassbox import kit
from glassbox.ml import k_means

from .model import MOST_MAGNETS, Clustering
from .space import Space

MOST_ROWS, SAMPLE = 400, 200
"""A longer table is searched on a sample, so that an `assign` in plain loops stays usable."""
STUCK = 1.05
"""An ending counts as stuck when its inertia is this many times what another start reaches."""


def tries(space: Space) -> int:
    return min(max(3000 // len(space.X), 4), 20)


@kit.cached
def lowest_found(space: Space, k: int) -> float:
    """An inertia that k magnets really have on all the rows. A lower one may exist."""
    X, random = space.X, np.random.default_rng(0)
    if len(X) <= MOST_ROWS:
        lowest = k_means.lowest_inertia(X, k, tries(space), random)
    else:
        sample = random.permutation(X)[:SAMPLE]
        starts = (k_means.plus_plus_start(sample, k, random) for _ in range(tries(space)))
        ends = (k_means.settle(sample, magnets) for magnets in starts)
        _, magnets = min(ends, key=lambda end: k_means.inertia(sample, *end))
        lowest = k_means.inertia(X, *k_means.settle(X, magnets, 2))
    return kit.denoised(lowest, space.scatter)


@kit.cached
def elbow(space: Space) -> tuple[float, ...]:
    """The lowest inertia found for each k from 1 up."""
    return tuple(lowest_found(space, k + 1) for k in range(MOST_MAGNETS))


def rival(state: Clustering) -> float | None:
    """What a converged run is measured against."""
    return lowest_found(state.space, state.k) if state.status == "converged" else None


def verdict(state: Clustering) -> str:
    """How a converged run compares: "stuck", "beaten" or "unbeaten"."""
    lowest = lowest_found(state.space, state.k)
    if kit.denoised(state.now.inertia - lowest, state.space.scatter) <= 0:
        return "unbeaten"
    return "stuck" if state.now.inertia > STUCK * lowest else "beaten"
