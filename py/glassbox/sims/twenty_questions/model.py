"""A tree under construction, and the moves that change it."""

import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from glassbox.kit import (
    Array,
    Dataset,
    Drag,
    Event,
    Extent,
    Hover,
    Pick,
    Press,
    Set,
    Settings,
    State,
    Step,
    Text,
    baseline,
    cached,
    charts,
)
from glassbox.ml import decision_tree as trees

TEXT = Text(__file__)
FIRST_CUT = 0.2
"""How far across a leaf's rows a new cut lies: off centre, so that it gives no answer away."""


@dataclass(frozen=True, eq=False)
class Group:
    """The rows that reach one node, and the part of the map that it covers."""

    X: Array
    tally: Array
    X_test: Array
    region: Extent
    label: int
    """What it would answer as a leaf."""
    impurity: float
    best: trees.Question | None
    gain: float
    """How much the best question would take off size × impurity."""

    def bounds(self, feature: int) -> tuple[float, float]:
        return self.region[2 * feature], self.region[2 * feature + 1]


class Score(NamedTuple):
    """All but `standing` are the readouts."""

    leaves: int
    depth: int
    impurity: float
    train_accuracy: float
    test_accuracy: float | None
    standing: baseline.Standing


@dataclass(frozen=True, eq=False)
class Grown:
    """All that changes only when the tree does."""

    tree: trees.Tree
    groups: dict[str, Group]
    paths: list[str]
    """Every node, parents first and yes before no."""
    leaves: list[str]
    scores: tuple[Score, ...]
    """One for each size that the tree has had on its way to this one."""

    @property
    def score(self) -> Score:
        return self.scores[-1]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(State):
    grown: Grown
    selected: str = ""
    cut: trees.Question | None = None
    """The question that Ask would put to the selected leaf."""
    focus: str = ""
    """The diagram unfolds around this node. Step leaves it be, so that Play does not jump about."""
    hovered: str | None = None
    followed: int | None = None
    """A row of `travellers`."""
    last: str = "opened"
    """What just happened, as the name of its sentence."""
    changed: str = ""
    """The node that was last split or pruned."""
    before: Score | None = None
    moves: tuple[tuple[object, ...], ...] = ()
    """What the notebook replays."""
    shelved: dict[str, tuple[trees.Node, Group]] = field(default_factory=dict)
    """The branches that the maximum depth cut off. They come back when it is raised."""


def impurity_of(settings: Settings) -> trees.Impurity:
    return trees.gini if settings.word("criterion") == "gini" else trees.entropy


def travellers(data: Dataset) -> tuple[Array, Array]:
    """The rows that can be followed through the tree: test rows, wherever there are any."""
    return (data.X_test, data.y_test) if len(data.y_test) else (data.X, data.y)


def leaf_of(tree: trees.Tree, point: Array) -> str:
    path = ""
    while question := tree[path].question:
        path += "y" if trees.says_yes(question, point[None])[0] else "n"
    return path


def label_of(counts: Array, X: Array) -> int:
    """The answer of a leaf with these counts, which holds the rows X."""
    return int(trees.predict({"": trees.Node(counts)}, X[:1])[0]) if len(X) else 0


def answers_along(question: trees.Question, values: Array) -> Array:
    """The answer for each of these values of the question's feature."""
    return trees.says_yes(question, np.column_stack([values, values]))


def sign(question: trees.Question) -> str:
    """How `says_yes` compares a value with the threshold, since a learner may have changed it."""
    below, at = answers_along(question, np.array([-np.inf, question.threshold]))
    if below:
        return "≤" if at else "<"
    return "≥" if at else ">"


@cached
def sides(group: Group, cut: trees.Question) -> Array:
    """The class counts on the yes side and on the no side."""
    yes = trees.says_yes(cut, group.X)
    return np.array([yes @ group.tally, ~yes @ group.tally])


def can_ask(state: Game) -> bool:
    """A question must leave some rows on each side."""
    group = state.grown.groups[state.selected]
    return state.cut is not None and bool(sides(group, state.cut).any(axis=1).all())


def next_leaf(grown: Grown, settings: Settings) -> str | None:
    """Where the best question of all can be asked."""
    max_depth, groups = settings.integer("max_depth"), grown.groups
    options = (path for path in grown.leaves if len(path) < max_depth and groups[path].best)
    return max(options, key=lambda path: groups[path].gain, default=None)


