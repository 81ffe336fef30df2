from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from glassbox.checks.requiring import require_showable
from glassbox.checks.truth import require_true_sums
from glassbox.data.table import Column, Table
from glassbox.kit import (
    Area,
    Back,
    Drag,
    Heat,
    Play,
    Press,
    Remove,
    Run,
    Set,
    Step,
    Tap,
    charts,
    number,
)
from glassbox.kit.cache import forget_all
from glassbox.ml import k_means
from glassbox.sims.magnetic_clusters import rivals
from glassbox.sims.magnetic_clusters.answers import answers
from glassbox.sims.magnetic_clusters.regions import voronoi
from glassbox.sims.magnetic_clusters.sim import ELBOW, SIM, TIGHT
from glassbox.words.markup import plain


def on_table(X, **settings):
    columns = tuple(Column.of_numbers(name, x) for name, x in zip("ab", X.T, strict=True))
    form = replace(SIM.form, rows=SIM.rows.with_own(Table("mine", columns)))
    return Run.open(SIM, form.read({"dataset": "own", **settings}))


@pytest.mark.parametrize("dataset", ["clumps", "moons", "penguins"])
def test_a_run_never_rises_and_ends_where_scikit_learn_ends(dataset):
    end = Run.of(SIM, dataset=dataset).send(Play()).state
    X = end.settings.data.X
    X = StandardScaler().fit_transform(X) if dataset == "penguins" else X
    model = KMeans(4, init=end.history.first.magnets, n_init=1, tol=0).fit(X)
    assert end.status == "converged"
    assert end.now.inertia == pytest.approx(model.inertia_)
    assert (np.diff(end.history.column("inertia")) <= 1e-9).all()


def test_steps_alternate_between_colours_and_magnets():
    one, two, three = (Run.of(SIM).steps(count).state for count in (1, 2, 3))
    assert np.array_equal(one.now.labels, two.now.labels)
    assert not np.array_equal(one.now.magnets, two.now.magnets)
    assert np.array_equal(two.now.magnets, three.now.magnets)
    assert three.now.switched == np.sum(two.now.labels != three.now.labels) > 0


@pytest.mark.parametrize("dataset", ["clumps", "penguins"])
def test_every_point_is_drawn_in_the_region_of_its_magnet(dataset):
    run = Run.of(SIM, dataset=dataset, k=8).steps(3)
    panel, X = run.scene.main[0], run.settings.data.X
    regions = [np.column_stack([m.x, m.y]) for m in panel.marks if isinstance(m, Area)]
    for magnet, corners in enumerate(regions):
        assert np.array_equal(Path(corners).contains_points(X), run.state.now.labels == magnet)
    whole = (panel.x.high - panel.x.low) * (panel.y.high - panel.y.low)
    assert sum(ConvexHull(corners).volume for corners in regions) == pytest.approx(whole)


def test_of_two_magnets_on_one_spot_the_first_takes_the_region():
    assert [len(corners) for corners in voronoi(np.zeros((2, 2)), (-1, 1, -1, 1))] == [4, 0]


def test_the_unit_of_one_column_does_not_decide_the_clusters():
    X = Run.of(SIM).settings.data.X
    usual, skewed = (on_table(X * units).send(Play()) for units in ([1, 1], [0.001, 500_000]))
    assert np.array_equal(usual.state.now.labels, skewed.state.now.labels)
    assert usual.state.now.inertia == pytest.approx(skewed.state.now.inertia)
    assert "sd²" in skewed.scene.chart.y.label
    assert "b has a far larger spread" in skewed.send(Set("standardize", False)).scene.hint


@pytest.mark.parametrize(("groups", "named"), [(5, 5), (6, 1), (10, 1)])
def test_true_groups_are_named_only_if_each_has_a_shape_of_its_own(groups, named):
    a, b = np.random.default_rng(0).normal(size=(2, 60))
    group = Column.of_text("group", [f"g{row % groups}" for row in range(60)])
    table = Table("mine", (Column.of_numbers("a", a), Column.of_numbers("b", b), group))
    form = replace(SIM.form, rows=SIM.rows.with_own(table))
    run = Run.open(SIM, form.read({"dataset": "own", "target": "group"}))
    assert len(run.settings.data.classes) == groups
    points = [mark for mark in run.scene.main[0].marks if mark.name]
    assert len({dots.name for dots in points}) == len({dots.shape for dots in points}) == named
    assert sum(len(dots.x) for dots in points) == 60


