"""What 20 Questions writes is true, of any numbers and of edited code."""

import operator
import re
from decimal import Decimal

import numpy as np
import pytest
from tree_tables import on_table, region_of

from glassbox.kit import (
    Boxes,
    Dataset,
    Drag,
    Pick,
    Play,
    Run,
    number,
)
from glassbox.ml import decision_tree as trees
from glassbox.sims.twenty_questions import loop, questions
from glassbox.sims.twenty_questions.sim import SIM
from glassbox.words.markup import plain


@pytest.fixture(scope="module")
def full():
    return Run.of(SIM).send(Play())


@pytest.mark.parametrize(
    ("name", "other", "short"),
    [
        ("x₁", "x₂", "x₁"),
        ("Flipper length (mm)", "Bill length (mm)", "Flipper"),
        ("bill_depth_mm", "bill_length_mm", "depth"),
        ("Length of the bill", "Length overall", "bill"),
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
        path: questions.asking(grown, path, data, node.question, short=True)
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
    columns = {"a": a, "b": b, "kind": list(random.choice(["x", "y"], 120))}
    require_true_questions(on_table(SIM, columns).send(Play()))


@pytest.mark.parametrize(("at", "shown"), [(206, "206"), (206.5, "206.5"), (206.05, "206.05")])
def test_a_threshold_is_written_with_its_own_digits(at, shown):
    run = Run.of(SIM, dataset="penguins").send(Drag("cut", 0, at, 0))
    assert f"≤\u00a0{shown}?" in run.scene.status


@pytest.mark.parametrize("value", [43.2, -43.2])
def test_a_threshold_a_rounding_error_below_a_row_stays_short_and_true(value):
    X = np.array([[value - 1, 0], [value, 1], [value + 1, 2]])
    data = Dataset(X, np.array([0, 1, 1]), X[:0], np.zeros(0, int), ("a", "b"))
    grown = loop.start(X, data.y, data.X_test, data.y_test, 2, "gini", 1)
    question = trees.Question(0, float(np.nextafter(value, -np.inf)))
    assert questions.asking(grown, "", data, question) == f"a <\u00a0{number(value, '.1f')}?"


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


def test_a_poor_tree_that_the_limit_stopped_is_sent_deeper():
    scene = Run.of(SIM, dataset="spiral", noise=0.3, max_depth=2).send(Play()).scene
    assert "grown" not in scene.status
    assert "maximum depth stopped this tree" in plain(scene.hint)