def _group(X: Array, tally: Array, X_test: Array, region: Extent, settings: Settings) -> Group:
    impurity, counts = impurity_of(settings), tally.sum(axis=0)
    now = float(trees.mess(counts[None], impurity)[0] / counts.sum())
    after, best = trees.best_question(X, tally, impurity, (0, 1)) or (now, None)
    gain = round(len(X) * (now - after), 8)
    return Group(X, tally, X_test, region, label_of(counts, X), now, best, gain)


def _children(group: Group, question: trees.Question, settings: Settings) -> tuple[Group, Group]:
    yes, test_yes = trees.says_yes(question, group.X), trees.says_yes(question, group.X_test)
    (left, right, bottom, top), at = group.region, question.threshold
    below = (left, right, bottom, at) if question.feature else (left, at, bottom, top)
    above = (left, right, at, top) if question.feature else (at, right, bottom, top)
    of_yes, of_no = (below, above) if sign(question) in "≤<" else (above, below)
    return (
        _group(group.X[yes], group.tally[yes], group.X_test[test_yes], of_yes, settings),
        _group(group.X[~yes], group.tally[~yes], group.X_test[~test_yes], of_no, settings),
    )


def _grown(
    tree: trees.Tree, groups: dict[str, Group], data: Dataset, earlier: tuple[Score, ...]
) -> Grown:
    paths = sorted(tree, key=lambda path: path.replace("y", "a"))
    leaves = [path for path in paths if tree[path].question is None]
    n = len(data.y)
    labels = trees.predict(tree, data.X_all)
    score = Score(
        len(leaves),
        max(map(len, leaves)),
        sum(len(groups[path].X) * groups[path].impurity for path in leaves) / n,
        float(np.mean(labels[:n] == data.y)),
        float(np.mean(labels[n:] == data.y_test)) if len(data.y_test) else None,
        baseline.against_guessing(data, labels[n:]),
    )
    smaller = tuple(entry for entry in earlier if entry.leaves < score.leaves)
    return Grown(tree, {path: groups[path] for path in paths}, paths, leaves, (*smaller, score))


def start(settings: Settings) -> Game:
    data = settings.data
    tally = np.eye(len(data.classes))[data.y]
    root = _group(data.X, tally, data.X_test, charts.extent(*charts.feature_axes(data)), settings)
    grown = _grown({"": trees.Node(tally.sum(axis=0))}, {"": root}, data, ())
    return _selecting(_settled(Game(settings=settings, grown=grown)), "")


def _selecting(state: Game, path: str, feature: int = 0) -> Game:
    """Select a node and, if it is a leaf that may be split, lay a fresh cut across it."""
    group, cut = state.grown.groups[path], None
    is_leaf = state.grown.tree[path].question is None
    if is_leaf and group.best and len(path) < state.settings.integer("max_depth"):
        low, high = group.X[:, feature].min(), group.X[:, feature].max()
        cut = trees.Question(feature, float(low + FIRST_CUT * (high - low)))
    return replace(state, selected=path, cut=cut)


def _settled(state: Game) -> Game:
    if not math.isfinite(state.grown.score.impurity):
        return replace(state, status="diverged")
    if next_leaf(state.grown, state.settings) is None:
        return replace(state, status="finished")
    return replace(state, status="running" if state.moves else "idle")


def _surviving(tree: trees.Tree, path: str) -> str:
    """The node itself or, if it was pruned away, the leaf that took its place."""
    while path not in tree:
        path = path[:-1]
    return path


def _with_tree(
    state: Game, tree: trees.Tree, groups: dict[str, Group], *moves: tuple[object, ...]
) -> Game:
    return _settled(
        replace(
            state,
            grown=_grown(tree, groups, state.settings.data, state.grown.scores),
            before=state.grown.score,
            moves=(*state.moves, *moves),
            focus=_surviving(tree, state.focus),
            hovered=None,
        )
    )


def _split(state: Game, path: str, question: trees.Question, move: tuple[object, ...]) -> Game:
    grown, group = state.grown, state.grown.groups[path]
    yes, no = _children(group, question, state.settings)
    tree = grown.tree | trees.split(path, question, group.X, group.tally)
    groups = grown.groups | {path + "y": yes, path + "n": no}
    return replace(_with_tree(state, tree, groups, move), changed=path)