def test_an_empty_cluster_is_explained():
    run = Run.of(SIM).send(Drag("magnets", 0, 1.4, 1.15), Drag("magnets", 1, 1.0, 0.6))
    assert "Magnet 1 has an empty cluster" in plain(run.send(Step()).scene.status)
    end = run.send(Play())
    assert end.scene.readouts["empty"] == 1
    assert "Converged with an empty cluster" in plain(end.scene.status)


def test_more_magnets_than_points_is_a_named_state():
    end = on_table(np.array([[0.0, 0], [0, 1], [1, 0], [1, 0]]), k=8, init="plusplus").send(Play())
    require_showable(end, "playing")
    assert (end.state.now.inertia, end.scene.readouts["empty"]) == (0, 5)


def test_adding_and_removing_magnets_keeps_k_in_step():
    run = Run.of(SIM).steps(3).send(Tap("field", 0.5, 0.5), Press("add"))
    assert (run.settings.integer("k"), len(run.state.now.magnets), run.state.now.step) == (6, 6, 0)
    assert run.send(Back()).settings.integer("k") == 5
    assert run.send(*[Remove("magnets", 0)] * 9).settings.integer("k") == 1
    assert run.send(*[Press("add")] * 9).settings.integer("k") == 8
    assert len(Run.of_level(SIM, 3).send(Tap("field", 0, 0)).state.now.magnets) == 4


@pytest.fixture
def edit(monkeypatch):
    def replaced(name, function):
        monkeypatch.setattr(k_means, name, function)
        forget_all()

    yield replaced
    forget_all()


def test_a_long_table_asks_little_of_assign_until_the_elbow_is_opened(edit):
    rows, assign = [], k_means.assign
    edit("assign", lambda X, magnets: rows.append(len(X)) or assign(X, magnets))

    def passes_to_show(run, *tabs):
        run.scene_with(*tabs)
        passes = sum(rows) / 2000
        rows.clear()
        return passes

    run = on_table(np.random.default_rng(0).normal(size=(2000, 2)), k=8)
    assert passes_to_show(run) < 1.1
    assert passes_to_show(run.steps(2)) < 1.1
    end = run.send(Play())
    rows.clear()
    assert end.state.status == "converged"
    assert passes_to_show(end) < 10
    assert 10 < passes_to_show(end, "elbow") < 70
    assert passes_to_show(end.send(Set("k", 3)), "elbow") < 1.1


@pytest.mark.parametrize("seeds", [range(10), pytest.param(range(10, 210), marks=pytest.mark.full)])
def test_an_ending_claims_only_what_scikit_learn_bears_out(seeds):
    unnoticed = 0
    for seed in seeds:
        k, dataset = 2 + seed % 7, ("clumps", "clumps", "moons")[seed % 3]
        end = Run.of(SIM, dataset=dataset, seed=seed, k=k).send(Play())
        state, status = end.state, plain(end.scene.status)
        best = KMeans(k, n_init=100, tol=0, random_state=0).fit(state.space.X).inertia_
        if rivals.verdict(state) != "unbeaten":
            assert 0.98 * best < rivals.rival(state) < state.now.inertia
        else:
            unnoticed += state.now.inertia > 1.05 * best
            assert "lowest" not in status or "does not prove" in status
        assert "Stuck" not in status or state.now.inertia > 1.03 * best
    assert unnoticed <= 0.02 * len(seeds)


def test_a_poor_ending_with_many_magnets_is_not_called_the_lowest():
    end = Run.of(SIM, seed=8016, k=8).send(Play())
    assert end.state.now.inertia == pytest.approx(5.621, abs=1e-3)
    assert "nother start" in plain(end.scene.status)


