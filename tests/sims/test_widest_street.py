import tracemalloc
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from exports import assert_same_readouts, execute
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from touring import solved_beats

from glassbox.checks.requiring import require_showable
from glassbox.data.table import Column, Table
from glassbox.kit import Area, Back, Contours, Drag, Pick, Play, Press, Reset, Run, Set, Step
from glassbox.ml import svm
from glassbox.openbox.export.cells import cells_of
from glassbox.openbox.export.formats import as_script
from glassbox.sims.widest_street import levels, loop, tour
from glassbox.sims.widest_street.answers import answers
from glassbox.sims.widest_street.sim import SIM
from glassbox.words.markup import plain

STOPS = {name: SIM.form.specs[name].stops for name in ("c", "gamma")}


def solved(**settings):
    return Run.of(SIM, **settings).send(Play())


def said(run):
    return plain(run.scene.status)


def on_table(rows, noise=0.5, seed=0, kinds=2, **settings):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, rows))
    score = a + b**2 / 2 + random.normal(0, noise, rows)
    kind = np.digitize(score, np.quantile(score, np.arange(1, kinds) / kinds))
    columns = Column.of_numbers("a", 900 + 40 * a), Column.of_numbers("b", b / 50)
    table = Table("t", (*columns, Column.of_text("kind", ["xyz"[k] for k in kind])))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    return Run.open(SIM, form.read({"dataset": "own", **settings}))


def assert_like_scikit_learn(run):
    data, (c, gamma) = run.settings.data, map(run.settings.number, ("c", "gamma"))
    kernel, scale = run.settings.word("kernel"), StandardScaler().fit(run.settings.loaded.X)
    X, X_test = scale.transform(data.X), scale.transform(data.X_test)
    theirs = SVC(C=c, kernel=kernel, gamma=gamma, tol=1e-8).fit(X, data.y)
    K = pairwise_kernels(theirs.support_vectors_, metric=kernel, gamma=gamma, filter_params=True)
    readouts, pushes = run.scene.readouts, theirs.dual_coef_[0]
    assert run.state.status == "converged"
    scores = loop.scores(run.state.model, data.X_test)
    on_kerb, shift = X[loop.leads(run.state.model) == 1], 0
    if not len(on_kerb):  # Then a range of b is equally good, and it may take an end of that.
        least, most = loop.limits(run.state.model)
        assert least.max() - 1e-6 < theirs.intercept_[0] < most.min() + 1e-6
        shift = theirs.intercept_[0] - run.state.model.b
    # Its kernels have single precision, which a large c magnifies.
    assert scores + shift == pytest.approx(theirs.decision_function(X_test), abs=1e-3)
    assert readouts["margin"] == pytest.approx(2 / np.sqrt(pushes @ K @ pushes), rel=1e-3)
    assert readouts["train_accuracy"] == theirs.score(X, data.y)
    assert readouts["test_accuracy"] == theirs.score(X_test, data.y_test)
    # Identical rows, or more than three on a straight street's kerbs, can share out their pushes.
    shared = len(np.unique(on_kerb, axis=0)) < len(on_kerb)
    slack = len(on_kerb) if shared or (kernel == "linear" and len(on_kerb) > 3) else 0
    assert abs(readouts["support_vectors"] - len(pushes)) <= slack


def floor(model):
    return model.push.sum() - loop.w_squared(model) / 2


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(100, 110))]
)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_answer_is_that_of_scikit_learn(kernel, seed):
    for c in (0.03, 1, 30):
        settings = {"c": c, "kernel": kernel, "gamma": 0.5, "seed": seed}
        for dataset in ("penguins", "lookalikes", "moons"):
            assert_like_scikit_learn(solved(dataset=dataset, **settings))
        assert_like_scikit_learn(on_table(120, **settings).send(Play()))


