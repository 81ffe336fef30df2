"""Which sentence fits the moment, and which hint."""

import math

import numpy as np

from glassbox import kit
from glassbox.ml import decision_tree as trees

from . import loop, plots, questions
from .model import MOST_DEPTH, TEXT, Game, parts_rows, route, sides, travellers

NEAR_BEST = 0.97
"""A cut that gains this share of what the best would is as good as the best, to the eye."""
CLEAR_DROP, FEWEST_ROWS_LOST = 0.02, 3
"""A smaller fall in test accuracy is not called overfitting."""


def _peak(state: Game) -> loop.Score:
    return max(state.scores, key=lambda score: score.test_accuracy or 0)


def words_for(state: Game) -> kit.Text:
    """The facts about the tree, and about the node that was just split or else is selected."""
    grown, data, just_split = state.grown, state.settings.data, state.last in ("stepped", "asked")
    path = state.split if just_split else state.selected
    group, counts = grown.groups[path], grown.tree[path].counts
    words = TEXT.given(
        grown.score,
        before=state.before,
        peak=_peak(state),
        max_depth=grown.max_depth,
        all_rows=len(data.y),
        commonest=kit.charts.class_name(data, int(kit.baseline.guess(data))),
        guessing=1 - (kit.baseline.guessing_error(data) or 0),
        group=group,
        rows=len(group.X),
        most=int(counts[group.label]),
        label=kit.charts.class_name(data, group.label),
        held=kit.charts.class_name(data, int(counts.argmax())),
        under=sum(leaf.startswith(path) for leaf in grown.leaves),
    )
    if question := grown.tree[path].question or state.cut:
        yes, no = sides(group, question).sum(axis=1).astype(int)
        words = words.given(question=questions.asking(grown, path, data, question), yes=yes, no=no)
    return words.given(left=plots.impurity_left(state, state.cut)) if state.cut else words


def moment(state: Game) -> str:
    last, before, now = state.last, state.before, state.grown.score
    if state.status == "diverged":
        return "diverged"
    if last == "aiming" and state.cut:
        name = _change(last, state.group.impurity, plots.impurity_left(state, state.cut))
        return name if parts_rows(state.group, state.cut) else "one_sided"
    if last == "picked" or (last == "opened" and state.status == "finished"):
        return _picked(state)
    if last in ("stepped", "asked"):
        return _after_split(state)
    if last not in ("pruned", "trimmed", "regrown"):
        return last
    if before.test_accuracy is None or now.test_accuracy is None:
        return _change(f"{last}.train", before.train_accuracy, now.train_accuracy)
    return _change(f"{last}.test", before.test_accuracy, now.test_accuracy)


def _change(name: str, was: float, now: float) -> str:
    return f"{name}_same" if math.isclose(was, now, abs_tol=1e-9) else name


def _picked(state: Game) -> str:
    group = state.group
    if state.question:
        return "leaf" if state.cut else "branch"
    if group.best:
        return "deepest"
    if np.count_nonzero(group.tally.sum(axis=0)) == 1:
        return "pure"
    return "inseparable" if (group.X[0] == group.X).all() else "no_question"


def _after_split(state: Game) -> str:
    now, peak = state.grown.score, _peak(state)
    drop = round((peak.test_accuracy or 0) - (now.test_accuracy or 0), 9)
    overfit = (
        drop >= CLEAR_DROP
        and round(drop * len(state.grown.y_test)) >= FEWEST_ROWS_LOST
        and now.train_accuracy > peak.train_accuracy
    )
    if state.status != "finished" or state.one_question:
        name = _change(state.last, state.before.impurity, now.impurity)
        return "overfit" if overfit and state.last == "stepped" else name
    if now.test_accuracy is None:
        return "finished_untested"
    if overfit and state.scores[peak] == "better":
        return "finished_overfit"
    if state.scores[now] == "better":
        # A level has a goal of its own, which a tree can miss while it beats guessing.
        return "finished" if state.settings.in_level else "finished_better"
    return state.scores[now]


def verdict(state: Game, row: int) -> tuple[str, str]:
    """On the row that is followed."""
    data = state.settings.data
    X, y = travellers(data)
    label = int(trees.predict(state.grown.tree, X[[row]])[0])
    said, truth = (kit.charts.class_name(data, index) for index in (label, y[row]))
    name = "followed_right" if label == y[row] else "followed_wrong"
    words = TEXT.given(asked=len(route(state)), label=said, truth=truth)
    return words(f"status.{name}.{'test' if len(data.y_test) else 'train'}"), words(f"hint.{name}")


def status_and_hint(state: Game) -> tuple[str, str]:
    name = moment(state)
    if name == "followed" and state.followed is not None:
        return verdict(state, state.followed)
    hint = name.partition(".")[0].removesuffix("_same").replace("finished_better", "finished")
    if hint == "aiming" and state.cut:
        hint = aim(state, state.cut)
    elif hint == "asked" and state.cut is None:
        hint = "asked_out"
    elif hint in ("deepened", "regrown"):
        hint = "grown_out" if state.status == "finished" else "deepened"
    elif hint in ("finished", "finished_overfit") and not state.settings.is_offered("max_depth"):
        hint = f"{hint}_fixed"
    elif hint in ("too_few", "no_better") and _is_held_back(state):
        hint = "held_back"
    return words_for(state)(f"status.{name}"), TEXT(f"hint.{hint}")


def _is_held_back(state: Game) -> bool:
    """By a limit that the learner can raise, with test rows enough to show what that changes."""
    grown = state.grown
    return (
        state.settings.is_offered("max_depth")
        and grown.max_depth < MOST_DEPTH
        and len(grown.y_test) >= kit.baseline.FEWEST_ROWS
        and any(grown.groups[leaf].best for leaf in grown.leaves)
    )


def aim(state: Game, cut: trees.Question) -> str:
    """The name of the hint that leads from this cut to the best."""
    group = state.group
    best, gain = group.gain / len(group.X), group.impurity - plots.impurity_left(state, cut)
    if gain >= NEAR_BEST * best:
        return "at_best"
    best_here = group.impurity - plots.stairs(group, cut.feature, state.grown.criterion)[1].min()
    return "other_feature" if gain >= 0.8 * best_here and best_here < NEAR_BEST * best else "aiming"
