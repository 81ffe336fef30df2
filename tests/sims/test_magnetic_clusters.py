from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path
from scipy.spatial import ConvexHull
from sklearn.cluster import KMeans
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from glassbox.checks.requiring import require_showable
from glassbox.data.table import Column, Table
from glassbox.kit import Area, Back, Drag, Play, Press, Remove, Run, Set, Step, Tap
from glassbox.ml import k_means
from glassbox.sims.magnetic_clusters.answers import answers
from glassbox.sims.magnetic_clusters.regions import voronoi
from glassbox.sims.magnetic_clusters.sim import SIM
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
    model = KMeans(4, init=end.trail[0], n_init=1, tol=0).fit(X)
    assert end.status == "converged"
    assert end.inertia == pytest.approx(model.inertia_)
    assert (np.diff(end.inertias) <= 1e-9).all()


def test_steps_alternate_between_colours_and_magnets():
    one, two, three = (Run.of(SIM).steps(count).state for count in (1, 2, 3))
    assert np.array_equal(one.labels, two.labels)
    assert not np.array_equal(one.magnets, two.magnets)
    assert np.array_equal(two.magnets, three.magnets)
    assert three.switched == np.sum(two.labels != three.labels) > 0


@pytest.mark.parametrize("dataset", ["clumps", "penguins"])
def test_every_point_is_drawn_in_the_region_of_its_magnet(dataset):
    run = Run.of(SIM, dataset=dataset, k=8).steps(3)
    panel, X = run.scene.main[0], run.settings.data.X
    regions = [np.column_stack([m.x, m.y]) for m in panel.marks if isinstance(m, Area)]
    for magnet, corners in enumerate(regions):
        assert np.array_equal(Path(corners).contains_points(X), run.state.labels == magnet)
    whole = (panel.x.high - panel.x.low) * (panel.y.high - panel.y.low)
    assert sum(ConvexHull(corners).volume for corners in regions) == pytest.approx(whole)


def test_of_two_magnets_on_one_spot_the_first_takes_the_region():
    assert [len(corners) for corners in voronoi(np.zeros((2, 2)), (-1, 1, -1, 1))] == [4, 0]


def test_the_unit_of_one_column_does_not_decide_the_clusters():
    X = Run.of(SIM).settings.data.X
    usual, skewed = (on_table(X * units).send(Play()) for units in ([1, 1], [0.001, 500_000]))
    assert np.array_equal(usual.state.labels, skewed.state.labels)
    assert usual.state.inertia == pytest.approx(skewed.state.inertia)
    assert "sd²" in skewed.scene.chart.y.label
    assert "b has a far larger spread" in skewed.send(Set("standardize", False)).scene.hint


def test_an_empty_cluster_is_explained():
    run = Run.of(SIM).send(Drag("magnets", 0, 1.4, 1.15), Drag("magnets", 1, 1.0, 0.6))
    assert "Magnet 1 has an empty cluster" in plain(run.send(Step()).scene.status)
    end = run.send(Play())
    assert end.scene.readouts["empty"] == 1
    assert "Converged with an empty cluster" in plain(end.scene.status)


def test_more_magnets_than_points_is_a_named_state():
    end = on_table(np.array([[0.0, 0], [0, 1], [1, 0], [1, 0]]), k=8, init="plusplus").send(Play())
    require_showable(end, "playing")
    assert (end.state.inertia, end.scene.readouts["empty"]) == (0, 5)


def test_adding_and_removing_magnets_keeps_k_in_step():
    run = Run.of(SIM).steps(3).send(Tap("field", 0.5, 0.5), Press("add"))
    assert (run.settings.integer("k"), len(run.state.magnets), run.state.step) == (6, 6, 0)
    assert run.send(Back()).settings.integer("k") == 5
    assert run.send(*[Remove("magnets", 0)] * 9).settings.integer("k") == 1
    assert run.send(*[Press("add")] * 9).settings.integer("k") == 8
    assert len(Run.of_level(SIM, 3).send(Tap("field", 0, 0)).state.magnets) == 4


def test_the_elbow_is_not_worked_out_again_during_a_run(monkeypatch):
    run = Run.of(SIM)
    monkeypatch.delattr(k_means, "lowest_inertia")
    later = run.send(Set("k", 6), Press("redraw"), Drag("magnets", 0, 0, 0), Play())
    assert later.scene.tabs[1].blocks[0].marks[0] is run.scene.tabs[1].blocks[0].marks[0]


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_just_pressing_play_does_not_win(level):
    assert not Run.of_level(SIM, level).send(Play()).now.won


def test_stepping_forfeits_the_level_by_hand():
    assert not Run.of_level(SIM, 2).send(Step(), *SIM.levels[1].solution).now.won


def test_the_bad_start_is_called_a_local_optimum():
    assert "local optimum" in plain(Run.of_level(SIM, 3).send(Play()).scene.status)


def test_too_many_magnets_do_not_win_the_elbow():
    end = Run.of_level(SIM, 4).send(Set("k", 7), Set("init", "plusplus"), Play())
    assert end.state.inertia < 8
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
