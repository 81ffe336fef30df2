"""How the tree of 20 Questions is grown, pruned and drawn."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier
from tree_tables import exported, on_table, region_of

from glassbox.kit import (
    Back,
    Boxes,
    Drag,
    Hover,
    Pick,
    Play,
    Press,
    Run,
    Set,
    Step,
)
from glassbox.ml import decision_tree as trees
from glassbox.sims.twenty_questions import diagram, plots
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
    scores = list(full.state.scores)
    train = [score.train_accuracy for score in scores]
    assert train == sorted(train)
    assert train[-1] == 1
    assert max(score.test_accuracy for score in scores) - scores[-1].test_accuracy > 0.05
    assert plain(full.scene.status).startswith("Finished, and overfitting")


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
    columns = {"a": [1, 1, 2, 2], "b": [5, 5, 7, 7], "kind": ["x", "y", "x", "x"]}
    run = on_table(SIM, columns, holdout=0).send(Play())
    assert run.scene.readouts["test_accuracy"] is None
    assert "same spot" in run.send(Pick("regions", 0)).scene.status


def test_an_impurity_that_is_no_number_ends_the_run(monkeypatch):
    monkeypatch.setattr(trees, "gini", lambda p: np.full(len(p), np.nan))
    run = Run.of(SIM)
    assert run.state.status == "diverged"
    assert "not a finite number" in run.scene.status


def test_raising_the_depth_brings_hand_made_cuts_back():
    made = Run.of(SIM).send(*[Press("turn"), Press("ask"), Press("ask")] * 2, Step())
    trimmed = made.send(Set("max_depth", 2), Pick("nodes", 0), Set("max_depth", 1), Press("follow"))
    assert trimmed.state.grown.score.leaves == 2
    again = trimmed.send(Set("max_depth", 2), Press("follow"), Set("max_depth", 10))
    assert again.scene.readouts == made.scene.readouts
    assert "Branches are back" in again.scene.status
    assert exported(again)["readouts"] == pytest.approx(made.scene.readouts)
    pruned = trimmed.send(Pick("nodes", 0), Press("prune"), Set("max_depth", 10))
    assert pruned.state.grown.score.leaves == 1


@pytest.mark.parametrize("classes", [5, 10])
def test_a_table_of_many_classes_is_learned_drawn_and_exported(classes):
    y, random = np.arange(200) % classes, np.random.default_rng(0)
    a, b = np.array([y % 4, y // 4]) + random.uniform(0, 0.5, (2, 200))
    columns = {"a": a, "b": b, "kind": [f"k{label}" for label in y]}
    run = on_table(SIM, columns)
    assert plain(run.scene.tabs[1].blocks[0].text).count("²") == classes
    run = run.send(Play())
    assert run.scene.readouts["train_accuracy"] == 1
    assert exported(run)["readouts"] == run.scene.readouts
    for index, path in enumerate(run.state.grown.leaves):
        scene, label = run.send(Pick("regions", index)).scene, run.state.grown.groups[path].label
        assert f"only {run.settings.data.classes[label]} " in plain(scene.status)
        leaves = [mark for mark in scene.main[1].marks if isinstance(mark, Boxes)][1]
        glyphs = dict(zip(leaves.color.levels, (text[-1] for text in leaves.text), strict=True))
        assert glyphs[label] == "●▲■◆★"[label % 5]


def test_free_play_does_not_advise_a_step_that_cannot_be_taken(full):
    assert "Step" not in full.send(Set("max_depth", 12)).scene.hint
    assert "Cut it" not in Run.of(SIM, max_depth=2).send(Press("ask"), Press("ask")).scene.hint
