"""A decision tree: yes-or-no questions that sort rows into purer and purer groups.

X is (rows, features) and y holds each row's class: 0, 1, 2... A tree is a dict from paths to
nodes. The root's path is "", and "yn" is the node reached by answering yes and then no.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Impurity = Callable[[Array], Array]


class Question(NamedTuple):
    """Is this feature at most this threshold?"""

    feature: int
    threshold: float


class Node(NamedTuple):
    counts: Array  # how many training rows of each class arrive here
    question: Question | None = None  # a leaf asks nothing


Tree = dict[str, Node]


def gini(p: Array) -> Array:
    """G = 1 − Σ p². p is (groups, classes): each class's share of each group."""
    return 1 - np.sum(p**2, axis=1)


def entropy(p: Array) -> Array:
    """H = Σ p log₂(1/p), in bits. A class that is absent adds nothing."""
    p = np.where(p > 0, p, 1)  # 1 × log₂ 1 is 0 too, and needs no division by 0
    return np.sum(p * np.log2(1 / p), axis=1)


def mess(counts: Array, impurity: Impurity) -> Array:
    """Each group's size times its impurity. counts is (groups, classes)."""
    n = counts.sum(axis=1)
    p = counts / np.where(n > 0, n, 1)[:, None]  # an empty group has no shares, and no mess
    return n * impurity(p)


def try_thresholds(x: Array, tally: Array, impurity: Impurity) -> tuple[Array, Array]:
    """The threshold in every gap between values of x, and the impurity that each would leave.

    tally is (rows, classes): a row has a 1 (or its weight) under its own class, and 0 elsewhere.
    """
    order = x.argsort(kind="stable")
    x, tally = x[order], tally[order]
    thresholds = (x[:-1] + x[1:]) / 2
    so_far = tally.cumsum(axis=0)  # the class counts of the first row, the first two, and so on
    yes = so_far[:-1]  # below each threshold
    no = so_far[-1] - yes  # above it: all the rows, less those below
    after = (mess(yes, impurity) + mess(no, impurity)) / tally.sum()
    gap = thresholds < x[1:]  # no question can part two equal values
    return thresholds[gap], after[gap].round(12)  # rounded, so that a tie is a tie on any machine


def best_question(
    X: Array, tally: Array, impurity: Impurity, features: Iterable[int]
) -> tuple[float, Question] | None:
    """The lowest impurity that one question can leave, and that question."""
    if np.count_nonzero(tally.sum(axis=0)) < 2:
        return None  # already pure
    options = []
    for feature in features:
        thresholds, after = try_thresholds(X[:, feature], tally, impurity)
        if len(thresholds):
            best = after.argmin()
            options.append((float(after[best]), Question(feature, float(thresholds[best]))))
    return min(options, default=None)


def says_yes(question: Question, X: Array) -> Array:
    """Each row's answer."""
    return X[:, question.feature] <= question.threshold


def split(path: str, question: Question, X: Array, tally: Array) -> Tree:
    """The three nodes that replace a leaf. X and tally hold the rows in that leaf."""
    yes = says_yes(question, X)
    return {
        path: Node(tally.sum(axis=0), question),
        path + "y": Node(tally[yes].sum(axis=0)),
        path + "n": Node(tally[~yes].sum(axis=0)),
    }


def prune(tree: Tree, path: str) -> Tree:
    """The tree with this node turned back into a leaf."""
    kept = {other: node for other, node in tree.items() if not other.startswith(path)}
    kept[path] = Node(tree[path].counts)
    return kept


def predict(tree: Tree, X: Array, path: str = "") -> Array:
    """Send each row down to its leaf, which answers with its most common class."""
    counts, question = tree[path]
    if question is None:
        return np.full(len(X), counts.argmax())
    yes = says_yes(question, X)
    labels = np.empty(len(X), dtype=int)
    # X.compress(yes, axis=0) is a quicker X[yes]: the rows that answer yes.
    labels[yes] = predict(tree, X.compress(yes, axis=0), path + "y")
    labels[~yes] = predict(tree, X.compress(~yes, axis=0), path + "n")
    return labels


def grow(
    X: Array,
    tally: Array,
    max_depth: int,
    impurity: Impurity = gini,
    random: np.random.Generator | None = None,
    path: str = "",
) -> Tree:
    """A whole tree at once. With `random`, each question is about a feature drawn by lot."""
    counts = tally.sum(axis=0)
    if len(path) >= max_depth:
        return {path: Node(counts)}
    best = None
    if random is not None:
        drawn = int(random.integers(X.shape[1]))
        best = best_question(X, tally, impurity, [drawn])
    if best is None:  # no lots were drawn, or the drawn feature cannot part these rows
        best = best_question(X, tally, impurity, range(X.shape[1]))
    if best is None:
        return {path: Node(counts)}
    _, question = best
    yes = says_yes(question, X)
    tree = {path: Node(counts, question)}
    tree.update(grow(X[yes], tally[yes], max_depth, impurity, random, path + "y"))
    tree.update(grow(X[~yes], tally[~yes], max_depth, impurity, random, path + "n"))
    return tree
