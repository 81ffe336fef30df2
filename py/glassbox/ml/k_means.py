"""Find k clusters with k-means: assign every point to a magnet, move every magnet, repeat.

X has shape (points, features), and magnets has shape (k, features). Textbooks call the magnets
centroids. labels holds, for every point, the number of its magnet, counted from 0.
"""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Labels = NDArray[np.intp]


def squared_distances(X: Points, magnets: Points) -> Points:
    """‖x − μ‖² from every point x to every magnet μ, with shape (points, k)."""
    d2 = np.zeros((len(X), len(magnets)))
    for feature in range(X.shape[1]):
        # A column of points minus a row of magnets gives the gap for every pair.
        gaps = X[:, [feature]] - magnets[:, feature]
        d2 += gaps**2
    return d2


def assign(X: Points, magnets: Points) -> Labels:
    """Stage 1: every point joins its nearest magnet. A tie goes to the lower number."""
    d2 = squared_distances(X, magnets)
    return np.argmin(d2, axis=1)


def move(X: Points, labels: Labels, magnets: Points) -> Points:
    """Stage 2: every magnet moves to the mean of its points. One with no points stays put."""
    moved = magnets.copy()
    sizes = np.bincount(labels, minlength=len(magnets))  # How many points each magnet has.
    in_use = sizes > 0
    for feature in range(X.shape[1]):
        # With weights, bincount adds up this feature over each magnet's points.
        sums = np.bincount(labels, weights=X[:, feature], minlength=len(magnets))
        moved[in_use, feature] = sums[in_use] / sizes[in_use]
    return moved


def inertia(X: Points, labels: Labels, magnets: Points) -> float:
    """The sum of the squared distances from the points to their own magnets."""
    return float(np.sum((X - magnets[labels]) ** 2))


def random_start(X: Points, k: int, random: np.random.Generator) -> Points:
    """Put the magnets on k of the points, picked blindly."""
    return X[random.choice(len(X), size=k, replace=k > len(X))]


def plus_plus_start(X: Points, k: int, random: np.random.Generator) -> Points:
    """k-means++: pick points one by one, favouring those far from the magnets so far."""
    magnets = random_start(X, 1, random)
    while len(magnets) < k:
        d2 = squared_distances(X, magnets).min(axis=1)
        # Lay the squared distances end to end, and throw a dart at them.
        ends = d2.cumsum()
        hit = ends.searchsorted(random.random() * ends[-1])
        magnets = np.vstack([magnets, X[hit]])
    return magnets


def settle(X: Points, magnets: Points, most_rounds: int = 30) -> tuple[Labels, Points]:
    """The whole algorithm: take turns at the two stages until no point changes its magnet."""
    labels = assign(X, magnets)
    for _ in range(most_rounds):
        magnets = move(X, labels, magnets)
        before = labels
        labels = assign(X, magnets)
        if np.array_equal(before, labels):
            break
    return labels, magnets


def lowest_inertia(X: Points, k: int, tries: int, random: np.random.Generator) -> float:
    """One run can get stuck, so run from several starts and keep the best."""
    endings = []
    for _ in range(tries):
        labels, magnets = settle(X, plus_plus_start(X, k, random))
        endings.append(inertia(X, labels, magnets))
    return min(endings)


def purity(labels: Labels, groups: Labels) -> float:
    """The share of points whose true group is the commonest one in their cluster.

    k-means never sees the true groups. Where we know them, they can judge its clusters.
    """
    matches = 0
    for magnet in set(labels):
        group_sizes = np.bincount(groups[labels == magnet])
        matches += int(group_sizes.max())
    return matches / len(labels)
