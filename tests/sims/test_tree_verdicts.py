"""What 20 Questions and the Jury Room say of a finished model, beside an independent judge."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from glassbox.data.table import Column, Table
from glassbox.kit import Play, Run
from glassbox.ml import decision_tree as trees
from glassbox.sims.jury_room.sim import SIM as JURY
from glassbox.sims.twenty_questions.sim import SIM as TREE
from glassbox.words.markup import praises

both = pytest.mark.parametrize("sim", [TREE, JURY], ids=lambda sim: sim.slug)
seeded = pytest.mark.parametrize(
    "seeds", [range(24), pytest.param(range(24, 300), marks=pytest.mark.full)], ids=["few", "many"]
)


def finished(sim, X, y, **settings):
    columns = (*map(Column.of_numbers, "ab", X.T), Column.of_text("kind", [f"k{i}" for i in y]))
    form = replace(sim.form, rows=sim.rows.with_own(Table("mine", columns)))
    return Run.open(sim, form.read({"dataset": "own", **settings})).send(Play())


def predicted(run):
    X = run.settings.data.X_test
    if run.sim is TREE:
        return trees.predict(run.state.grown.tree, X)
    return np.mean([member.juror.model(X) for member in run.state.jury.members], axis=0) > 0.5


@both
@seeded
def test_noise_and_a_rare_class_earn_no_praise(sim, seeds):
    praised = 0
    for seed in seeds:
        random, rows = np.random.default_rng(seed), (16, 60, 160)[seed % 3]
        y = (np.arange(rows) < max(2, (0.5, 0.06)[seed % 2] * rows)).astype(int)
        praised += praises(finished(sim, random.normal(size=(rows, 2)), y).scene.status)
    assert praised <= len(seeds) // 100  # The baseline lets luck through once in 200 times.


@both
@seeded
def test_praise_and_no_pattern_agree_with_an_exact_test(sim, seeds):
    praised = 0
    for seed in seeds:
        dataset = ("moons", "xor", "spiral", "circles")[seed % 4]
        run = Run.of(sim, dataset=dataset, seed=seed, max_depth=1 + seed % 3).send(Play())
        data, status = run.settings.data, run.scene.status
        right, guessed = predicted(run) == data.y_test, data.y_test == np.bincount(data.y).argmax()
        if praises(status):
            wins, differ = int((right & ~guessed).sum()), int((right != guessed).sum())
            assert binomtest(wins, differ, alternative="greater").pvalue < 0.01
            praised += 1
        if "no pattern found" in status.lower():
            assert right.mean() < guessed.mean() + 0.06
    assert praised > len(seeds) / 5


@both
def test_the_base_rate_and_too_few_rows_are_named(sim):
    X = np.random.default_rng(0).normal(size=(200, 2))
    rare = np.isin(np.arange(200), np.argsort(np.abs(X).sum(axis=1))[:10]).astype(int)
    assert "only the base rate" in finished(sim, X, rare, max_depth=1).scene.status
    tiny = finished(sim, X[:12], (X[:12, 0] > 0).astype(int))
    assert "too few test rows" in tiny.scene.status.lower()
    untested = finished(sim, X, (X[:, 0] > 0).astype(int), holdout=0)
    assert "No rows are held out" in untested.scene.status
