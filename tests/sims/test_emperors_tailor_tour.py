"""What the tour's sentences claim, and the contract cannot see."""

import numpy as np
import pytest
from touring import at

from glassbox.engine.touring import Move
from glassbox.kit import Set
from glassbox.sims.emperors_tailor.sim import SIM

SOLVE = Move("show"), Move("finish")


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


def test_only_degrees_near_the_lowest_test_error_are_said_to_follow_the_tide():
    touring = at(SIM, "test")
    done = [d for d in range(1, 15) if touring.send(Set("degree", d)).is_done]
    fits = touring.run.state.fits
    assert {3, 4, 5, 6, 7} <= set(done)
    assert max(fits[degree].test_mse for degree in done) < 0.03


def test_more_readings_bring_the_wiggly_curve_back_to_the_tide():
    touring = at(SIM, "plenty").send(*SOLVE)
    before, now = touring.states
    data = now.settings.data
    fitted = np.polynomial.Polynomial.fit(6 + 6 * data.X[:, 0], 2 + data.y, 14)
    assert touring.answer[1] == pytest.approx(fitted(9))
    assert touring.answer[1] == pytest.approx(3, abs=0.15)
    assert now.fit.test_mse < before.fit.test_mse / 5
