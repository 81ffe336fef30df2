import operator
import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import numpy as np
import pytest
from exports import execute
from sklearn.tree import DecisionTreeClassifier

from glassbox.data.table import Column, Table
from glassbox.kit import (
    Back,
    Boxes,
    Dataset,
    Drag,
    Hover,
    Pick,
    Play,
    Press,
    Run,
    Set,
    Step,
    number,
)
from glassbox.ml import decision_tree as trees
from glassbox.openbox.export.cells import cells_of
from glassbox.openbox.export.formats import as_script
from glassbox.sims.twenty_questions import diagram, loop, plots, questions
from glassbox.sims.twenty_questions.answers import answers
from glassbox.sims.twenty_questions.model import regions
from glassbox.sims.twenty_questions.sim import SIM
from glassbox.words.markup import plain


@pytest.fixture(scope="module")
def full():
    return Run.of(SIM).send(Play())


def region_of(run, path):
    return regions(run.state.grown, run.settings.data)[path].ravel()


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("dataset", ["moons", "penguins"])
def test_steps_grow_the_best_first_tree_of_scikit_learn(criterion, dataset):
    run = Run.of(SIM, criterion=criterion, dataset=dataset).steps(4)
    data, score = run.settings.data, run.state.grown.score
    model = DecisionTreeClassifier(criterion=criterion, max_leaf_nodes=5, random_state=0)
    nodes = model.fit(data.X, data.y).tree_
    assert score.train_accuracy == pytest.approx(model.score(data.X, data.y))
    assert score.impurity == pytest.approx(nodes.impurity[model.apply(data.X)].mean())


def test_the_default_tree_visibly_overfits(full):
    scores = list(full.state.scores)
    train = [score.train_accuracy for score in scores]
    assert train == sorted(train)
    assert train[-1] == 1
    assert max(score.test_accuracy for score in scores) - scores[-1].test_accuracy > 0.05
    assert plain(full.scene.status).startswith("Fully grown, and overfitting")


def test_lowering_the_depth_gives_the_tree_grown_to_that_depth(full):
    trimmed, grown = full.send(Set("max_depth", 3)), Run.of(SIM, max_depth=3).send(Play())
    assert trimmed.scene.readouts == grown.scene.readouts
    assert not trimmed.can_step
    assert grown.send(Set("max_depth", 4)).can_step


def test_the_curve_foretells_what_a_cut_by_hand_leaves():
    for at in (-0.5, 0.03, 0.6):
        run = Run.of(SIM).send(Press("turn"), Drag("threshold", 0, at, 0))
        state = run.state
        assert state.cut == (1, at)
        foretold = plots.impurity_left(state, state.cut)
        assert run.send(Press("ask")).scene.readouts["impurity"] == pytest.approx(foretold)


def test_a_cut_stays_in_its_leaf_and_needs_rows_on_both_sides():
    run = Run.of(SIM).send(Drag("cut", 0, 0, 0), Press("ask"), Pick("regions", 0))
    run = run.send(Drag("cut", 0, 0.9, 0))
    assert run.state.cut.threshold == 0
    assert "tells you nothing" in run.scene.status
    assert run.send(Press("ask")) is run


def test_pruning_frees_a_finished_run_and_can_be_undone(full):
    pruned = full.send(Pick("nodes", 0), Press("prune"))
    assert pruned.scene.readouts == Run.of(SIM).scene.readouts
    assert pruned.can_step
    assert pruned.send(Back()).scene.readouts == full.scene.readouts


def test_regions_and_nodes_highlight_each_other(full):
    grown = full.state.grown
    node = list(grown.tree).index(grown.leaves[3])
    assert full.send(Hover("regions", 3)).state.hovered == grown.leaves[3]
    assert full.send(Hover("nodes", node)).state.hovered == grown.leaves[3]
    for pick in Pick("regions", 3), Pick("nodes", node):
        selected = {c.id: c.selected for p in full.send(pick).scene.main for c in p.crowds}
        assert (selected["regions"], selected["nodes"]) == (3, node)


