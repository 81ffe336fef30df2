"""The game around the tree: what is selected, the cut in hand, and what just happened."""

from dataclasses import dataclass, replace

import numpy as np

from glassbox import kit
from glassbox.ml import decision_tree as trees

from . import loop

TEXT = kit.Text(__file__)
MOST_DEPTH = 12
FIRST_CUT = 0.2
"""How far across a leaf's rows a new cut lies: off centre, so that it gives no answer away."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(kit.State):
    training: kit.Loop[loop.Grown]
    scores: dict[loop.Score, kit.baseline.Standing]
    """One for each size that the tree has had on its way to this one."""
    before: loop.Score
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
    split: str = ""
    """The node that was last split."""

    @property
    def grown(self) -> loop.Grown:
        return self.training.now

    @property
    def group(self) -> loop.Group:
        return self.grown.groups[self.selected]

    @property
    def one_question(self) -> bool:
        """A level that is about a single cut, and not yet about trees."""
        fixed = self.settings.in_level and not self.settings.is_open("max_depth")
        return fixed and self.grown.max_depth == 1

    @property
    def question(self) -> trees.Question | None:
        """The cut in hand, or what the selected node asks."""
        return self.cut or self.grown.questions.get(self.selected)


def travellers(data: kit.Dataset) -> tuple[kit.Array, kit.Array]:
    """The rows that can be followed through the tree: test rows, wherever there are any."""
    return (data.X_test, data.y_test) if len(data.y_test) else (data.X, data.y)


def route(state: Game) -> str:
    """The path of the followed row, if any, down to its leaf."""
    X, path = travellers(state.settings.data)[0], ""
    while state.followed is not None and (question := state.grown.questions.get(path)):
        path += "y" if trees.says_yes(question, X[[state.followed]])[0] else "n"
    return path


def would_answer(question: trees.Question, *values: float) -> kit.Array:
    """What rows with these values would answer. `says_yes` may have been edited."""
    return trees.says_yes(question, np.column_stack([values, values]))


def border(data: kit.Dataset, question: trees.Question) -> float:
    """Where a cut is drawn. It goes between two categories even if its threshold lies on one."""
    if not data.categories[question.feature]:
        return question.threshold
    nearest = float(np.round(question.threshold))
    lowest, near = would_answer(question, -np.inf, nearest)
    return nearest + (0.5 if near == lowest else -0.5)


@kit.cached
def regions(grown: loop.Grown, data: kit.Dataset) -> dict[str, kit.Array]:
    """The part of the map that each node covers: a row of low and high for each feature."""
    found = {"": np.reshape(kit.Plane.of(data).area, (2, 2))}
    for path, question in grown.questions.items():
        below, above = found[path].copy(), found[path].copy()
        below[question.feature, 1] = above[question.feature, 0] = border(data, question)
        yes_below = would_answer(question, -np.inf)[0]
        found[path + "y"], found[path + "n"] = (below, above) if yes_below else (above, below)
    return found


@kit.cached
def sides(group: loop.Group, cut: trees.Question) -> kit.Array:
    """The class counts on the yes side and on the no side."""
    yes = trees.says_yes(cut, group.X)
    return np.array([yes @ group.tally, ~yes @ group.tally])


def parts_rows(group: loop.Group, cut: trees.Question | None) -> bool:
    """A question must leave some rows on each side."""
    return cut is not None and bool(sides(group, cut).any(axis=1).all())


def _cut_at(state: Game, path: str, feature: int, at: float) -> trees.Question:
    """Within a leaf. It snaps to between two of the leaf's categories, if there are two."""
    data = state.settings.data
    low, high = regions(state.grown, data)[path][feature]
    if data.categories[feature]:
        at, low, high = np.floor(at) + 0.5, low + 1, max(high - 1, low + 1)
    return trees.Question(feature, float(np.clip(at, low, high)))


def _selecting(state: Game, path: str, feature: int | None = None) -> Game:
    """Select a node and, if it is a leaf that may be split, lay a fresh cut across it."""
    if path not in state.grown.options:
        return replace(state, selected=path, cut=None)
    X = state.grown.groups[path].X
    if feature is None:  # Once the rows are all of one category, only the other feature is left.
        feature = int(bool(state.settings.data.categories[0]) and not np.ptp(X[:, 0]))
    cut = _cut_at(state, path, feature, X[:, feature].min() + FIRST_CUT * np.ptp(X[:, feature]))
    return replace(state, selected=path, cut=cut)