def test_two_classes_of_three_can_be_picked():
    run = on_table(150, kinds=3, classes="x, z").send(Play())
    assert run.settings.data.classes == ("x", "z")
    assert_like_scikit_learn(run)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_each_step_raises_the_floor_until_it_meets_the_cost(kernel):
    runs = [*Run.of(SIM, dataset="lookalikes", kernel=kernel, c=1000).playing()]
    for before, now in pairwise(run.state.model for run in runs):
        assert floor(now) > floor(before) - 1e-9
        assert abs(now.push @ now.y) < 1e-7
    cost = svm.cost(loop.w_squared(now), now.wx + now.b, now.y, now.c)
    assert cost == pytest.approx(floor(now), rel=1e-5)


def test_the_status_says_which_way_the_width_went():
    ways = set()
    for before, now in pairwise([*Run.of(SIM).playing()][:-1]):
        wider = now.scene.readouts["margin"] > before.scene.readouts["margin"]
        ways.add(way := "widened" if wider else "narrowed")
        assert way in said(now)
    assert len(ways) == 2


def test_the_street_is_drawn_as_wide_as_it_is():
    run = solved(dataset="lookalikes", c=0.3)
    panel = run.scene.main[0]
    road = next(mark for mark in panel.marks if isinstance(mark, Area) and mark.color == "grey")
    corners = np.column_stack([road.x / panel.x.unit, road.y / panel.y.unit])
    along, across = corners[1] - corners[0], corners[2] - corners[1]
    assert panel.equal
    assert along @ across == pytest.approx(0, abs=1e-6)
    assert np.hypot(*across) == pytest.approx(run.scene.readouts["margin"])


@pytest.mark.parametrize(("dataset", "kernel"), [("penguins", "linear"), ("seedlings", "rbf")])
@pytest.mark.parametrize("c", [0.3, 10])
def test_only_support_vectors_matter_to_the_last_digit(dataset, kernel, c):
    run = solved(dataset=dataset, kernel=kernel, c=c)
    data, model = run.settings.data, run.state.model
    aside = np.flatnonzero((model.push == 0) & (model.y < 0))
    moved = run.send(Drag("points", int(aside[0]), *data.X[aside[-1]]))
    assert "did not move" in said(moved)
    for after in (moved, moved.send(Press("thin"))):
        scores = loop.scores(after.state.model, data.X_test)
        assert np.array_equal(scores, loop.scores(model, data.X_test))
        assert after.scene.readouts["margin"] == run.scene.readouts["margin"]
        again = after.send(Reset(), Play())
        assert again.scene.readouts["margin"] == pytest.approx(run.scene.readouts["margin"], 1e-4)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_drag_solves_again_at_once_on_the_old_scale_and_is_exported(kernel):
    run, random = solved(dataset="lookalikes", kernel=kernel), np.random.default_rng(0)
    panel = run.scene.main[0]
    for _ in range(6):
        to = (random.uniform(axis.low, axis.high) for axis in (panel.x, panel.y))
        run = run.send(Drag("points", int(random.choice(run.state.support)), *to))
        assert_like_scikit_learn(run)
    assert (run.scene.main[0].x, run.scene.main[0].y) == (panel.x, panel.y)
    for ending in (run, run.send(Reset(), Play()), run.send(Press("thin"))):
        names = execute([as_script(cells_of(ending, {}))])
        assert_same_readouts(names["readouts"], ending.scene.readouts)


def test_a_changed_setting_gives_what_a_fresh_run_would():
    run = solved(dataset="lookalikes").send(Set("c", 0.1), Set("kernel", "rbf"))
    assert run.scene.readouts == solved(dataset="lookalikes", c=0.1, kernel="rbf").scene.readouts
    assert "the street is the same" in said(solved().send(Set("c", 1000)))


def test_no_street_by_hand_beats_the_solvers():
    opening, random = Run.of(SIM), np.random.default_rng(0)
    best, widths = solved().scene.readouts["margin"], []
    for low, high in random.normal((190, 238), 5, (200, 2)):
        run = opening.send(Drag("knobs", 0, low, 13.5), Drag("knobs", 1, high, 21))
        widths.append(run.state.readouts["your_margin"] or 0)
    assert 0.9 * best < max(widths) <= best