def test_a_followed_point_lands_in_the_region_that_holds_it(full):
    for row in range(0, 300, 25):
        run = full.send(Pick("travellers", row))
        left, right, bottom, top = region_of(run, run.state.selected)
        x, y = run.settings.data.X_test[row]
        assert left < x <= right
        assert bottom < y <= top
        assert len(run.scene.tabs[2].blocks[0].rows) == len(run.state.selected)


def test_any_node_of_a_deep_tree_unfolds_to_a_box_that_a_phone_can_show():
    grown = Run.of(SIM, dataset="spiral", noise=0.5, max_depth=12).send(Play()).state.grown
    assert grown.score.depth >= 10
    for focus in grown.tree:
        at = diagram.layout(grown, focus)
        boxes = np.flatnonzero(at.width)
        assert at.place[focus] in boxes
        assert 330 * at.width[boxes].min() >= 40
        assert 260 * at.height[boxes].min() >= 20
        for a, b in combinations(boxes, 2):
            assert at.y[a] != at.y[b] or abs(at.x[a] - at.x[b]) > (at.width[a] + at.width[b]) / 2


def test_rows_on_one_spot_are_explained():
    columns = (
        Column.of_numbers("a", np.array([1.0, 1, 2, 2])),
        Column.of_numbers("b", np.array([5.0, 5, 7, 7])),
        Column.of_text("kind", ["x", "y", "x", "x"]),
    )
    form = replace(SIM.form, rows=SIM.rows.with_own(Table("mine", columns)))
    run = Run.open(SIM, form.read({"dataset": "own", "holdout": 0})).send(Play())
    assert run.scene.readouts["test_accuracy"] is None
    assert "same spot" in run.send(Pick("regions", 0)).scene.status


def test_an_impurity_that_is_no_number_ends_the_run(monkeypatch):
    monkeypatch.setattr(trees, "gini", lambda p: np.full(len(p), np.nan))
    run = Run.of(SIM)
    assert run.state.status == "diverged"
    assert "not a finite number" in run.scene.status


@pytest.mark.parametrize("level", range(1, 6))
def test_neither_play_nor_the_first_cut_wins(level):
    run = Run.of_level(SIM, level)
    assert not run.send(Play()).now.won
    assert not run.send(Press("ask"), Press("ask"), Play()).now.won
    assert not run.send(Press("turn"), Press("ask")).now.won


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("slip", [-0.012, 0.012])
def test_a_drag_that_lands_a_little_off_still_wins(level, slip):
    run = Run.of_level(SIM, level)
    left, right, bottom, top = region_of(run, "")
    for move in SIM.levels[level - 1].solution:
        if isinstance(move, Drag):
            move = replace(move, x=move.x + slip * (right - left), y=move.y + slip * (top - bottom))
        run = run.send(move)
    assert run.now.won


def test_only_a_middling_depth_wins_level_four():
    run = Run.of_level(SIM, 4).send(Play())
    assert [depth for depth in range(1, 11) if run.send(Set("max_depth", depth)).now.won] == [4]


def test_the_gardener_cannot_regrow_the_tree_with_step():
    run = Run.of_level(SIM, 5).send(Pick("nodes", 0), Press("prune"), *[Step()] * 4)
    assert run.state.grown.score.leaves == 1
    assert not run.now.won


def test_the_answer_key_bears_out_the_lesson():
    key = answers()
    assert key["dips"].rows[1][2] < key["dips"].rows[0][2]
    assert Run.of(SIM).steps(1).state.grown.score.impurity == pytest.approx(key["dips"].rows[1][2])
    assert 1 < key["best_depth"] < 5
    assert key["greedy"].test_accuracy < 0.6 < 0.9 < key["planned"].test_accuracy
    assert key["worked"]["after"] == pytest.approx(4 / 15)
    middle = Run.of_level(SIM, 3).send(Drag("cut", 0, 0, 0), Press("ask"))
    assert middle.scene.readouts["impurity"] > 0.495


