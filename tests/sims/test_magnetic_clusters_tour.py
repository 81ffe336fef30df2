"""What the tour's sentences claim, and the contract cannot see."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix
from touring import solved_beats

from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import Touring
from glassbox.kit import Dots, Drag, Play, Press, Run, Step
from glassbox.sims.magnetic_clusters.sim import SIM
from glassbox.words.markup import plain


@pytest.fixture(scope="module")
def solved():
    return solved_beats(SIM)


def test_the_opening_does_not_tell_the_species():
    touring = Touring.open(SIM)
    (panel,) = tour_frame(touring, touring.run.settings).scene.main
    dots = [mark for mark in panel.marks if isinstance(mark, Dots) and np.size(mark.x)]
    assert {(mark.shape, mark.color, mark.name) for mark in dots} == {("circle", "grey", "")}


def test_the_blue_magnet_stops_at_the_average_of_its_penguins(solved):
    before, _ = solved["move"].states
    own = before.space.data.X[before.now.labels == 0]
    assert solved["move"].answer == pytest.approx(tuple(own.mean(axis=0)))


def test_the_answers_are_those_that_the_replies_explain(solved):
    answers = [solved[name].answer for name in ("penguins", "switch", "species", "spare")]
    assert answers == ["three", "some", "nearly", "split"]


def test_each_species_gets_a_cluster_as_in_scikit_learn(solved):
    touring = solved["species"]
    space = touring.run.state.space
    labels = KMeans(3, n_init=10, random_state=0).fit_predict(space.X)
    table = contingency_matrix(space.data.y, labels)
    assert sorted(table.argmax(axis=0)) == [0, 1, 2]
    said = tour_frame(touring, touring.run.settings).scene.status
    assert said.startswith(f"{table.max(axis=0).sum()} of the {table.sum()} ")


def test_no_extra_press_gives_away_the_first_move(solved):
    assert solved["join"].send(Press("join"), Step()).run.state.now.step == 1


def test_the_six_magnets_never_look_piled_up(solved):
    for state in solved["spare"].states:
        magnets = state.now.magnets
        gaps = np.linalg.norm(magnets[:, None] - magnets, axis=2)[np.triu_indices(6, 1)]
        assert gaps.min() > 0.7


def test_a_poor_ending_that_wins_level_1_does_not_sound_like_a_defeat():
    end = Run.of_level(SIM, 1).send(Drag("magnets", 2, 1.12, -0.67), Play())
    assert end.now.won
    assert plain(end.scene.status).startswith("Settled")
    assert "local optimum" in plain(end.scene.status)