def test_a_sample_finds_nearly_what_scikit_learn_finds_on_a_long_table():
    random = np.random.default_rng(1)
    X = random.normal(size=(2000, 2)) + np.tile([[0, 0], [9, 0], [0, 9], [9, 9]], (500, 1))
    space = on_table(X).state.space
    best = KMeans(4, n_init=10, random_state=0).fit(space.X).inertia_
    assert rivals.lowest_found(space, 4) == pytest.approx(best, rel=0.01)


def manhattan(X, magnets):
    return cdist(X, magnets, "cityblock")


@pytest.mark.parametrize("dataset", ["clumps", "penguins"])
@pytest.mark.parametrize(
    "change", [("squared_distances", manhattan), ("assign", lambda *a: manhattan(*a).argmin(1))]
)
def test_the_regions_follow_an_edited_distance(edit, change, dataset):
    edit(*change)
    for run in Run.of(SIM, dataset=dataset).playing():
        heat = run.scene_with().main[0].marks[0]
        assert isinstance(heat, Heat)
        cells = run.state.space.measured(charts.grid(heat.extent, len(heat.shade.levels)))
        assert (
            heat.shade.levels.ravel() == manhattan(cells, run.state.now.magnets).argmin(1)
        ).all()


@pytest.mark.parametrize(("total", "is_a_sum"), [(np.sum, True), (np.mean, False)])
def test_the_working_follows_an_edited_inertia(edit, total, is_a_sum):
    edit("inertia", lambda X, labels, magnets: float(total(np.abs(X - magnets[labels]))))
    run = Run.of(SIM).steps(2)
    require_true_sums(run)
    assert ("+" in run.scene.tabs[0].blocks[2].text) == is_a_sum


def test_the_working_follows_an_edited_move(edit):
    edit("move", lambda X, labels, magnets: magnets + 0.25)
    run = Run.of(SIM).steps(1)
    x, y = run.steps(1).state.now.magnets[np.argmax(run.state.now.sizes)].tolist()
    assert plain(run.scene.tabs[0].blocks[1].text).endswith(f"← ({number(x)}, {number(y)})")


@pytest.mark.parametrize(
    "X", [[[0.1, 0.7]] * 5 + [[0.3, 0.2]] * 6, [[0, 0], [0, 1], [1, 0], [1, 1]]]
)
@pytest.mark.parametrize("k", [1, 2, 8])
def test_what_is_said_of_tiny_tables_adds_up(X, k):
    for run in on_table(np.array(X, dtype=float), k=k).playing():
        require_true_sums(run)
        assert "rose" not in run.scene.status


def test_back_brings_hand_placed_magnets_back():
    placed = Run.of(SIM).send(Drag("magnets", 0, 0.3, 0.3), Tap("field", -1, -1))
    for changes in ([Set("k", 6), Set("k", 7)], [Set("noise", 0.3)], [Press("redraw")]):
        assert np.array_equal(
            placed.send(*changes, Back()).state.now.magnets, placed.state.now.magnets
        )


@pytest.mark.parametrize("level", [3, 4, 5])
def test_a_poor_ending_does_not_lose_a_level_that_goes_on(level):
    assert not Run.of_level(SIM, level).send(Play()).loss


def test_the_hint_of_the_stuck_level_works_with_either_spare_magnet():
    end = Run.of_level(SIM, 3).send(Play())
    X = end.state.space.X
    clumps = np.array([X[first::4].mean(axis=0) for first in range(4)])
    gaps = cdist(clumps, end.state.now.magnets)
    spare = np.flatnonzero(gaps.min(axis=0) < 0.25)
    crowded = [j for j in spare if np.sum(gaps[gaps[:, j].argmin()] < 0.25) == 2]
    assert len(crowded) == 2
    for magnet in crowded:
        for clump in clumps[gaps.min(axis=1) > 0.25].tolist():
            assert end.send(Drag("magnets", int(magnet), *clump), Play()).now.won


