"""The two stages of k-means, taken in turns. The sim and its notebook both run this file."""

from typing import NamedTuple

import numpy as np

from glassbox.ml import k_means
from glassbox.ml.k_means import Labels, Points


class Clusters(NamedTuple):
    X: Points
    magnets: Points
    labels: Labels
    """Before the first step, the magnets that the points are about to join."""
    inertia: float
    step: int = 0
    switched: int | None = None
    """How many points changed magnet at the last assignment."""

    @property
    def sizes(self) -> list[int]:
        return [int(size) for size in np.bincount(self.labels, minlength=len(self.magnets))]


def start(X: Points, centre: Points, scale: Points, magnets: Points) -> Clusters:
    """`centre` and `scale` standardize the points. They change nothing if they are 0 and 1."""
    X = (X - centre) / scale
    labels = k_means.assign(X, magnets)
    return Clusters(X, magnets, labels, k_means.inertia(X, labels, magnets))


def step(clusters: Clusters) -> Clusters:
    X, magnets, labels, _, steps, switched = clusters
    if steps % 2 == 0:
        labels = k_means.assign(X, magnets)
        switched = int(np.sum(labels != clusters.labels)) if steps else len(X)
    else:
        magnets = k_means.move(X, labels, magnets)
    return Clusters(X, magnets, labels, k_means.inertia(X, labels, magnets), steps + 1, switched)


def readouts(clusters: Clusters, groups: Labels | None) -> dict[str, float | None]:
    """`groups` has the true group of each point, where those are known."""
    _, _, labels, inertia, step, switched = clusters
    shown = {"step": step, "inertia": inertia, "switched": switched}
    shown["empty"] = clusters.sizes.count(0)
    if groups is not None:
        shown["purity"] = k_means.purity(labels, groups) if step else None
    return shown
