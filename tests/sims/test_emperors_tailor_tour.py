"""What the tour's sentences claim, and the contract cannot see."""

import numpy as np
import pytest
from touring import at

from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import Move
from glassbox.kit import Set
from glassbox.sims.emperors_tailor.sim import SIM

SOLVE = Move("show"), Move("finish")


def shown(touring):
    return tour_frame(touring, touring.run.settings).scene


@pytest.mark.parametrize(
    ("name", "answer"), [("tide", "deep"), ("bends", "two"), ("secret", "smooth")]
)
def test_the_replies_are_written_for_these_answers(name, answer):
    assert at(SIM, name).send(*SOLVE).answer == answer


def test_nobody_measured_near_nine():
    hours = 6 + 6 * at(SIM, "tide").run.settings.data.X
    assert np.abs(hours - 9).min() > 0.5


def test_the_wiggly_curve_wins_on_old_readings_and_loses_even_to_a_line_on_new_ones():
    state = at(SIM, "training").run.state
    assert np.abs(state.fit.y_hat - state.settings.data.y).max() < 0.07
    assert np.all(np.diff([fit.train_mse for fit in state.fits.values()]) < 0)
    assert state.fit.test_mse > state.fits[1].test_mse > 10 * state.fits[3].test_mse


def test_only_the_lowest_test_error_ends_the_search_and_a_near_miss_is_told_the_way():
    entry = at(SIM, "test")
    tried = {degree: entry.send(Set("degree", degree)) for degree in range(1, 15)}
    assert [degree for degree in tried if tried[degree].is_done] == [entry.run.state.trial.best]
    assert "further right" in shown(tried[3]).status
    assert "further left" in shown(tried[8]).status
    assert "Close" not in shown(tried[13]).status


def test_the_curves_that_the_replies_name_are_drawn():
    tide = shown(at(SIM, "secret").send(*SOLVE)).main[0]
    drawn = {mark.name: mark for mark in tide.marks}
    bends = [np.count_nonzero(np.diff(np.diff(drawn[n].y) > 0)) for n in ("straight", "two bends")]
    assert bends == [0, 2]
    assert drawn["two bends"].color == "green"


def test_more_readings_bring_the_wiggly_curve_back_to_the_tide():
    touring = at(SIM, "plenty").send(*SOLVE)
    before, now = touring.states
    data = now.settings.data
    fitted = np.polynomial.Polynomial.fit(6 + 6 * data.X[:, 0], 2 + data.y, 14)
    assert touring.answer[1] == pytest.approx(fitted(9))
    assert touring.answer[1] == pytest.approx(3, abs=0.15)
    assert now.fit.test_mse < before.fit.test_mse / 5