def test_the_hint_of_the_elbow_level_works():
    run = Run.of_level(SIM, 4)
    X = run.state.space.X
    assert KMeans(ELBOW - 1, n_init=100, random_state=0).fit(X).inertia_ > TIGHT
    assert np.argmax(np.array(rivals.elbow(run.state.space)) < TIGHT) + 1 == ELBOW
    assert run.send(Set("k", ELBOW), *[Play(), Press("redraw")] * 4).now.won
    while "Add one" in (run := run.send(Play())).scene.hint:
        run = run.send(Press("add"))
    assert run.now.won


def test_the_moons_never_ask_for_more_magnets_than_the_goal_allows():
    for k in range(1, 9):
        hint = plain(Run.of_level(SIM, 5).send(Set("k", k), Play()).scene.hint)
        assert "6 magnets" in hint
        assert ("Go back" in hint) == (k > 6)


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


def test_stepping_forfeits_the_level_by_hand():
    run = Run.of_level(SIM, 2).send(Step(), *SIM.levels[1].solution)
    assert not run.now.won
    assert "dragging alone" in run.loss


def test_the_bad_start_is_called_a_local_optimum():
    assert "local optimum" in plain(Run.of_level(SIM, 3).send(Play()).scene.status)


def test_too_many_magnets_do_not_win_the_elbow():
    end = Run.of_level(SIM, 4).send(Set("k", 7), Set("init", "plusplus"), Play())
    assert end.state.now.inertia < 8
    assert "fewer magnets" in end.scene.hint
    assert not end.now.won


def test_no_straight_border_parts_the_moons():
    for run in (Run.of_level(SIM, 5), Run.of(SIM, dataset="moons", k=2)):
        data = run.settings.data
        assert SVC(kernel="linear", C=1000).fit(data.X, data.y).score(data.X, data.y) < 0.95
        assert "not the true groups" in plain(run.send(Play()).scene.status)


def test_the_moons_are_not_won_by_piling_on_magnets():
    for k in range(1, 9):
        waiting = playing = Run.of_level(SIM, 5).send(Set("k", k))
        for _ in range(k, 9):
            playing = playing.send(Play())
            assert not playing.now.won
            assert not waiting.send(Play()).now.won
            waiting, playing = waiting.send(Press("add")), playing.send(Press("add"))


def test_the_moons_forgive_a_shaky_hand():
    _, six, *drags, _ = SIM.levels[4].solution
    run, wins = Run.of_level(SIM, 5).send(six), 0
    for shakes in np.random.default_rng(0).normal(0, 0.06, (20, len(drags), 2)):
        shaky = [replace(d, x=d.x + x, y=d.y + y) for d, (x, y) in zip(drags, shakes, strict=True)]
        wins += run.send(*shaky, Play()).now.won
    assert wins >= 17


def test_pure_moons_are_said_to_be_in_pieces():
    assert "in pieces" in Run.of_level(SIM, 5).send(*SIM.levels[4].solution).scene.status


def test_the_lesson_says_what_happens():
    found = answers()
    assert {row[3] for row in found["starts"].rows} == {"yes", "no"}
    assert found["worst"] > 2 * found["best"]
    lowest = np.array(found["lowest"])
    assert (np.diff(lowest) < 0).all()
    assert (lowest[:-1] / lowest[1:])[3:].max() < 1.3 < 2 < lowest[2] / lowest[3]
    assert found["scaled_purity"] > found["raw_purity"] + 0.1


def test_the_assessment_by_hand():
    X = np.array([[1.0], [2], [4], [10], [13]])
    labels, magnets = k_means.settle(X, np.array([[0.0], [5]]))
    assert magnets[:, 0] == pytest.approx([7 / 3, 11.5])
    assert k_means.inertia(X, labels, magnets) == pytest.approx(55 / 6)


def test_a_lone_magnet_is_known_to_be_best_and_has_nothing_to_add_up():
    scene = Run.of(SIM, k=1).send(Play()).scene
    assert "no spot does better" in scene.status
    assign, _, inertia = scene.tabs[0].blocks
    assert assign.text == "All 150 points take the only magnet."
    assert inertia.text.count("=") == 1
