"""What the tour's sentences claim, and the contract cannot see."""

import numpy as np
import pytest
from touring import solved_beats

from glassbox.sims.building_blocks import loop
from glassbox.sims.building_blocks.rows import doneness
from glassbox.sims.building_blocks.sim import SIM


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


def test_the_extra_line_is_where_raw_meets_good(solved):
    assert doneness(*solved["second"].answer) == pytest.approx(-1, abs=0.1)


def test_the_hidden_neurons_are_not_raw_and_not_burnt(solved):
    hidden, good, done = trays(solved["inside"].run.state)
    orange = hidden > 0
    assert np.mean(orange[:, 0] == (done > -1)) > 0.95
    assert np.mean(orange[:, 1] == (done < 1)) > 0.95
    assert np.mean(good == orange.all(axis=1)) > 0.95
