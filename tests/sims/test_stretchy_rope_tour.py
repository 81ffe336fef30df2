"""What the tour's sentences claim, and the contract cannot see."""

import numpy as np
import pytest
from touring import at

from glassbox.engine.tour_frame import tour_frame
from glassbox.engine.touring import Move
from glassbox.kit import Step, number
from glassbox.sims.stretchy_rope.sim import SIM
from glassbox.sims.stretchy_rope.tour import pull

SOLVE = Move("show"), Move("finish")


def test_the_wrong_sales_are_those_of_a_cool_day_and_of_an_average_one():
    touring = at(SIM, "stall").send(*SOLVE)
    x, y, *_ = touring.run.state.points
    assert touring.answer == "many"
    assert [y[x < 20].mean(), y.mean()] == pytest.approx([60, 80], abs=3)


def test_however_many_steps_the_rope_is_tilted_up_and_closer():
    touring = at(SIM, "rope")
    flat = touring.run.state
    while touring.run.can_step:
        touring = touring.send(Step())
        now = touring.run.state
        assert now.ends[0] < flat.ends[0] < now.ends[1]
        assert now.error < flat.error


@pytest.mark.parametrize("ends", [(150, 0), (0, 0), (150, 150), (0, 150), (36, 150)])
def test_from_any_awful_rope_the_bands_beat_the_hand_and_reach_the_least_error(ends):
    touring = at(SIM, "squares").send(*pull(*ends), Move("next"), *SOLVE)
    x, y, *_ = touring.run.state.points
    least = np.polyfit(x, y, 1, full=True)[1][0]
    assert touring.answer == "less"
    assert round(touring.run.state.error) == round(least)


def test_the_odd_day_has_the_longest_band_and_the_rope_stops_at_the_new_best_line():
    touring = at(SIM, "freezer").send(*SOLVE)
    before, now = touring.states
    x, y, *_ = now.points
    assert np.argmax(np.abs(now.residuals)) == len(y) - 1
    assert touring.answer[1] == pytest.approx(np.polyval(np.polyfit(x, y, 1), 33.7), abs=0.1)
    assert touring.answer[1] < before.ends[1] - 30


def test_the_outlined_square_is_the_one_that_is_worked_out():
    touring = at(SIM, "squares").send(*SOLVE)
    scene = tour_frame(touring, touring.run.settings).scene
    square = next(mark for mark in scene.main[0].marks if getattr(mark, "outline", "") == "ink")
    side = round(abs(square.y1 - square.y0))
    assert f"{side} × {side} = {side**2:,}" in scene.status.replace("\u00a0", " ")


def test_a_rope_that_was_shown_is_not_called_the_learners():
    touring = at(SIM, "release")
    frame = tour_frame(touring, touring.run.settings)
    record = number(touring.run.state.record)
    assert frame.scene.status.startswith(f"Dragging got the error as low as {record}.")
    assert dict(frame.tour.choices)["more"] == f"More than {record}"
