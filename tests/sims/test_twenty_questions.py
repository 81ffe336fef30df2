from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from glassbox.data.table import Column, Table
from glassbox.kit import Back, Drag, Hover, Pick, Play, Press, Run, Set, Step
from glassbox.ml import decision_tree as trees
from glassbox.sims.twenty_questions import diagram, plots, words
from glassbox.sims.twenty_questions.answers import answers
from glassbox.sims.twenty_questions.sim import SIM
from glassbox.words.markup import plain


@pytest.fixture(scope="module")
def full():
    return Run.of(SIM).send(Play())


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
    scores = full.state.grown.scores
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
        foretold = plots.impurity_at(state.grown.groups[""], state.cut, state.settings)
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
    node = grown.paths.index(grown.leaves[3])
    assert full.send(Hover("regions", 3)).state.hovered == grown.leaves[3]
    assert full.send(Hover("nodes", node)).state.hovered == grown.leaves[3]
    for pick in Pick("regions", 3), Pick("nodes", node):
        selected = {c.id: c.selected for p in full.send(pick).scene.main for c in p.crowds}
        assert (selected["regions"], selected["nodes"]) == (3, node)


def test_a_followed_point_lands_in_the_region_that_holds_it(full):
    for row in range(0, 300, 25):
        run = full.send(Pick("travellers", row))
        left, right, bottom, top = run.state.grown.groups[run.state.selected].region
        x, y = run.settings.data.X_test[row]
        assert left < x <= right
        assert bottom < y <= top
        assert len(run.scene.tabs[2].blocks[0].rows) == len(run.state.selected)


def test_any_node_of_a_deep_tree_unfolds_to_a_box_that_a_phone_can_show():
    grown = Run.of(SIM, dataset="spiral", noise=0.5, max_depth=12).send(Play()).state.grown
    assert grown.score.depth >= 10
    for focus in grown.paths:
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
    left, right, bottom, top = run.state.grown.groups[""].region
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
    assert run.now.forfeited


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
    assert words.short_name(name, other) == short


def test_a_threshold_as_written_gives_every_row_its_real_answer():
    scores = Column.of_numbers("score", np.arange(0.0, 200))
    other = Column.of_numbers("age", np.arange(200.0) % 7)
    passed = Column.of_text("passed", ["yes" if score > 53 else "no" for score in range(200)])
    form = replace(SIM.form, rows=SIM.rows.with_own(Table("mine", (scores, other, passed))))
    run = Run.open(SIM, form.read({"dataset": "own", "holdout": 0})).send(Step())
    assert words.threshold(run.state.grown, run.state.grown.tree[""].question) == "53.5"


def test_hints_name_only_moves_that_can_be_made(full):
    poor_opening = Run.of_level(SIM, 1).send(Press("ask"))
    assert "press Back" in poor_opening.scene.hint
    assert "lower the maximum" in Run.of_level(SIM, 4).send(Play()).scene.hint
    assert "maximum" not in Run.of_level(SIM, 5).scene.hint
    assert "Step" not in full.send(Set("max_depth", 12)).scene.hint
