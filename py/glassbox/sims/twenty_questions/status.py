"""Which sentence fits the moment, and which hint."""

import math
from typing import TypeAlias

import numpy as np

from glassbox.kit import baseline, charts
from glassbox.ml import decision_tree as trees

from . import plots, words
from .model import Game, leaf_of, sides, travellers

Sentence: TypeAlias = tuple[str, dict[str, object]]
"""Its name under [status], and what it needs besides the readouts."""

NEAR_BEST = 0.97
"""A cut that gains this share of what the best would is as good as the best, to the eye."""
CLEAR_DROP, FEWEST_ROWS_LOST = 0.02, 3
"""A smaller fall in test accuracy is not called overfitting."""


def moment(state: Game) -> Sentence:
    last = state.last
    if state.status == "diverged":
        return "diverged", {}
    if last == "aiming" and state.cut:
        return _aiming(state, state.cut)
    if last == "followed" and state.followed is not None:
        return verdict(state, state.followed)
    if last == "picked" or (last == "opened" and state.status == "finished"):
        return _picked(state)
    if last in ("stepped", "asked"):
        return _after_split(state)
    settings = state.settings
    facts: dict[str, object] = {
        "rows": len(settings.data.y),
        "max_depth": settings.integer("max_depth"),
    }
    if last in ("pruned", "trimmed", "regrown") and (before := state.before):
        kind = "train" if before.test_accuracy is None else "test"
        was, now = (getattr(score, f"{kind}_accuracy") for score in (before, state.grown.score))
        name, change = _change(f"{last}.{kind}", was, now)
        return name, facts | change | {"had": before.leaves}
    return last, facts


def _change(name: str, was: float, now: float) -> Sentence:
    same = math.isclose(was, now, abs_tol=1e-9)
    return f"{name}_same" if same else name, {"was": was, "now": now}


def _aiming(state: Game, cut: trees.Question) -> Sentence:
    group = state.grown.groups[state.selected]
    yes, no = sides(group, cut).sum(axis=1).astype(int)
    name, change = _change("aiming", group.impurity, plots.impurity_at(group, cut, state.settings))
    question = words.asking(state.grown, state.settings.data, state.selected, cut)
    return name if yes and no else "one_sided", {
        "question": question,
        "yes": yes,
        "no": no,
    } | change


def _picked(state: Game) -> Sentence:
    grown, data, path = state.grown, state.settings.data, state.selected
    (counts, question), group = grown.tree[path], grown.groups[path]
    facts: dict[str, object] = {
        "rows": len(group.X),
        "most": int(counts[group.label]),
        "label": charts.class_name(data, group.label),
        "now": group.impurity,
    }
    if question:
        under = sum(leaf.startswith(path) for leaf in grown.leaves)
        asked = words.asking(grown, data, path, question)
        return "branch", facts | {"question": asked, "under": under}
    if state.cut:
        return "leaf", facts
    if group.best:
        return "deepest", facts
    if np.count_nonzero(counts) == 1:
        return "pure", facts | {"label": charts.class_name(data, int(counts.argmax()))}
    return "inseparable" if (group.X[0] == group.X).all() else "no_question", facts


def _after_split(state: Game) -> Sentence:
    grown, data, path, now = state.grown, state.settings.data, state.changed, state.grown.score
    question = grown.tree[path].question
    assert question is not None
    yes, no = (len(grown.groups[path + answer].X) for answer in "yn")
    peak = max(grown.scores, key=lambda score: score.test_accuracy or 0)
    name, facts = _change(state.last, (state.before or now).impurity, now.impurity)
    facts |= {
        "question": words.asking(grown, data, path, question),
        "yes": yes,
        "no": no,
        "peak": peak.test_accuracy,
        "count": peak.leaves,
        "commonest": charts.class_name(data, int(baseline.guess(data))),
        "guessing": 1 - (baseline.guessing_error(data) or 0),
    }
    drop = round((peak.test_accuracy or 0) - (now.test_accuracy or 0), 9)
    overfit = (
        drop >= CLEAR_DROP
        and round(drop * len(data.y_test)) >= FEWEST_ROWS_LOST
        and now.train_accuracy > peak.train_accuracy
    )
    if state.status != "finished":
        return "overfit" if overfit and state.last == "stepped" else name, facts
    if now.test_accuracy is None:
        return "finished_untested", facts
    if overfit and peak.standing == "better":
        return "finished_overfit", facts
    if now.standing == "better":
        # A level has a goal of its own, which a tree can miss while it beats guessing.
        return "finished" if state.settings.in_level else "finished_better", facts
    return now.standing, facts


def verdict(state: Game, row: int) -> Sentence:
    tree, data = state.grown.tree, state.settings.data
    X, y = travellers(data)
    label = int(trees.predict(tree, X[row : row + 1])[0])
    kind = "test" if len(data.y_test) else "train"
    return f"followed_{'right' if label == y[row] else 'wrong'}.{kind}", {
        "asked": len(leaf_of(tree, X[row])),
        "label": charts.class_name(data, label),
        "truth": charts.class_name(data, y[row]),
    }


def hint(state: Game, moment: str) -> str:
    """The name of the hint that goes with a status sentence."""
    moment = moment.partition(".")[0].removesuffix("_same").replace("finished_better", "finished")
    if moment == "aiming" and state.cut:
        return aim(state, state.cut)
    if moment == "asked" and state.cut is None:
        return "asked_out"
    if moment in ("deepened", "regrown"):
        return "grown_out" if state.status == "finished" else "deepened"
    if moment in ("finished", "finished_overfit") and not state.settings.is_offered("max_depth"):
        return f"{moment}_fixed"
    return moment


def aim(state: Game, cut: trees.Question) -> str:
    """The name of the hint that leads from this cut to the best."""
    group = state.grown.groups[state.selected]
    best = group.gain / len(group.X)
    gain = group.impurity - plots.impurity_at(group, cut, state.settings)
    if gain >= NEAR_BEST * best:
        return "at_best"
    best_here = group.impurity - plots.curve(group, cut.feature, state.settings)[1].min()
    return "other_feature" if gain >= 0.8 * best_here and best_here < NEAR_BEST * best else "aiming"