def _moved(state: Game, training: kit.Loop[loop.Grown], last: str) -> Game:
    """Where a node has been cut away, the leaf above it takes its place."""
    grown, now = training.now, training.now.score
    scores = {s: standing for s, standing in state.scores.items() if s.leaves < now.leaves}
    scores[now] = kit.baseline.against_guessing(state.settings.data, grown.answers[1])
    status = "finished" if not grown.options else "idle" if last == "opened" else "running"
    focus, selected = (
        max(filter(path.startswith, grown.tree), key=len) for path in (state.focus, state.selected)
    )
    state = replace(state, training=training, scores=scores, before=state.grown.score, last=last)
    status = status if kit.finite(now.impurity) else "diverged"
    return _selecting(replace(state, status=status, focus=focus, hovered=None), selected)


def start(settings: kit.Settings) -> Game:
    data = settings.data
    training = kit.Loop.of(
        loop.start,
        *(data.X, data.y, data.X_test, data.y_test),
        classes=len(data.classes),
        criterion=settings.word("criterion"),
        max_depth=settings.integer("max_depth"),
    )
    state = Game(settings=settings, training=training, scores={}, before=training.now.score)
    return _moved(state, training, "opened")


def _step(state: Game) -> Game:
    path = loop.next_leaf(state.grown)
    state = _moved(replace(state, split=path), state.training.then(loop.step), "stepped")
    if not state.grown.options:
        return _selecting(state, path)
    upcoming = loop.next_leaf(state.grown)
    return _selecting(state, upcoming, state.grown.options[upcoming].feature)


def _ask(state: Game, cut: trees.Question) -> Game:
    path = state.selected
    state = _moved(state, state.training.then(loop.ask, path, **cut._asdict()), "asked")
    if not state.grown.options:  # The curve stays that of the last question, as after a Step.
        return _selecting(replace(state, split=path, focus=path), path)
    groups = state.grown.groups
    messier = max(path + "y", path + "n", key=lambda p: len(groups[p].X) * groups[p].impurity)
    return _selecting(replace(state, split=path, focus=messier), messier)


def _limit_depth(state: Game) -> Game:
    training = state.training.then(loop.limit, max_depth=state.settings.integer("max_depth"))
    if change := len(training.now.tree) - len(state.grown.tree):
        return _moved(state, training, "trimmed" if change < 0 else "regrown")
    return _moved(state, training, "opened" if state.status == "idle" else "deepened")


def _follow(state: Game, row: int) -> Game:
    state = replace(state, followed=row, last="followed")
    return _selecting(replace(state, focus=route(state)), route(state))


def _node(state: Game, crowd: str, index: int | None) -> str | None:
    paths = {"regions": state.grown.leaves, "nodes": list(state.grown.tree)}.get(crowd, [])
    return paths[index] if index is not None and 0 <= index < len(paths) else None


def update(state: Game, event: kit.Event) -> Game:
    cut, data = state.cut, state.settings.data
    rows = len(travellers(data)[1])
    match event:
        case kit.Step() if state.grown.options:
            return _step(state)
        case kit.Set("max_depth", _):
            return _limit_depth(state)
        case kit.Drag(crowd, _, x, y, _) if cut:
            at = y if crowd == "cut" and cut.feature else x
            cut = _cut_at(state, state.selected, cut.feature, at)
            return replace(state, cut=cut, last="aiming")
        case kit.Press("turn") if cut:
            return _selecting(replace(state, last="aiming"), state.selected, 1 - cut.feature)
        case kit.Press("ask") if cut and parts_rows(state.group, cut):
            return _ask(state, cut)
        case kit.Press("prune") if state.selected in state.grown.questions:
            return _moved(state, state.training.then(loop.prune, state.selected), "pruned")
        case kit.Press("follow"):
            return _follow(state, 0 if state.followed is None else (state.followed + 1) % rows)
        case kit.Pick("travellers", row) if 0 <= row < rows:
            return _follow(state, row)
        case kit.Pick(crowd, index) if (path := _node(state, crowd, index)) is not None:
            picked = replace(state, focus=path, followed=None, last="picked")
            return picked if path == state.selected else _selecting(picked, path)
        case kit.Hover(crowd, index):
            return replace(state, hovered=_node(state, crowd, index))
    return state
