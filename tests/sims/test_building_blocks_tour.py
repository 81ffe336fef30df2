"""What the tour's sentences claim, and the contract cannot see."""

import numpy as np
import pytest
from touring import solved_beats

from glassbox import kit
from glassbox.sims.building_blocks import loop
from glassbox.sims.building_blocks.rows import doneness
from glassbox.sims.building_blocks.sim import SIM
from glassbox.sims.building_blocks.tour import UNSURE


@pytest.fixture(scope="module")
def solved():
    return solved_beats(SIM)


def trays(state):
    """For the training rows: the hidden neurons, which are called good, and their doneness."""
    _, hidden, output = loop.outputs(state.net, state.net.X[: state.net.rows])
    return hidden, output[:, 0] > 0.5, doneness(*state.settings.data.X.T)


def test_the_answers_are_those_that_the_replies_explain(solved):
    answers = [solved[name].answer for name in ("cookies", "limit", "test")]
    assert answers == ["burnt", "most", "nearly"]


def test_one_neuron_calls_all_good_and_then_cuts_off_only_the_burnt(solved):
    assert trays(solved["neuron"].states[0])[1].all()
    _, good, done = trays(solved["limit"].run.state)
    assert good[done < 0.8].all()
    assert not good[done > 1.2].any()


def test_one_neuron_is_unsure_where_the_label_says_so(solved):
    state = solved["limit"].run.state
    inputs = loop.inputs_at(np.array([UNSURE]), state.settings.data.X)[:, state.net.inputs]
    assert 0.5 < loop.outputs(state.net, inputs)[-1].item() < 0.75


@pytest.mark.parametrize(("added", "borders"), [(0, 0), (1, 0), (2, 1)])
def test_level_1_has_a_line_for_each_neuron_and_a_border_only_if_it_is_named(added, borders):
    scene = kit.Run.of_level(SIM, 1).send(*[kit.Press("add_neuron")] * added).steps(2).scene
    colors = [mark.color for mark in scene.main[1].marks if isinstance(mark, kit.Contours)]
    assert colors == ["ink"] * borders + ["purple"] * (1 + added)
    assert scene.status.count("black border") == borders


def test_the_extra_line_is_where_raw_meets_good(solved):
    assert doneness(*solved["second"].answer) == pytest.approx(-1, abs=0.1)


def test_the_hidden_neurons_are_not_raw_and_not_burnt(solved):
    hidden, good, done = trays(solved["inside"].run.state)
    orange = hidden > 0
    assert np.mean(orange[:, 0] == (done > -1)) > 0.95
    assert np.mean(orange[:, 1] == (done < 1)) > 0.95
    assert np.mean(good == orange.all(axis=1)) > 0.95