@pytest.mark.parametrize(
    ("name", "other", "short"),
    [
        ("x₁", "x₂", "x₁"),
        ("Flipper length (mm)", "Bill length (mm)", "Flipper"),
        ("bill_depth_mm", "bill_length_mm", "depth"),
        ("total score", "total score 2", "total score"),
    ],
)
def test_boxes_name_a_feature_by_the_word_that_sets_it_apart(name, other, short):
    assert questions.short_name(name, other) == short


def as_read(text):
    """The last number of a question or a cell, exactly as a learner reads it."""
    digits = re.split(r"\s", text.rstrip("?"))[-1].replace("×10", "e").replace(",", "")
    return Decimal(digits.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")))


def require_true_questions(run):
    grown, data = run.state.grown, run.settings.data
    shown = {
        path: questions.asking(grown.groups[path], data, node.question, short=True)
        for path, node in grown.tree.items()
        if node.question
    }
    boxes = next(m for m in run.scene.main[1].marks if isinstance(m, Boxes))
    assert set(boxes.text) <= set(shown.values())
    for path, text in shown.items():
        written, exact = as_read(text), Decimal(repr(grown.questions[path].threshold))
        assert exact.quantize(written) == written
    for point in data.X_all.tolist():
        path = ""
        while question := grown.tree[path].question:
            value = point[question.feature]
            yes, written = value <= question.threshold, as_read(shown[path])
            says_yes = operator.lt if "<" in shown[path] else operator.le
            assert says_yes(Decimal(repr(value)), written) == yes
            asked = questions.value_asked(grown.groups[path], data, question, value)
            assert says_yes(as_read(asked), written) == yes
            path += "y" if yes else "n"


def test_the_route_of_a_row_beside_a_threshold_adds_up(full):
    for question, value, answer in full.send(Pick("travellers", 96)).scene.tabs[2].blocks[0].rows:
        assert (as_read(value) <= as_read(question)) == (answer == "yes")


@pytest.mark.parametrize("dataset", ["moons", "penguins"])
@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 100), marks=pytest.mark.full)])
def test_every_question_as_written_gives_every_row_its_real_answer(dataset, seeds):
    for seed in seeds:
        require_true_questions(Run.of(SIM, dataset=dataset, seed=seed).send(Play()))


@pytest.mark.parametrize(
    ("scale", "offset"), [(1e-12, 0), (1e-4, 0), (1e-6, 1), (1e3, 0), (1, -2e9), (1e14, 0)]
)
def test_questions_are_true_at_any_scale(scale, offset):
    random = np.random.default_rng(5)
    a, b = offset + scale * random.normal(size=(2, 120)).round(2)
    kind = Column.of_text("kind", list(random.choice(["x", "y"], 120)))
    table = Table("mine", (Column.of_numbers("a", a), Column.of_numbers("b", b), kind))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    require_true_questions(Run.open(SIM, form.read({"dataset": "own"})).send(Play()))


def test_raising_the_depth_brings_hand_made_cuts_back():
    made = Run.of(SIM).send(*[Press("turn"), Press("ask"), Press("ask")] * 2, Step())
    trimmed = made.send(Set("max_depth", 2), Pick("nodes", 0), Set("max_depth", 1), Press("follow"))
    assert trimmed.state.grown.score.leaves == 2
    again = trimmed.send(Set("max_depth", 2), Press("follow"), Set("max_depth", 10))
    assert again.scene.readouts == made.scene.readouts
    assert "Branches are back" in again.scene.status
    assert replayed(again) == pytest.approx(made.scene.readouts)
    pruned = trimmed.send(Pick("nodes", 0), Press("prune"), Set("max_depth", 10))
    assert pruned.state.grown.score.leaves == 1


def replayed(run):
    return execute([as_script(cells_of(run, {}))], paint=True)["readouts"]


@pytest.mark.parametrize(("at", "shown"), [(206, "206"), (206.5, "206.5"), (206.05, "206.05")])
def test_a_threshold_is_written_with_its_own_digits(at, shown):
    run = Run.of(SIM, dataset="penguins").send(Drag("cut", 0, at, 0))
    assert f"≤\u00a0{shown}?" in run.scene.status