def test_where_w_is_zero_no_street_is_claimed_or_drawn():
    run = solved(dataset="seedlings", c=1)
    assert run.scene.readouts["margin"] is None
    assert "No street" in said(run)
    assert not any(isinstance(mark, Area | Contours) for mark in run.scene.main[0].marks)
    assert run.send(Set("kernel", "rbf")).scene.readouts["test_accuracy"] > 0.9


def test_a_picked_point_is_described_by_where_it_stands():
    run = solved(dataset="lookalikes", c=1)
    leads = loop.leads(run.state.model)
    places = {
        "behind its kerb": leads > 1,
        "on its kerb": leads == 1,
        "on its own side": (leads > 0) & (leads < 1),
        "wrong side": leads < 0,
    }
    for words, rows in places.items():
        assert words in said(run.send(Pick("points", int(rows.argmax()))))


def test_intruders_and_wrong_points_look_different_and_a_drag_says_which():
    run = solved()
    row = next(row for row in run.state.support if run.state.model.y[row] < 0)
    moved = run.send(Drag("points", row, 220, 14.5))
    assert "wrong side" in said(moved)
    (red,) = (m for m in moved.scene.main[0].marks if m.color == "red" and np.size(m.x))
    assert (red.x.tolist(), red.y.tolist()) == ([220], [14.5])
    assert moved.state.history is run.state.history


def test_a_poor_street_is_blamed_on_its_real_cause():
    thinned = solved().send(Press("thin"), Set("c", 0.01))
    assert "every training point is called Gentoo" in said(thinned)
    assert "Press Back" in thinned.scene.hint
    assert thinned.send(Back()).settings.edits is None
    for kernel in ("linear", "rbf"):
        cheap = solved(dataset="lookalikes", kernel=kernel, c=0.001)
        assert "higher C" in plain(cheap.scene.hint)
        assert cheap.send(Set("c", 1)).scene.readouts["train_accuracy"] > 0.9
    assert "gets only 61%" in said(solved(dataset="xor"))
    for seed in range(4):
        noise = on_table(60, noise=1e6, seed=seed, kernel="rbf").send(Play())
        assert "no pattern" in noise.scene.hint


@pytest.mark.parametrize("dataset", ["penguins", "lookalikes", "spiral"])
@pytest.mark.parametrize("c", [0.01, 10])
def test_the_chart_holds_every_width(dataset, c):
    run = solved(dataset=dataset, c=c)
    widths, y = run.state.history.column("margin"), run.scene.chart.y
    assert y.low <= np.nanmin(widths) <= np.nanmax(widths) <= y.high


def test_a_solver_that_runs_out_of_steps_says_so(monkeypatch):
    monkeypatch.setattr(loop, "MOST_STEPS", 15)
    run = solved(dataset="lookalikes", c=1000)
    assert (run.state.status, run.scene.readouts["step"]) == ("capped", 15)
    assert "Stopped short" in said(run)


@pytest.mark.full
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_largest_table_is_solved_at_a_high_fine_in_little_memory(kernel):
    opening = on_table(2000, c=1000, kernel=kernel, holdout=0)
    tracemalloc.start()
    try:
        run = opening.send(Play())
        require_showable(run, "the end")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert run.state.status == "converged"
    assert peak < 16 * 2**20


def test_the_first_level_advises_and_has_no_solver():
    entry = Run.of_level(SIM, 1)
    assert "wrong side" in entry.send(Drag("knobs", 0, 240, 13)).scene.hint
    assert "other side has room" in entry.send(Drag("knobs", 0, 198, 13.5)).scene.hint
    assert entry.send(Step()) is entry


def test_wrong_marks_lose_without_giving_the_answer_away():
    entry, (*picks, play) = Run.of_level(SIM, 2), SIM.levels[1].solution
    assert entry.scene.readouts["your_margin"]
    stray = Pick("points", 0)
    tries = {"marked 0": [], "marked 4": [*picks, stray], "2 of your 3": [*picks[:2], stray]}
    for words, marks in tries.items():
        run = entry.send(*marks, play)
        assert words in run.loss
        assert not run.state.support
        assert "stays hidden" in said(run)