def _step(state: Game) -> Game:
    path = next_leaf(state.grown, state.settings)
    if path is None or (question := state.grown.groups[path].best) is None:
        return state
    state = _split(state, path, question, ("step", state.settings.integer("max_depth")))
    state = replace(state, last="stepped")
    upcoming = next_leaf(state.grown, state.settings)
    if upcoming is None or (best := state.grown.groups[upcoming].best) is None:
        return _selecting(state, path)
    return _selecting(state, upcoming, best.feature)


def _ask(state: Game, cut: trees.Question) -> Game:
    path = state.selected
    state = _split(state, path, cut, ("ask", path, *cut))
    groups = state.grown.groups
    messier = max(path + "y", path + "n", key=lambda p: len(groups[p].X) * groups[p].impurity)
    return _selecting(replace(state, last="asked", focus=messier), messier)


def _prune(state: Game, path: str) -> Game:
    tree = trees.prune(state.grown.tree, path)
    shelved = {other: kept for other, kept in state.shelved.items() if not other.startswith(path)}
    state = _with_tree(state, tree, state.grown.groups, ("prune", path))
    return _selecting(replace(state, last="pruned", shelved=shelved), path)


def _limit_depth(state: Game) -> Game:
    depth, grown = state.settings.integer("max_depth"), state.grown
    whole = grown.tree | {path: node for path, (node, _) in state.shelved.items()}
    groups = grown.groups | {path: group for path, (_, group) in state.shelved.items()}
    tree = whole
    for path in whole:
        if len(path) == depth and whole[path].question:
            tree = trees.prune(tree, path)
    if tree.keys() == grown.tree.keys():
        last = "deepened" if state.moves else "opened"
        return _selecting(_settled(replace(state, last=last)), state.selected)
    moves = [
        ("ask", path, *node.question) if node.question else ("prune", path)
        for path, node in sorted(tree.items())
        if (path + "y" in tree) != (path + "y" in grown.tree)
    ]
    state = replace(
        _with_tree(state, tree, groups, *moves),
        last="trimmed" if len(tree) < len(grown.tree) else "regrown",
        shelved={p: (node, groups[p]) for p, node in whole.items() if tree.get(p) is not node},
    )
    return _selecting(state, _surviving(tree, state.selected))


def _follow(state: Game, row: int) -> Game:
    X, _ = travellers(state.settings.data)
    leaf = leaf_of(state.grown.tree, X[row])
    return _selecting(replace(state, followed=row, focus=leaf, last="followed"), leaf)


def _node(state: Game, crowd: str, index: int | None) -> str | None:
    paths = {"regions": state.grown.leaves, "nodes": state.grown.paths}.get(crowd, [])
    return paths[index] if index is not None and 0 <= index < len(paths) else None


def update(state: Game, event: Event) -> Game:
    cut, rows = state.cut, len(travellers(state.settings.data)[1])
    match event:
        case Step():
            return _step(state)
        case Set("max_depth", _):
            return _limit_depth(state)
        case Drag(crowd, _, x, y, _) if cut:
            low, high = state.grown.groups[state.selected].bounds(cut.feature)
            at = min(max(y if crowd == "cut" and cut.feature else x, low), high)
            return replace(state, cut=trees.Question(cut.feature, at), last="aiming")
        case Press("turn") if cut:
            return _selecting(replace(state, last="aiming"), state.selected, 1 - cut.feature)
        case Press("ask") if cut and can_ask(state):
            return _ask(state, cut)
        case Press("prune") if state.grown.tree[state.selected].question:
            return _prune(state, state.selected)
        case Press("follow"):
            return _follow(state, 0 if state.followed is None else (state.followed + 1) % rows)
        case Pick("travellers", row) if 0 <= row < rows:
            return _follow(state, row)
        case Pick(crowd, index) if (path := _node(state, crowd, index)) is not None:
            picked = replace(state, focus=path, followed=None, last="picked")
            return picked if path == state.selected else _selecting(picked, path)
        case Hover(crowd, index):
            return replace(state, hovered=_node(state, crowd, index))
    return state