@pytest.mark.parametrize("value", [43.2, -43.2])
def test_a_threshold_a_rounding_error_below_a_row_stays_short_and_true(value):
    X = np.array([[value - 1, 0], [value, 1], [value + 1, 2]])
    data = Dataset(X, np.array([0, 1, 1]), X[:0], np.zeros(0, int), ("a", "b"))
    group = loop.group_of(X, np.eye(2)[data.y], X[:0], "gini")
    question = trees.Question(0, float(np.nextafter(value, -np.inf)))
    assert questions.asking(group, data, question) == f"a <\u00a0{number(value, '.1f')}?"


@pytest.mark.parametrize("classes", [5, 10])
def test_a_table_of_many_classes_is_learned_drawn_and_exported(classes):
    y, random = np.arange(200) % classes, np.random.default_rng(0)
    a, b = np.array([y % 4, y // 4]) + random.uniform(0, 0.5, (2, 200))
    kind = Column.of_text("kind", [f"k{label}" for label in y])
    table = Table("mine", (Column.of_numbers("a", a), Column.of_numbers("b", b), kind))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    run = Run.open(SIM, form.read({"dataset": "own"}))
    assert plain(run.scene.tabs[1].blocks[0].text).count("²") == classes
    run = run.send(Play())
    assert run.scene.readouts["train_accuracy"] == 1
    assert replayed(run) == run.scene.readouts
    for index, path in enumerate(run.state.grown.leaves):
        scene, label = run.send(Pick("regions", index)).scene, run.state.grown.groups[path].label
        assert f"only {run.settings.data.classes[label]} " in plain(scene.status)
        leaves = [mark for mark in scene.main[1].marks if isinstance(mark, Boxes)][1]
        glyphs = dict(zip(leaves.color.levels, (text[-1] for text in leaves.text), strict=True))
        assert glyphs[label] == "●▲■◆★"[label % 5]


def test_the_map_and_the_words_follow_an_edited_comparison(monkeypatch):
    monkeypatch.setattr(trees, "says_yes", lambda q, X: X[:, q.feature] > q.threshold)
    run = Run.of(SIM).steps(3)
    assert ">" in plain(run.scene.status)
    for path, group in run.state.grown.groups.items():
        left, right, bottom, top = region_of(run, path)
        assert (np.clip(group.X, [left, bottom], [right, top]) == group.X).all()


def test_the_map_follows_an_edited_prediction(monkeypatch):
    monkeypatch.setattr(trees, "predict", lambda tree, X: np.ones(len(X), dtype=int))
    crowd = next(c for c in Run.of(SIM).steps(3).scene.main[0].crowds if c.id == "regions")
    assert all("Orange" in name for name in crowd.names)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_formula_is_shown_only_while_the_code_follows_it(criterion, monkeypatch):
    def worked():
        return [block.text for block in Run.of(SIM, criterion=criterion).scene.tabs[1].blocks]

    assert all(" = " in text for text in worked())
    monkeypatch.setattr(trees, criterion, lambda p: 0.9 - p.max(axis=1) / 2)
    assert all("Your code" in text for text in worked()[:3])


def test_the_worksheet_done_in_order_gives_the_key():
    key = answers()
    run = Run.of(SIM).send(Drag("cut", 0, 0.3, 0), Press("turn"), Drag("cut", 0, 0, 0.1), Step())
    assert key["dips"].rows[1][1] in run.scene.status
    run = run.send(Play())
    for depth, *row in reversed(key["depths"].rows):
        run = run.send(Set("max_depth", depth))
        score = run.state.grown.score
        assert row == [score.leaves, *(number(s, "%") for s in score[3:5])]


def test_every_cut_that_the_advice_calls_best_wins_the_opening():
    turned = Run.of_level(SIM, 1).send(Press("turn"))
    aimed = (turned.send(Drag("cut", 0, 0, at)) for at in np.linspace(-0.5, 0.5, 101))
    praised = [run for run in aimed if "Press Ask" in run.scene.hint]
    assert praised
    assert all(run.send(Press("ask")).now.won for run in praised)


def test_a_poor_opening_is_lost_and_can_be_taken_back():
    poor = Run.of_level(SIM, 1).send(Press("ask"))
    assert "press Back" in poor.scene.hint
    assert "No upright cut gets under 0.29" in poor.loss
    assert plots.stairs(poor.state.grown.groups[""], 0, "gini")[1].min() >= 0.29
    assert "another height" in poor.send(Back(), Press("turn"), Press("ask")).loss
    assert poor.send(Back(), *SIM.levels[0].solution).now.won


def test_a_won_opening_keeps_the_curve_and_the_numbers_of_its_question():
    won = Run.of_level(SIM, 1).send(*SIM.levels[0].solution)
    assert won.state.group.impurity == 0.5
    left = plots.impurity_left(won.state, won.state.question)
    assert left == pytest.approx(won.scene.readouts["impurity"])
    assert "impurity went from 0.5" in plain(won.scene.status)


def test_penguins_are_lost_once_no_leaf_is_to_spare():
    run = Run.of_level(SIM, 2).send(Press("ask"))
    assert not run.loss
    assert "3 leaves get" in run.send(Press("ask")).loss


@pytest.mark.parametrize("first", [0, 1])
def test_the_penguins_hint_wins_from_either_feature(first):
    run = Run.of_level(SIM, 2)
    for feature in first, 1 - first:
        group = run.state.grown.groups[run.state.selected]
        at = trees.best_question(group.X, group.tally, trees.gini, [feature])[1].threshold
        run = run.send(*[Press("turn")] * feature, Drag("cut", 0, at, at), Press("ask"))
    assert run.now.won


@pytest.mark.parametrize("turns", [0, 1])
def test_thinking_ahead_can_begin_after_a_greedy_run(turns):
    greedy = Run.of_level(SIM, 3).send(Play())
    assert "Pick the top question" in greedy.scene.hint
    assert not greedy.loss
    bare = greedy.send(Pick("nodes", 0), Press("prune"), *[Press("turn")] * turns)
    assert bare.send(*SIM.levels[2].solution).now.won


@pytest.mark.parametrize("depth", [1, 12])
def test_the_advice_on_depth_leads_to_a_win_from_either_side(depth):
    run = Run.of_level(SIM, 4).send(Set("max_depth", depth), Play())
    for _ in range(8):
        if not run.now.won:
            assert not run.loss
            depth += 1 if "Raise the maximum" in run.scene.hint else -1
            run = run.send(Set("max_depth", depth), Play())
    assert run.now.won


@pytest.mark.parametrize("level", [1, 2, 5])
def test_step_and_play_are_off_in_a_level_that_is_played_by_hand(level):
    entry = Run.of_level(SIM, level)
    for run in entry, entry.send(Pick("nodes", 0), Press("prune")):
        assert not run.can_step
        assert run.steps(1).send(Play()).state is run.state


@pytest.mark.parametrize("height", [-0.4, 0, 0.3])
def test_the_number_under_the_opening_goal_is_what_asking_would_leave(height):
    aimed = Run.of_level(SIM, 1).send(Press("turn"), Drag("cut", 0, 0, height))
    asked = aimed.send(Press("ask"))
    assert aimed.scene.readouts["impurity"] == pytest.approx(asked.state.grown.score.impurity)
    assert aimed.scene.labels["readouts.impurity"] == "Impurity of this cut"
    assert not asked.scene.labels


def test_the_gardeners_hint_wins():
    run = Run.of_level(SIM, 5)
    for path in run.state.grown.tree:
        grown = run.state.grown
        if path in grown.tree and grown.tree[path].counts.max() >= 0.8 * len(grown.groups[path].X):
            run = run.send(Pick("nodes", list(grown.tree).index(path)), Press("prune"))
    assert run.now.won


def test_free_play_does_not_advise_a_step_that_cannot_be_taken(full):
    assert "Step" not in full.send(Set("max_depth", 12)).scene.hint
    assert "Cut it" not in Run.of(SIM, max_depth=2).send(Press("ask"), Press("ask")).scene.hint