def test_just_one_penguin_makes_way_and_another_try_puts_it_back():
    entry = Run.of_level(SIM, 3)
    data, (key,) = entry.settings.data, SIM.levels[2].solution
    for row, label in enumerate(data.y):
        away = Drag("points", row, *((178, 20.5), (228, 13.5))[label])
        assert not entry.send(replace(away, done=False)).loss
        run = entry.send(away)
        assert run.now.won == (row == key.index) == (not run.loss)
        if run.loss:
            assert ("others stand close by" in run.loss) == (row in entry.state.support)
            assert not run.send(key).now.won
    assert run.send(Reset()).scene.readouts == entry.scene.readouts
    assert entry.send(Drag("points", 0, 200, 20), Reset(), key).now.won
    assert entry.send(Drag("points", 0, 200, 20), Back(), key).now.won


@pytest.mark.parametrize("number", [4, 5])
def test_following_the_reasons_for_a_loss_wins(number):
    entry = Run.of_level(SIM, number)
    gammas = STOPS["gamma"] if number == 5 else (1,)
    for c, gamma in ((c, gamma) for c in STOPS["c"][::3] for gamma in gammas[::2]):
        values = {"c": c, "gamma": gamma}
        for _ in range(16):
            changes = (Set(name, values[name]) for name in entry.level.open)
            run = entry.send(Set("c", 0.02), *changes, Play())
            if run.now.won:
                break
            if number == 5:
                assert ("short of 90%" in run.loss) == (run.state.readouts["test_accuracy"] < 0.9)
                assert ("short of 90%" in run.loss) != ("more than 25" in run.loss)
            way, name = plain(run.loss).rstrip(".").split()[-2:]
            name = {"C": "c", "γ": "gamma"}[name]
            place = STOPS[name].index(values[name]) + {"lower": -1, "higher": 1}[way]
            assert place >= 0
            values[name] = STOPS[name][place]
            assert not run.send(Reset()).loss
        assert run.now.won, (c, gamma)


def test_no_single_setting_wins_the_last_level():
    entry = Run.of_level(SIM, 5)
    assert entry.scene.readouts["support_vectors"] > 2 * levels.FEWEST
    for name, stops in STOPS.items():
        assert not any(entry.send(Set(name, stop), Play()).now.won for stop in stops)


def test_the_tours_words_fit_its_answers():
    beats = solved_beats(SIM)
    guessed = {name: beat.answer for name, beat in beats.items() if beat.beat.guess}
    assert guessed == {"lines": "c", "street": "adelie", "support": "same", "soften": "wider"}
    readouts = beats["solver"].run.scene.readouts
    assert readouts["margin"] > readouts["your_margin"]
    assert readouts["intruders"] == 0
    assert loop.leads(beats["soften"].run.state.model)[tour.ODD.index] < 0


def test_the_lessons_words_fit_its_numbers():
    key = answers()

    def column(table, index):
        return [float(str(row[index]).rstrip("%")) for row in key[table].rows]

    widths, counts, tested = (column("fines", index) for index in (1, 2, 4))
    assert widths == sorted(widths, reverse=True)
    assert counts == sorted(counts, reverse=True)
    assert tested[0] < min(tested[1:]) > max(tested) - 4
    softest = solved(dataset="lookalikes", c=0.01).state.model
    assert (softest.y[loop.leads(softest) < 0] > 0).all()
    assert softest.y.mean() < 0
    trained, tested = column("bends", 2), column("bends", 3)
    assert max(tested[0], tested[-1]) < max(tested[1:-1])
    assert trained[-1] - tested[-1] > 10
    assert column("steps", 1)[0] > key["solved"]["margin"]
    assert all(column("steps", 2)[:-1])


def test_a_cheap_straight_street_is_also_sent_to_the_kernel():
    assert "RBF kernel" in plain(solved(dataset="xor", kernel="linear", c=0.01).scene.hint)
