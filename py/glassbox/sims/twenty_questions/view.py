"""The scene: pictures, the worked split and the route."""

import math

import numpy as np

from glassbox.kit import (
    Array,
    Block,
    Button,
    Equation,
    Note,
    Scene,
    Tab,
    Table,
    charts,
    tint,
)

from . import plots, status, words
from .diagram import tree_panel
from .model import TEXT, Game, can_ask, impurity_of, leaf_of, sides, travellers


def view(state: Game) -> Scene:
    grown = state.grown
    moment, facts = status.moment(state)
    readouts = grown.score._asdict()
    del readouts["standing"]
    return Scene(
        main=(plots.map_panel(state), tree_panel(state)),
        chart=plots.impurity_panel(state),
        readouts=readouts,
        status=TEXT(f"status.{moment}", **readouts, **facts),
        hint=TEXT(f"hint.{status.hint(state, moment)}"),
        actions=(
            Button("turn", TEXT("buttons.turn"), enabled=state.cut is not None),
            Button("ask", TEXT("buttons.ask"), enabled=can_ask(state), once=True),
            Button("prune", TEXT("buttons.prune"), enabled=state.selected not in grown.leaves),
            Button("follow", TEXT("buttons.follow")),
        ),
        tabs=(
            Tab("accuracy", TEXT("tabs.accuracy"), (plots.accuracy_panel(grown),)),
            Tab("split", TEXT("tabs.split"), lambda: _worked_split(state)),
            Tab("route", TEXT("tabs.route"), lambda: _route(state)),
        ),
        function="predict" if state.last == "followed" else "best_question",
    )


def _worked_impurity(state: Game, name: str, counts: Array) -> tuple[Equation, float]:
    """The formula is shown only while the code gives what it does."""
    criterion, rows = state.settings.word("criterion"), int(counts.sum())
    value = float(impurity_of(state.settings)(counts[None] / rows)[0])
    p = counts[counts > 0] / rows
    by_formula = 1 - p @ p if criterion == "gini" else -p @ np.log2(p)
    form = criterion if math.isclose(value, by_formula, abs_tol=1e-9) else "edited"
    terms = [
        tint(color, TEXT(f"split.{form}_term", count=int(count), rows=rows))
        for color, count in zip(charts.CLASS_COLORS, counts, strict=False)
        if count
    ]
    joined = (", " if form == "edited" else " − ").join(terms)
    return Equation(TEXT(f"split.{name}"), TEXT(f"split.{form}", terms=joined, value=value)), value


def _worked_split(state: Game) -> list[Block]:
    grown, settings, path = state.grown, state.settings, state.selected
    group = grown.groups[path]
    before, _ = _worked_impurity(state, "before", grown.tree[path].counts)
    question = state.cut or grown.tree[path].question
    if question is None or not (counts := sides(group, question)).any(axis=1).all():
        return [before, Note(TEXT("split.no_cut"))]
    yes_side, of_yes = _worked_impurity(state, "yes", counts[0])
    no_side, of_no = _worked_impurity(state, "no", counts[1])
    (yes, no), rows = counts.sum(axis=1).astype(int), len(group.X)
    value = plots.impurity_at(group, question, settings)
    is_average = math.isclose(value, (yes * of_yes + no * of_no) / rows, abs_tol=1e-9)
    text = TEXT(
        "split.average" if is_average else "split.edited_average",
        yes=yes,
        no=no,
        rows=rows,
        of_yes=of_yes,
        of_no=of_no,
        value=value,
    )
    title = TEXT("split.after", question=words.asking(grown, settings.data, path, question))
    return [before, yes_side, no_side, Equation(title, text)]


def _route(state: Game) -> list[Block]:
    grown, data, row = state.grown, state.settings.data, state.followed
    if row is None:
        return [Note(TEXT("route.nobody"))]
    point = travellers(data)[0][row]
    leaf = leaf_of(grown.tree, point)
    steps = [
        (
            words.asking(grown, data, leaf[:depth], question),
            words.value_asked(grown, leaf[:depth], question, float(point[question.feature])),
            TEXT(f"node.{answer}"),
        )
        for depth, answer in enumerate(leaf)
        if (question := grown.tree[leaf[:depth]].question)
    ]
    moment, facts = status.verdict(state, row)
    title = TEXT("route.test" if len(data.y_test) else "route.train", row=row + 1)
    columns = [TEXT(f"route.{name}") for name in ("question", "value", "answer")]
    return [Table(title, columns, steps), Note(TEXT(f"status.{moment}", **facts))]
