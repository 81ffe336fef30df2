"""A tree that grows one question at a time, by hand or by its own choice."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from glassbox.ml import decision_tree as trees
from glassbox.ml.decision_tree import Array


@dataclass(frozen=True, eq=False)
class Group:
    """The rows that reach one node."""

    X: Array
    tally: Array
    X_test: Array
    label: int  # what it would answer as a leaf
    impurity: float
    best: trees.Question | None
    gain: float  # how much the best question would take off size × impurity


class Score(NamedTuple):
    leaves: int
    depth: int
    impurity: float
    train_accuracy: float
    test_accuracy: float | None


@dataclass(frozen=True, eq=False)
class Grown:
    whole: trees.Tree  # with the branches below max_depth, which come back if that is raised
    groups: dict[str, Group]
    y: Array
    y_test: Array
    criterion: str
    max_depth: int

    @cached_property
    def tree(self) -> trees.Tree:
        """Cut back to max_depth, with parents first and yes before no."""
        tree = self.whole
        for path, node in self.whole.items():
            if len(path) == self.max_depth and node.question:
                tree = trees.prune(tree, path)
        return {path: tree[path] for path in sorted(tree, key=lambda p: p.replace("y", "a"))}

    @cached_property
    def questions(self) -> dict[str, trees.Question]:
        return {path: node.question for path, node in self.tree.items() if node.question}

    @cached_property
    def leaves(self) -> list[str]:
        return [path for path in self.tree if path not in self.questions]

    @cached_property
    def options(self) -> dict[str, trees.Question]:
        """The best question of each leaf that may still ask one."""
        shallow = [path for path in self.leaves if len(path) < self.max_depth]
        return {path: best for path in shallow if (best := self.groups[path].best)}

    @cached_property
    def answers(self) -> list[Array]:
        """For the training rows, and for the test rows."""
        rows = np.vstack([self.groups[""].X, self.groups[""].X_test])
        return np.split(trees.predict(self.tree, rows), [len(self.y)])

    @cached_property
    def score(self) -> Score:
        leaves, (train, test) = [self.groups[path] for path in self.leaves], self.answers
        return Score(
            len(leaves),
            max(map(len, self.leaves)),
            sum(len(leaf.X) * leaf.impurity for leaf in leaves) / len(self.y),
            float(np.mean(train == self.y)),
            float(np.mean(test == self.y_test)) if len(test) else None,
        )


def impurity_by(criterion: str) -> trees.Impurity:
    return trees.gini if criterion == "gini" else trees.entropy


def label_of(counts: Array, X: Array) -> int:
    """The answer of a leaf with these counts, which holds the rows X."""
    return int(trees.predict({"": trees.Node(counts)}, X[:1])[0]) if len(X) else 0


def group_of(X: Array, tally: Array, X_test: Array, criterion: str) -> Group:
    impurity, counts = impurity_by(criterion), tally.sum(axis=0)
    now = float(trees.mess(counts[None], impurity)[0] / counts.sum())
    after, best = trees.best_question(X, tally, impurity, (0, 1)) or (now, None)
    gain = round(len(X) * (now - after), 8)
    return Group(X, tally, X_test, label_of(counts, X), now, best, gain)


def start(
    X: Array, y: Array, X_test: Array, y_test: Array, classes: int, criterion: str, max_depth: int
) -> Grown:
    """One leaf, which holds every row."""
    root = group_of(X, np.eye(classes)[y], X_test, criterion)
    tree = {"": trees.Node(root.tally.sum(axis=0))}
    return Grown(tree, {"": root}, y, y_test, criterion, max_depth)


def ask(grown: Grown, path: str, feature: int, threshold: float) -> Grown:
    """Split one leaf in two."""
    question, leaf, groups = trees.Question(feature, threshold), grown.groups[path], {}
    yes, yes_test = trees.says_yes(question, leaf.X), trees.says_yes(question, leaf.X_test)
    for child, rows, test in (path + "y", yes, yes_test), (path + "n", ~yes, ~yes_test):
        groups[child] = group_of(leaf.X[rows], leaf.tally[rows], leaf.X_test[test], grown.criterion)
    nodes = trees.split(path, question, leaf.X, leaf.tally)
    return replace(grown, whole=grown.whole | nodes, groups=grown.groups | groups)


def next_leaf(grown: Grown) -> str:
    """Where the best question of all can be asked."""
    return max(grown.options, key=lambda path: grown.groups[path].gain)


def step(grown: Grown) -> Grown:
    path = next_leaf(grown)
    return ask(grown, path, *grown.options[path])


def prune(grown: Grown, path: str) -> Grown:
    return replace(grown, whole=trees.prune(grown.whole, path))


def limit(grown: Grown, max_depth: int) -> Grown:
    return replace(grown, max_depth=max_depth)
